import CNavvizHeap

/// Everything that some tracked objects can reach, with what holds each part of it.
///
/// It has no limit and names no fields. A scan along the objects that it finds then gives the path.
package final class HolderSearch {
  /// A tracked object that holds another, through objects that are not tracked.
  package struct Holder {
    package let address: UInt
    /// The objects on its shortest paths.
    package let objectsBetween: Set<UInt>
  }

  private let graph = HolderGraph()
  private let sourceCount: Int

  init(from sources: [UInt], table: LayoutTable, isTracked: @escaping (UInt) -> Bool) {
    sourceCount = sources.count
    graph.read(from: sources, table: table, isTracked: isTracked)
  }

  /// The sources that hold one of the sources, nearest first and then in their order.
  ///
  /// - Parameters:
  ///   - limit: How many are enough. Every object that shares a container holds all that the container does.
  ///   - isPreferred: Tells the holders of which the nearest is wanted in any case. So is the target itself.
  package func holders(of target: UInt, limit: Int, isPreferred: (UInt) -> Bool) -> [Holder] {
    guard let start = graph.node(at: target) else { return [] }
    // For each object that holds the target, its next steps on the shortest paths there.
    var nextSteps: [Int: [Int]] = [:]
    var holders: [Int] = []
    var level: [Int] = [start]
    while !level.isEmpty {
      var reached: [Int: [Int]] = [:]
      for node in level {
        graph.forEachHolder(of: node) { if nextSteps[$0] == nil { reached[$0, default: []].append(node) } }
      }
      nextSteps.merge(reached) { old, _ in old }
      holders += reached.keys.filter { $0 < sourceCount }.sorted()
      level = reached.keys.filter { $0 >= sourceCount }
    }
    let preferred = holders.first { isPreferred(graph.addresses[$0]) }
    return holders.enumerated().filter { $0 < limit || $1 == preferred || $1 == start }.map { _, holder in
      var between: Set<UInt> = []
      var pending: [Int] = nextSteps[holder] ?? []
      while let node = pending.popLast() {
        if node != start, between.insert(graph.addresses[node]).inserted { pending += nextSteps[node] ?? [] }
      }
      return Holder(address: graph.addresses[holder], objectsBetween: between)
    }
  }
}

/// The strong references among the objects that a search has read. The sources are its first nodes.
private final class HolderGraph: ReferenceVisitor {
  private(set) var addresses: [UInt] = []
  private var nodes: [UInt: Int] = [:]
  private var boxLayouts: [Int: ObjectLayout] = [:]
  // The references to each node are a linked list in these arrays, since an array for each would cost more than the
  // read.
  private var lastReference: [Int] = []
  private var previousReference: [Int] = []
  private var referenceHolders: [Int] = []

  private var isTracked: (UInt) -> Bool = { _ in false }
  private var current: Int = 0

  func node(at address: UInt) -> Int? { nodes[address] }

  func forEachHolder(of node: Int, _ body: (Int) -> Void) {
    var reference = lastReference[node]
    while reference >= 0 {
      body(referenceHolders[reference])
      reference = previousReference[reference]
    }
  }

  func read(from sources: [UInt], table: LayoutTable, isTracked: @escaping (UInt) -> Bool) {
    self.isTracked = isTracked
    let snapshot = navviz_snapshot_create()
    defer { navviz_snapshot_destroy(snapshot) }
    navviz_snapshot_cache_pages(snapshot)
    let reader = ObjectReader(table: table, snapshot: snapshot, readsDistantSlots: true, visitor: self)
    let noPath = HeapPath(canGrow: false)
    for source in sources { _ = addNode(at: source) }
    while current < addresses.count {
      reader.read(
        addresses[current], as: boxLayouts.isEmpty ? nil : boxLayouts.removeValue(forKey: current), path: noPath)
      navviz_snapshot_clear(snapshot)
      current += 1
    }
  }

  private func addNode(at address: UInt) -> Int {
    nodes[address] = addresses.count
    addresses.append(address)
    lastReference.append(-1)
    return addresses.count - 1
  }

  func visitStrong(_ address: UInt, layout: ObjectLayout?, isClosure: Bool, path: HeapPath) {
    // A tracked object that is no source belongs to another test.
    guard let node = nodes[address] ?? (isTracked(address) ? nil : addNode(at: address)) else { return }
    if let layout, node > current { boxLayouts[node] = layout }
    previousReference.append(lastReference[node])
    lastReference[node] = referenceHolders.count
    referenceHolders.append(current)
  }

  func wantsElements(count: Int) -> Bool { true }
  func visitNonOwning(_ reference: NonOwningReference) {}
  func visitObjectsSetAside(sum: UInt, path: HeapPath) {}
  func visitUnreadable(_ path: HeapPath) {}
}
