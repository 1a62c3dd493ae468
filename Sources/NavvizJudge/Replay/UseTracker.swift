import NavvizTrace

/// Whether a coordinator is in use, or a screen in the hierarchy, and how that has changed.
package final class Use {
  fileprivate(set) var isActive: Bool = false
  package fileprivate(set) var wasEverActive: Bool = false
  /// Whether a coordinator or a descendant ever owned a screen, as against only a container.
  fileprivate(set) var hasShownScreen: Bool = false
  /// Whether a coordinator itself ever owned a screen or a container, as against only running children.
  fileprivate(set) var hasOwnScreen: Bool = false
  /// Whether its being in use was ever known by more than a guess.
  fileprivate(set) var wasSurelyInUse: Bool = false
  /// Whether anything that kept it in use was ever in a window.
  fileprivate(set) var wasEverInWindow: Bool = false
  /// The first step at which such a screen was in a window.
  fileprivate(set) var firstStepInWindow: Int?
  /// Where a coordinator's first screen was shown.
  package fileprivate(set) var firstScreenSite: SourceSite?
  package fileprivate(set) var exit: Exit?
  /// Whether a settled state saw it finished and alive.
  fileprivate(set) var wasSeenFinished: Bool = false
  /// Whether it became active again after that, with more than an alert.
  fileprivate(set) var cameBack: Bool = false
  /// Whether it came back with a type of screen that it had begun with before.
  fileprivate(set) var startedOver: Bool = false

  fileprivate var firstScreenTypes: Set<String> = []
  fileprivate var lastCountedStep: Int = 0
  /// The steps during which a container of its own was in the hierarchy, once that has left.
  fileprivate var lostContainerSteps: Range<Int>?

  fileprivate func activate(showing screen: ReplayedObject) {
    guard !isActive else { return }
    if wasSeenFinished, screen.type != "UIAlertController" { cameBack = true }
    isActive = true
    wasEverActive = true
  }
}

/// Follows which coordinators are in use: the owners of something in the hierarchy, and their ancestors.
final class UseTracker {
  private(set) var inUse: [LifecycleState] = []
  private(set) var started: [LifecycleState] = []
  private(set) var departed: [LifecycleState] = []
  /// What had finished and was still alive when the last step settled, and was not so before.
  private(set) var newSurvivors: [LifecycleState] = []
  private(set) var finishedSinceSettling: [LifecycleState] = []

  func update(_ replay: Replay, needsRecount: Bool) {
    started = []
    newSurvivors = []
    departed = replay.left
    if needsRecount { recount(replay) }

    guard replay.step.phase != .teardown else { return }
    if !departed.isEmpty { finishedSinceSettling += departed.filter(replay.hasFinishedWithinTest) }
    // A busy app may never settle.
    guard replay.step.isSettled || replay.step.action == .checkpoint else { return }
    for state in finishedSinceSettling where state.object.isAlive && state.isFinished {
      state.use.wasSeenFinished = true
      newSurvivors.append(state)
    }
    finishedSinceSettling = []
  }

  private func recount(_ replay: Replay) {
    for state in replay.arrived where !state.object.isCoordinator { state.use.activate(showing: state.object) }
    for state in replay.left {
      state.use.exit = state.whereabouts.exit
      if !state.object.isCoordinator { state.use.isActive = false }
      state.ownership.containerOwner?.use.lostContainerSteps = state.whereabouts.arrivalStep..<replay.number
    }

    let old = inUse
    inUse = []
    for state in replay.hierarchy {
      if state.object.isCoordinator {
        keepInUse(state, by: state, replay: replay)
      } else if let owner = state.owner ?? ownerKeptInUse(byContainer: state, replay: replay) {
        keepInUse(owner, by: state, replay: replay)
      }
      if let maker = makerKeptInUse(by: state, replay: replay) { keepInUse(maker, by: state, replay: replay) }
      if let router = state.object.router, router.isCoordinator { keepInUse(replay[router], by: state, replay: replay) }
    }
    for coordinator in old where coordinator.use.lastCountedStep != replay.number {
      coordinator.use.exit = exit(of: coordinator, replay: replay)
      coordinator.use.isActive = false
      if !replay.left.contains(coordinator) { departed.append(coordinator) }
    }
  }

  /// A screen that goes to a tracked view model, which only that screen holds, is still its maker's flow.
  private func makerKeptInUse(by screen: LifecycleState, replay: Replay) -> LifecycleState? {
    if let router = screen.object.router { return makerOfPayload(of: screen, in: replay[router], replay: replay) }
    guard let decision = screen.ownership.decision, decision.coordinator.parent == nil,
      decision.rule == .linkedChildOfCaller || decision.rule == .madeTogether,
      let makers = screen.object.involvements[.madeBy], makers.count == 1
    else { return nil }
    return replay[makers[0]]
  }

