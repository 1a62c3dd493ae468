import NavvizTrace

/// A window, a container or a screen that a router's state stands for. It lives for as long as it is laid out, so the
/// rest of the recorder tracks it as it does a controller.
final class StateNode {
  let role: Role
  let names: ObjectIndex.TypeNames
  /// Whether it stands for a real controller: a mock router's screen, or a controller that hosts a router.
  let isController: Bool
  private(set) weak var controller: AnyObject?
  /// The router whose state it stands for.
  weak var router: StateRouter?
  /// For a stack or tabs, the place. For a modal, the place that presents it.
  weak var place: StatePlace?
  weak var presentingPlace: StatePlace?
  weak var entry: StateEntry?

  var children: [StateNode] = []
  var presented: StateNode?
  /// The owner that the trace has for it.
  var recordedFlow: StateEntry.Flow?

  init(role: Role, names: ObjectIndex.TypeNames, router: StateRouter) {
    self.role = role
    self.names = names
    self.router = router
    isController = false
  }

  init(controller: AnyObject, names: ObjectIndex.TypeNames) {
    role = .screen
    self.names = names
    self.controller = controller
    isController = true
  }

  /// What the recorder tracks for it.
  var object: AnyObject? { isController ? controller : self }

  var visibleChildren: [StateNode] {
    switch role {
    case .container(.stack): children.suffix(1)
    case .container(.tabs): place?.selectedTab.flatMap { children.indices.contains($0) ? [children[$0]] : nil } ?? []
    default: children
    }
  }

  /// This node and the visible nodes inside it, outermost first.
  var displayed: [StateNode] { [self] + visibleChildren.flatMap(\.displayed) }
}
