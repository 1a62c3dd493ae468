/// Keeps a test's windows and root coordinators alive past its body, so that `--back-out` has an app to leave.
///
/// This is the one place where the recorder holds what it watches. A coordinator or a further window that the app has
/// ever owned is never pinned, so the app's own flows are freed when they would be otherwise.
struct Pins {
  private var objects: [AnyObject] = []
  private var roots: Set<Int> = []
  private var owned: Set<Int> = []
  private var heldByScreens: Set<Int> = []
  /// The coordinators that hold a container or a window. A screen inside cannot be what owns them.
  private var hosts: Set<Int> = []

  mutating func update(from nodes: [Node], firstCoordinator: Int?) {
    for node in nodes where node.kind != .testCase {
      for edge in node.edges.values where edge.strength == .strong && edge.target !== node { note(edge, from: node) }
      owned.formUnion(node.statedChildren.nodes.map(\.order))
      if !node.statedChildren.nodes.isEmpty || node.kind == .window || node.order == firstCoordinator {
        roots.insert(node.order)
      }
    }
    let mainWindow = nodes.first { $0.kind == .window }
    objects = nodes.filter { $0 === mainWindow || !$0.kind.isController && isRoot($0.order) }.compactMap(
      \.handle.object)
  }

  private func isRoot(_ order: Int) -> Bool {
    roots.contains(order) && !owned.contains(order) && (hosts.contains(order) || !heldByScreens.contains(order))
  }

  private mutating func note(_ edge: Edge, from node: Node) {
    let (target, path) = (edge.target, edge.route.hops)
    guard node.kind == .object else {
      heldByScreens.insert(target.order)
      return
    }
    if [.stack, .tabs, .window].contains(target.kind) { hosts.insert(node.order) }
    // A reference from a younger coordinator, unless through a list, points back at a parent.
    guard !target.isCoordinator || node.order < target.order || path[0].isCollection else { return }
    owned.insert(target.order)
    if target.isCoordinator, path.count == 1 { roots.insert(node.order) }
  }
}