  /// A flow that shares a router may show nothing but the models that it makes. A coordinator that is older than the
  /// router is no such flow.
  private func makerOfPayload(of screen: LifecycleState, in router: LifecycleState, replay: Replay) -> LifecycleState? {
    guard screen.ownership.decision?.rule == .payload, let makers = screen.owner?.object.involvements[.madeBy],
      makers.count == 1, replay[makers[0]].trackedOrder > router.trackedOrder, !makers[0].isRouter
    else { return nil }
    return replay[makers[0]]
  }

  /// A stack is often handed from flow to flow, so once its first screen has an owner, that screen says whose it is.
  private func ownerKeptInUse(byContainer container: LifecycleState, replay: Replay) -> LifecycleState? {
    guard let owner = container.ownership.containerOwner else { return nil }
    let hasOwnedRoot = container.object.children.first.map { replay[$0].owner != nil } ?? false
    return container.object.role == .container(.stack) && hasOwnedRoot ? nil : owner
  }

  private func keepInUse(_ owner: LifecycleState, by shown: LifecycleState, replay: Replay) {
    let isScreen = shown.object.role == .screen
    let isSure = shown.ownership.decision?.isGuess != true
    let isScreenInWindow = isScreen && shown.whereabouts.isInWindow
    owner.use.hasOwnScreen = true
    var next: LifecycleState? = owner
    while let coordinator = next, coordinator.object.isAlive {
      next = coordinator.parent
      if coordinator !== owner, isModalLeftBehind(shown, by: coordinator) { continue }
      let use = coordinator.use
      if shown.whereabouts.isInWindow { use.wasEverInWindow = true }
      let addsNothing =
        use.lastCountedStep == replay.number && use.hasShownScreen && (use.wasSurelyInUse || !isSure)
        && (use.firstStepInWindow != nil || !isScreenInWindow)
      if addsNothing { return }
      if use.lastCountedStep != replay.number { count(coordinator, by: shown, replay: replay) }
      use.hasShownScreen = use.hasShownScreen || isScreen
      use.wasSurelyInUse = use.wasSurelyInUse || isSure
      if isScreenInWindow, use.firstStepInWindow == nil { use.firstStepInWindow = replay.number }
    }
  }

  private func count(_ coordinator: LifecycleState, by shown: LifecycleState, replay: Replay) {
    let use = coordinator.use
    if !use.isActive {
      started.append(coordinator)
      // A flow that turns out to hold a child that was on screen all along has never finished.
      if shown.whereabouts.arrivalStep <= replay.lastSettled { use.wasSeenFinished = false }
      let isRepeat = !use.firstScreenTypes.insert(shown.object.type).inserted
      if isRepeat, use.wasSeenFinished { use.startedOver = true }
    }
    if use.firstScreenSite == nil {
      use.firstScreenSite = shown.milestones.site ?? shown.whereabouts.container.flatMap { replay[$0].milestones.site }
    }
    use.lastCountedStep = replay.number
    use.activate(showing: shown.object)
    inUse.append(coordinator)
  }

  /// UIKit leaves a modal up when the tabs beneath it are replaced. The flow of those tabs is over all the same, though
  /// one of its descendants owns the modal.
  private func isModalLeftBehind(_ shown: LifecycleState, by coordinator: LifecycleState) -> Bool {
    guard shown.whereabouts.isInModal, let steps = coordinator.use.lostContainerSteps else { return false }
    return steps.lowerBound < shown.whereabouts.arrivalStep && shown.whereabouts.arrivalStep < steps.upperBound
  }

  private func exit(of coordinator: LifecycleState, replay: Replay) -> Exit {
    let lastScreen =
      replay.left.first { $0 === coordinator || $0.owner === coordinator }
      ?? replay.left.first { $0.owner?.descends(from: coordinator) == true } ?? replay.left.first
    if let exit = lastScreen?.whereabouts.exit { return exit }
    // With no screen leaving, a coordinator goes out of use because it or a descendant was freed or let go.
    let wasDropped = coordinator.object.isAlive ? !replay.step.isAction : coordinator.nearestLiveAncestor == nil
    return Exit(step: replay.number, wasOutsideWindow: !replay.hasWindow, wasDropped: wasDropped, delegateChange: nil)
  }
}

extension Replay {
  /// Whether something that has just departed has finished. When a test's only window goes, only the test has.
  func hasFinishedWithinTest(_ state: LifecycleState) -> Bool {
    state.isSubject && (state.use.exit?.wasDropped == false || hasWindow)
  }
}

extension Step {
  /// Whether the app or its user did something, as against an object merely going away.
  package var isAction: Bool {
    switch action {
    case .free, .update, .drop, .bodyEnd, .wait, .judge, .checkpoint, .end: false
    default: true
    }
  }
}
