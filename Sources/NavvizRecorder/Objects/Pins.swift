/// Keeps a test's windows and root coordinators alive past its body, so that `--back-out` has an app to leave.
///
/// This is the one place where the recorder holds what it watches. A coordinator or a further window that the app has
/// ever held is never pinned, so the app's own flows are freed when they would be otherwise.
struct Pins {
  private var objects: [AnyObject] = []
  private var held: Set<Int> = []
  private var roots: Set<Int> = []

  mutating func update(from nodes: [Node], firstCoordinator: Int?) {
    for node in nodes where node.kind != .testCase {
      for edge in node.edges.values where edge.strength == .strong && edge.target !== node {
        let (target, path) = (edge.target, edge.route.hops)
        // A reference from a younger coordinator, unless through a list, points back at a parent.
        let pointsBack = node.isCoordinator && target.isCoordinator && node.order > target.order
        guard !pointsBack || path[0].isCollection else { continue }
        held.insert(target.order)
        if target.isCoordinator, path.count == 1 { roots.insert(node.order) }
      }
      held.formUnion(node.statedChildren.nodes.map(\.order))
      if !node.statedChildren.nodes.isEmpty || node.kind == .window || node.order == firstCoordinator {
        roots.insert(node.order)
      }
    }
    let mainWindow = nodes.first { $0.kind == .window }
    objects = nodes.filter { node in
      node === mainWindow || !node.kind.isController && roots.contains(node.order) && !held.contains(node.order)
    }.compactMap(\.handle.object)
  }
}
