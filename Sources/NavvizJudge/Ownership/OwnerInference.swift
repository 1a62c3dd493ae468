import NavvizTrace

/// Whom a screen or a container belongs to.
package final class Ownership {
  package fileprivate(set) var decision: OwnerDecision?
  /// The owner that was freed while the screen stayed.
  package fileprivate(set) var formerOwner: LifecycleState?
  /// For a container, the coordinator that it keeps in use.
  fileprivate(set) var containerOwner: LifecycleState?
  /// For a coordinator, the owner of the screen from which it was opened.
  fileprivate(set) var opener: LifecycleState?
  /// For a container, the root under which its owner was decided.
  fileprivate var decidedUnderRoot: ReplayedObject?

  func unlink() {
    decision = nil
    formerOwner = nil
    containerOwner = nil
    opener = nil
  }
}

/// What has happened since navigation last settled.
final class RecentEvents {
  fileprivate(set) var newCoordinators: [LifecycleState] = []
  fileprivate(set) var departedScreens: [LifecycleState] = []
  /// The coordinators that got a screen in this step, with their ancestors. The replay does not count them as in use
  /// yet.
  fileprivate(set) var coordinatorsGivenScreens: [LifecycleState] = []
}

/// Decides which coordinator owns each screen and container that arrives, by the first `OwnerRule` that applies.
final class OwnerInference {
  /// A decision that a link can still overrule.
  private struct ProvisionalDecision {
    let screen: LifecycleState
    /// The order of the newest coordinator when the screen arrived.
    let newest: Int
    var root: ReplayedObject?
  }

  private var recent = RecentEvents()
  private var provisional: [ProvisionalDecision] = []
  private var newest: Int = 0
  /// For a screen whose arrival was put off, the newest coordinator at the time of the call.
  private var expected: [ReplayedObject: Int] = [:]
  private var didChangeOwner: Bool = false

  func settle() {
    recent = RecentEvents()
    provisional = []
    expected = [:]
  }

  /// Decides for the last step's arrivals, and says whether any owner changed.
  func update(_ replay: Replay) -> Bool {
    let effects = replay.effects
    didChangeOwner = false
    recent.coordinatorsGivenScreens = []
    for object in effects.tracked {
      if !object.isInherited { recent.newCoordinators.append(replay[object]) }
      newest = max(newest, replay[object].trackedOrder)
    }
    for (screen, _) in effects.expected { expected[screen] = newest }
    if !replay.left.isEmpty { recent.departedScreens += replay.left.filter { $0.owner != nil } }

    let hasNewEvidence = !effects.laidOut.isEmpty || !effects.addedEdges.isEmpty || !effects.assigned.isEmpty
    if hasNewEvidence { reviewProvisionalDecisions(replay) }
    for screen in replay.arrived
    where screen.object.role == .screen && !isRestoredByCancelledSwipe(screen, replay: replay) {
      let limit = expected[screen.object] ?? newest
      let isValue: Bool = screen.object.router != nil
      let rules: [OwnerRule] = isValue ? OwnerRule.forValues : OwnerRule.allCases
      let decision = rules.decide(query(screen, newest: limit, replay: replay))
      apply(decision, to: screen)
      guard !isValue, decision?.rule.isProvisional != false else { continue }
      provisional.append(ProvisionalDecision(screen: screen, newest: limit, root: screen.whereabouts.root))
    }
    applyLateStatements(replay)
    if !effects.freed.isEmpty || !replay.arrived.isEmpty { passOnScreensOfFreedOwners(replay) }
    if !effects.laidOut.isEmpty { decideContainerOwners(replay) }
    if didChangeOwner || !effects.laidOut.isEmpty { recordOpeners(replay) }
    return didChangeOwner
  }

  private func query(_ screen: LifecycleState, newest: Int, replay: Replay) -> OwnerQuery {
    OwnerQuery(screen: screen, newest: newest, recent: recent, replay: replay)
  }

  private func apply(_ decision: OwnerDecision?, to screen: LifecycleState) {
    if screen.owner !== decision?.coordinator || screen.ownership.decision?.isGuess != decision?.isGuess {
      didChangeOwner = true
    }
    screen.ownership.decision = decision
    guard let owner = decision?.coordinator, !owner.use.hasShownScreen else { return }
    recent.coordinatorsGivenScreens += [owner] + owner.ancestors
  }

