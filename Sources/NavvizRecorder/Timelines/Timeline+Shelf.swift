import NavvizTrace

/// The objects of a mass leak, which a timeline has stopped looking at.
///
/// When every round of a long test leaks, each look would cost more than the last. So once many objects of one type
/// have left the stage and stayed alive, all but the newest are put aside. They all come back as soon as one is used
/// again or let go, and for the look at the end of the test.
struct Shelf {
  static let keptPerType: Int = 8
  /// A timeline with fewer objects than this is never worth shelving.
  static let threshold: Int = 40

  fileprivate var nodes: [Node] = []
  /// The references to them from the other objects.
  fileprivate var edges: [(holder: Node, edge: Edge)] = []
  /// Their addresses, in ascending order.
  private(set) var addresses: [UInt] = []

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
    for node in shelved { shelf.add(node) }
    for holder in nodes {
      for edge in holder.edges.values where edge.target.isShelved {
        holder.edges[edge.key] = nil
        if edge.strength == .strong { holder.shelvedTargetCount += 1 }
        shelf.edges.append((holder, edge))
      }
    }
  }

  func unshelveAll() {
    guard !shelf.isEmpty else { return }
    for (holder, edge) in shelf.edges where holder.timeline === self { holder.edges[edge.key] = edge }
    nodes = (nodes + shelf.nodes).sorted { $0.order < $1.order }
    for node in nodes {
      (node.isShelved, node.shelvedTargetCount, node.needsResolving) = (false, 0, true)
      if node.scan?.skippedCount != 0 { node.scan = nil }
    }
    shelf = Shelf()
  }
}

extension Node {
  /// Whether this is a screen that has left its container, or a childless coordinator whose screens all have.
  fileprivate var hasLeftStage: Bool {
    guard kind == .object else { return kind == .screen && wasHosted && host == nil }
    return !screens.isEmpty && screens.allSatisfy { $0.timeline == nil || $0.wasHosted && $0.host == nil }
      && statedChildren.nodes.isEmpty && shelvedTargetCount == 0 && !edges.values.contains { $0.target.isCoordinator }
  }
}
