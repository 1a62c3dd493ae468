import NavvizTrace

/// What a replay has worked out about one object. Each part is written only by the type that it is declared beside, so
/// a rule can read all of it and change none.
package final class LifecycleState {
  package let object: ReplayedObject
  package let milestones: Milestones
  package let whereabouts = Whereabouts()
  package let use = Use()
  package let ownership = Ownership()
  package let parentage = Parentage()

  init(_ object: ReplayedObject, firstStep: Int) {
    self.object = object
    milestones = Milestones(firstStep: firstStep)
  }

  var trackedOrder: Int { milestones.trackedOrder }
  var isInHierarchy: Bool { whereabouts.isInHierarchy }
  /// In use, for a coordinator. In the hierarchy, for a screen or a container.
  package var isActive: Bool { use.isActive }
  /// For a screen, the coordinator that it belongs to.
  package var owner: LifecycleState? { ownership.decision?.coordinator }
  package var parent: LifecycleState? { parentage.decision?.coordinator }
  /// For a coordinator, the owner of the screen from which it was opened.
  package var opener: LifecycleState? { ownership.opener }

  var isFinished: Bool { use.exit != nil && !use.isActive }
  /// Whether it has ever ended while its app went on.
  package var hasEverFinished: Bool { use.cameBack || isFinished && use.exit?.wasDropped == false }
  /// Whether a test has exercised it. A stack that was only built, as for a mock router, shows nothing.
  package var wasShown: Bool { use.wasEverInWindow || hasEverFinished }
  /// Whether it can be the subject of a finding, which a screen that is only a value cannot.
  package var isSubject: Bool {
    object.isCoordinator && !isCoordinatorInNameOnly || object.role == .screen && object.router == nil
  }
  /// Whether navviz took it for a coordinator by its class, and it has had nothing to do with a screen.
  package var isCoordinatorInNameOnly: Bool {
    object.discoveryReason != nil && object.role == .coordinator && !use.wasEverActive && !object.knowsNavigation
  }
  /// Whether it is a coordinator that has only ever run children, as a signed-in session does.
  var isScreenless: Bool { object.isCoordinator && use.wasEverActive && !use.hasOwnScreen }

  package var ancestors: some Sequence<LifecycleState> { sequence(first: self) { $0.parent }.dropFirst() }

  /// For a coordinator its ancestors, and for a screen its owner and the owner's ancestors.
  var flowsAbove: [LifecycleState] { (object.isCoordinator ? parent : owner).map { [$0] + $0.ancestors } ?? [] }

  /// The coordinators that it is or was part of, nearest first, also after they have let go of it.
  var formerFlowsAbove: [LifecycleState] {
    let first: LifecycleState? = object.isCoordinator ? parentage.lastParent ?? opener : owner ?? ownership.formerOwner
    guard let first else { return [] }
    return Array(sequence(first: first) { $0.parentage.lastParent ?? $0.opener }.prefix(TraceLimits.nesting))
  }

  /// The nearest coordinator above this coordinator that is still alive, by holding or else by opening.
  var nearestLiveAncestor: LifecycleState? {
    sequence(first: self) { $0.parentage.lastParent ?? $0.opener }.prefix(TraceLimits.nesting).dropFirst()
      .first { $0.object.isAlive }
  }

  /// Whether a screen belongs to a flow, or did until the flow was freed.
  func isOrWasOwned(by flow: LifecycleState) -> Bool { owner === flow || ownership.formerOwner === flow }

  package func descends(from other: LifecycleState) -> Bool {
    var ancestor = parent
    while ancestor != nil, ancestor !== other { ancestor = ancestor?.parent }
    return ancestor != nil
  }
}

extension LifecycleState: Hashable {
  package static func == (lhs: LifecycleState, rhs: LifecycleState) -> Bool { lhs === rhs }
  package func hash(into hasher: inout Hasher) { hasher.combine(object.index) }
}