  private func isRestoredByCancelledSwipe(_ screen: LifecycleState, replay: Replay) -> Bool {
    guard let exit = screen.whereabouts.exit, exit.step > replay.lastSettled else { return false }
    return screen.owner != nil || screen.ownership.formerOwner != nil
  }

  private func reviewProvisionalDecisions(_ replay: Replay) {
    provisional.removeAll { !$0.screen.isInHierarchy || $0.screen.owner?.object.isAlive == false }
    for (index, entry) in provisional.enumerated() {
      let screen = entry.screen
      let wasMoved = entry.root !== screen.whereabouts.root
      provisional[index].root = screen.whereabouts.root
      // A stack is often built before its coordinator is tracked, and belongs to that coordinator from when it is
      // shown.
      let isWindowsRoot = screen.whereabouts.container?.container?.role == .window
      let newestAtMove = isWindowsRoot && screen.owner == nil ? entry.newest : newest
      let rules: [OwnerRule]
      var limit = wasMoved ? newestAtMove : entry.newest
      // The caller is asked again, since a coordinator that makes its screen in its initializer is tracked after it.
      let fromCallStack = OwnerRule.statements + OwnerRule.exceptionsToCaller + [.caller]
      if screen.owner == nil {
        rules = wasMoved ? OwnerRule.allCases : fromCallStack + [.linked]
        if !wasMoved { limit = newest }
      } else if screen.ownership.decision?.rule == .caller {
        rules = fromCallStack
      } else if screen.ownership.decision.map({ OwnerRule.exceptionsToCaller.contains($0.rule) }) == true {
        rules = OwnerRule.statements
      } else {
        rules = fromCallStack + [.linked]
        limit = entry.newest
      }
      if let decision = rules.decide(query(screen, newest: limit, replay: replay)) { apply(decision, to: screen) }
    }
  }

  /// Applies what the app says of a screen that is in the hierarchy already.
  private func applyLateStatements(_ replay: Replay) {
    for object in replay.effects.assigned + replay.effects.tracked
    where object.role == .screen && replay[object].isInHierarchy {
      for screen in [object] + object.children.filter({ $0.role == .screen }) {
        guard let decision = OwnerRule.statements.decide(query(replay[screen], newest: newest, replay: replay)) else {
          continue
        }
        apply(decision, to: replay[screen])
      }
    }
  }

  /// A screen that outlives its coordinator still keeps the flows above that coordinator in use.
  private func passOnScreensOfFreedOwners(_ replay: Replay) {
    for screen in replay.hierarchy {
      guard let owner = screen.owner, !owner.object.isAlive else { continue }
      screen.ownership.formerOwner = owner
      let inherited = owner.nearestLiveAncestor.map { OwnerDecision(coordinator: $0, rule: .outlivedOwner) }
      let linked: OwnerDecision? = OwnerRule.linked.decide(query(screen, newest: newest, replay: replay))
      // A link that was there all along does not bring a finished flow back.
      apply(linked?.coordinator.isFinished == false ? linked : inherited, to: screen)
    }
  }

  /// Decides as a container enters a window. A flow that is handed it later, to present from, does not own it.
  private func decideContainerOwners(_ replay: Replay) {
    for container in replay.hierarchy where container.object.role.isContainer && container.whereabouts.isInWindow {
      let ownership = container.ownership
      let hasEnteredWindow =
        ownership.decidedUnderRoot !== container.whereabouts.root || container.whereabouts.arrivalStep == replay.number
      guard hasEnteredWindow else { continue }
      ownership.decidedUnderRoot = container.whereabouts.root
      ownership.containerOwner = ContainerOwnerRule.owner(of: container.object).map { replay[$0] }
    }
  }

  private func recordOpeners(_ replay: Replay) {
    for screen in replay.hierarchy {
      guard let owner = screen.object.isCoordinator ? screen : screen.owner, owner.opener == nil else { continue }
      let isNewlyShown = owner.use.firstStepInWindow.map { $0 > replay.lastSettled } ?? true
      guard isNewlyShown, let opener = replay.owner(beneath: screen), !opener.descends(from: owner) else { continue }
      let wouldMakeCycle = sequence(first: opener) { $0.opener }.contains { $0 === owner }
      if !wouldMakeCycle { owner.ownership.opener = opener }
    }
  }
}
