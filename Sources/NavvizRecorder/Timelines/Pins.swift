/// Keeps a test's windows and root coordinators alive past its body, so that `--back-out` has an app to leave.
///
/// This is the one place where the recorder holds what it watches. A coordinator that the app has ever held is never
/// pinned, so the app's own flows are freed when they would be otherwise.
struct Pins {
  private(set) var objects: [AnyObject] = []
  private var held: Set<Int> = []

  mutating func update(from nodes: [Node], firstCoordinator first: Int?) {
    var parents: Set<Int> = []
    for node in nodes where node.kind != .testCase {
      for (reference, target) in node.references
      where reference.strength == .strong && target.isCoordinator && target !== node {
        // A reference from a younger coordinator, unless through a list, points back at a parent.
        guard !node.isCoordinator || node.order < target.order || reference.path[0].isCollection else { continue }
        held.insert(target.order)
        if reference.path.count == 1 { parents.insert(node.order) }
      }
      for child in node.statedChildren {
        held.insert(child.order)
        parents.insert(node.order)
      }
    }
    let kept = Set(objects.map(address))
    objects = nodes.filter { node in
      let isRoot = node.order == first || parents.contains(node.order) || kept.contains(node.address)
      return node.kind == .window || node.kind == .object && isRoot && !held.contains(node.order)
    }.compactMap(\.handle.object)
  }
}
