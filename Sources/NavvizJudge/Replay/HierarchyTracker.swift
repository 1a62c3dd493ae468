import NavvizTrace

/// Where a screen or a container is in the hierarchy, or was when it left.
package final class Whereabouts {
  fileprivate(set) var isInHierarchy: Bool = false
  /// The window above it, or the container that stands in for one.
  fileprivate(set) var root: ReplayedObject?
  package fileprivate(set) var container: ReplayedObject?
  /// Its place among the children of that container.
  fileprivate(set) var position: Int = 0
  fileprivate(set) var isPresented: Bool = false
  /// Whether it is presented, or inside something that is.
  fileprivate(set) var isInModal: Bool = false
  /// The step at which it last entered the hierarchy.
  fileprivate(set) var arrivalStep: Int = 0
  package fileprivate(set) var exit: Exit?
  /// For a stack whose first delegate has been replaced.
  fileprivate(set) var delegateChange: DelegateChange?
  /// The step at which it entered its container.
  fileprivate(set) var containerEntryStep: Int = 0
  /// The children that have left this container, and that the app keeps to show again.
  package fileprivate(set) var keptChildren: [KeptChild] = []
  /// The children that have left since navigation last settled, and may turn out to be kept.
  fileprivate var formerChildren: [ReplayedObject] = []
  fileprivate var lastSeenStep: Int = 0

  var isInWindow: Bool { root?.role == .window }
  var isInMockRouter: Bool { root?.router?.isMockRouter == true }
}

/// How a screen left the hierarchy, or a coordinator lost its last screen.
package struct Exit {
  /// What a screen has left, which decides how an app can hear of the departure.
  package enum Source: Equatable {
    case uikit, mockRouter
    /// A router's state. Its owner may be known only from the moment at which it was written.
    case state(isOwnedByTiming: Bool)

    package var isState: Bool { if case .state = self { true } else { false } }
  }

  package let step: Int
  /// Whether its stack was in no window, where UIKit sends no `didShow`.
  let wasOutsideWindow: Bool
  /// The whole window went, as it does when a test ends.
  package let wasDropped: Bool
  /// Its window was hidden, and may be kept to be shown again.
  var wasHidden: Bool = false
  package let delegateChange: DelegateChange?
  package var source: Source = .uikit
  /// The container that the screen has left.
  weak var container: ReplayedObject?
}

/// A stack's delegate was replaced.
package struct DelegateChange: Equatable, Sendable {
  package let step: Int
  package let from: String
  package let to: String?
}

/// Follows which screens and containers can be reached from a window, visible or not.
final class HierarchyTracker {
  private(set) var members: [LifecycleState] = []
  private(set) var arrived: [LifecycleState] = []
  private(set) var departed: [LifecycleState] = []

  /// Whether a change of references can move a screen in or out.
  private var hasFormerChildren: Bool = false

  /// Takes in the replay's last step, and says whether anything may have moved.
  func update(_ replay: Replay) throws(TraceError) -> Bool {
    arrived = []
    departed = []
    let effects = replay.effects
    let didReferencesChange = !effects.addedEdges.isEmpty || !effects.removedEdges.isEmpty
    guard !effects.laidOut.isEmpty || !effects.freed.isEmpty || hasFormerChildren && didReferencesChange else {
      return false
    }
    recordDelegateChanges(replay)
    recordFormerChildren(replay)

    let old = members
    members = []
    hasFormerChildren = false
    for root in replay.graph.roots where !root.contents.isClosed {
      try visit(root, at: Position(root: root), replay: replay)
    }
    for state in old where state.whereabouts.lastSeenStep != replay.number {
      state.whereabouts.isInHierarchy = false
      state.whereabouts.exit = exit(from: state.whereabouts, replay: replay)
      state.whereabouts.exit?.source = source(of: state)
      state.whereabouts.exit?.container = state.whereabouts.isPresented ? nil : state.whereabouts.container
      departed.append(state)
    }
    return true
  }

  private func source(of screen: LifecycleState) -> Exit.Source {
    guard !screen.whereabouts.isInMockRouter else { return .mockRouter }
    return screen.object.router == nil
      ? .uikit : .state(isOwnedByTiming: screen.ownership.decision?.rule == .madeWithValue)
  }

