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
  fileprivate var references: [(holder: Node, reference: Reference, target: Node)] = []

  var isEmpty: Bool { nodes.isEmpty }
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
    shelf.nodes += shelved
    for holder in nodes {
      for (reference, target) in holder.references where target.isShelved {
        holder.references[reference] = nil
        if reference.strength == .strong { holder.shelvedTargetCount += 1 }
        shelf.references.append((holder, reference, target))
      }
    }
  }

  func unshelveAll() {
    guard !shelf.isEmpty else { return }
    for (holder, reference, target) in shelf.references where holder.timeline === self {
      holder.references[reference] = target
    }
    nodes = (nodes + shelf.nodes).sorted { $0.order < $1.order }
    for node in nodes { (node.isShelved, node.shelvedTargetCount, node.needsResolving) = (false, 0, true) }
    shelf = Shelf()
  }
}

extension Node {
  /// Whether this is a screen that has left its container, or a childless coordinator whose screens all have.
  fileprivate var hasLeftStage: Bool {
    guard kind == .object else { return kind == .screen && wasHosted && host == nil }
    return !screens.isEmpty && screens.allSatisfy { $0.timeline == nil || $0.wasHosted && $0.host == nil }
      && statedChildren.isEmpty && shelvedTargetCount == 0 && !references.values.contains { $0.isCoordinator }
  }
}
