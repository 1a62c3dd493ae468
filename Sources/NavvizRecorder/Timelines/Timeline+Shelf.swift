import NavvizHeap
import NavvizTrace

/// The objects of a mass leak, which a timeline has stopped looking at.
///
/// When every round of a long test leaks, each look would cost more than the last. So once many objects of one type
/// have left the stage and stayed alive, all but the newest are put aside. They all come back as soon as a reference
/// to one comes or goes, when a screen arrives after one of the coordinators has changed, and at the end of the test.
struct Shelf {
  static let keptPerType: Int = 8
  /// A timeline with fewer objects than this is never worth shelving.
  static let threshold: Int = 40

  fileprivate var nodes: [Node] = []
  /// The references to them from the other objects.
  fileprivate var edges: [(holder: Node, edge: Edge)] = []
  /// Their addresses, in ascending order.
  private(set) var addresses: [UInt] = []
  /// The coordinators' own properties.
  fileprivate let properties: HeapScan = HeapScan()

  var isEmpty: Bool { nodes.isEmpty }

  fileprivate mutating func add(_ node: Node) {
    nodes.append(node)
    var (low, high) = (0, addresses.count)
    while low < high {
      let middle = (low + high) / 2
      if addresses[middle] < node.address { low = middle + 1 } else { high = middle }
    }
    addresses.insert(node.address, at: low)
  }
}

extension Timeline {
  func shelveMassLeaks() {
    guard nodes.count > Shelf.threshold || !shelf.isEmpty else { return }
    var counts: [String: Int] = [:]
    for node in nodes.reversed() where node.hasLeftStage {
      counts[node.id.typeName, default: 0] += 1
      node.isShelved = counts[node.id.typeName, default: 0] > Shelf.keptPerType
    }
    let shelved = nodes.filter { $0.isShelved }
    guard !shelved.isEmpty else { return }
    nodes.removeAll { $0.isShelved }
    for node in shelved {
      shelf.add(node)
      if node.isCoordinator, recorder.readsHeap { recorder.heap.watch(node.address, in: shelf.properties) }
    }
    for holder in nodes {
      let edges = holder.edges.values.filter(\.target.isShelved)
      for edge in edges {
        holder.edges[edge.key] = nil
        if edge.target.isCoordinator { holder.holdsShelvedCoordinator = true }
        shelf.edges.append((holder, edge))
      }
      if !edges.isEmpty { holder.shelfChecksum = shelfChecksum(of: holder) }
    }
  }

  /// Sums up a node's references to shelved objects. If the sum changes, one was taken up, moved or let go.
  func shelfChecksum(of node: Node) -> UInt {
    var checksum: UInt = 0
    for (path, sum) in node.scan?.skipped ?? [] {
      checksum &+= sum &* UInt(recorder.routes.route(for: path).code(for: .strong))
    }
    forEachEdge(of: node) { edge in
      if edge.target.isShelved { checksum &+= edge.target.address &* UInt(edge.route.code(for: edge.strength)) }
    }
    return checksum
  }

  /// Called as a screen arrives, which may be a shelved coordinator's though it does not point there.
  func unshelveIfChanged() {
    guard !shelf.isEmpty, !shelf.properties.isCurrent else { return }
    unshelveAll()
    noteFreed()
  }

  func unshelveAll() {
    guard !shelf.isEmpty else { return }
    for (holder, edge) in shelf.edges where holder.timeline === self { holder.edges[edge.key] = edge }
    nodes = (nodes + shelf.nodes).sorted { $0.order < $1.order }
    for node in nodes {
      (node.isShelved, node.shelfChecksum, node.holdsShelvedCoordinator, node.needsResolving) = (false, 0, false, true)
      if node.scan?.skipped.isEmpty == false { node.scan = nil }
    }
    shelf = Shelf()
  }
}

extension Node {
  /// Whether this is a screen that has left its container, or a childless coordinator whose screens all have.
  fileprivate var hasLeftStage: Bool {
    guard kind == .object else { return kind == .screen && wasHosted && host == nil }
    return !screens.isEmpty && screens.allSatisfy { $0.timeline == nil || $0.wasHosted && $0.host == nil }
      && statedChildren.nodes.isEmpty && !holdsShelvedCoordinator && !edges.values.contains { $0.target.isCoordinator }
  }
}