  private func exit(from whereabouts: Whereabouts, replay: Replay) -> Exit {
    let root = whereabouts.root
    let isWindowEmptied = whereabouts.isInWindow && root?.children.isEmpty == true
    let wasHidden = root?.contents.isHidden == true && root?.contents.isDisconnected == false
    // A test that hides its last window has ended, and no flow in it.
    let isTestPutAway =
      root?.contents.isClosed == true && replay.step.phase == .teardown || wasHidden && !replay.hasWindow
    let wasMeantForWindow = whereabouts.isInWindow || root?.wasRefused == true && replay.hasWindow
    return Exit(
      step: replay.number, wasOutsideWindow: !wasMeantForWindow,
      wasDropped: root?.isAlive != true || isWindowEmptied || isTestPutAway, wasHidden: wasHidden,
      delegateChange: whereabouts.container.flatMap { replay[$0].whereabouts.delegateChange })
  }

  private struct Position {
    let root: ReplayedObject
    var depth: Int = 0
    var index: Int = 0
    var isInModal: Bool = false
    /// The container that a kept child would return to.
    var keeper: ReplayedObject?
  }

  private func visit(_ object: ReplayedObject, at position: Position, replay: Replay) throws(TraceError) {
    guard position.depth <= TraceLimits.nesting else {
      throw .tooLarge("controllers are nested more than \(TraceLimits.nesting) deep")
    }
    if object.role.isController { place(replay[object], at: position, step: replay.number) }
    var inner = Position(root: position.root, depth: position.depth + 1, isInModal: position.isInModal)
    for child in object.children {
      try visit(child, at: inner, replay: replay)
      inner.index += 1
    }
    inner.keeper = object
    for kept in updateKeptChildren(of: object, replay: replay) { try visit(kept.object, at: inner, replay: replay) }
    guard let modal = object.presented else { return }
    try visit(modal, at: Position(root: position.root, depth: inner.depth, isInModal: true), replay: replay)
  }

  private func place(_ state: LifecycleState, at position: Position, step: Int) {
    let whereabouts = state.whereabouts
    if !whereabouts.isInHierarchy {
      arrived.append(state)
      whereabouts.arrivalStep = step
    }
    whereabouts.isInHierarchy = true
    whereabouts.lastSeenStep = step
    whereabouts.root = position.root
    let container = position.keeper ?? state.object.container
    if whereabouts.container !== container { whereabouts.containerEntryStep = step }
    whereabouts.container = container
    whereabouts.position = position.index
    whereabouts.isPresented = state.object.isPresented
    whereabouts.isInModal = position.isInModal
    members.append(state)
  }

  private func recordFormerChildren(_ replay: Replay) {
    for (container, old) in replay.effects.laidOut
    where container.role == .screen || container.role == .container(.page) {
      replay[container].whereabouts.formerChildren += old.children.compactMap { replay.graph[$0] }
    }
  }

  private func updateKeptChildren(of container: ReplayedObject, replay: Replay) -> [KeptChild] {
    let whereabouts = replay[container].whereabouts
    guard !whereabouts.formerChildren.isEmpty || !whereabouts.keptChildren.isEmpty else { return [] }
    hasFormerChildren = true
    // A screen that was last in another container is for that container to keep.
    func isOut(_ child: ReplayedObject) -> Bool {
      child.isAlive && child.container == nil && replay[child].whereabouts.container === container
    }
    whereabouts.keptChildren.removeAll { !isOut($0.object) || !$0.isStillHeld }
    whereabouts.formerChildren.removeAll { child in
      guard isOut(child), !whereabouts.keptChildren.contains(where: { $0.object === child }) else { return true }
      guard let kept = KeptChild(child, replacedIn: container, replay: replay) else { return replay.step.isSettled }
      whereabouts.keptChildren.append(kept)
      return true
    }
    return whereabouts.keptChildren
  }

  private func recordDelegateChanges(_ replay: Replay) {
    for (stack, old) in replay.effects.laidOut where old.delegate != stack.contents.delegate {
      let whereabouts = replay[stack].whereabouts
      guard let original = whereabouts.delegateChange?.from ?? old.delegate else { continue }
      let new = stack.contents.delegate
      let firstChange = whereabouts.delegateChange ?? DelegateChange(step: replay.number, from: original, to: new)
      whereabouts.delegateChange = new == original ? nil : firstChange
    }
  }
}
