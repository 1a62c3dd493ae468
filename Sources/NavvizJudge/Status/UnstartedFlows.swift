import NavvizTrace

/// Finds the coordinators that have shown no screen, and that are not simply made ahead of use.
final class UnstartedFlows {
  /// How many flows of a type, each made at another time and held by nothing of the app, are worth a verdict.
  private static let pileSize: Int = 3

  private let replay: Replay
  /// The coordinators that were made, or lost a holder, since navigation last settled.
  private var toCheck: [LifecycleState] = []
  private var unheldByType: [String: [(flow: LifecycleState, step: Int)]] = [:]
  /// The newest coordinator, until a screen arrives.
  private var newest: LifecycleState?
  private var flowsByPossibleScreen: [LifecycleState: LifecycleState] = [:]
  /// The coordinators whose parent had been showing a screen of its own, so that they were not made as part of that
  /// parent.
  private var openedLater: Set<LifecycleState> = []
  private var withoutTheirScreen: [(flow: LifecycleState, screen: LifecycleState)] = []

  init(replay: Replay) {
    self.replay = replay
  }

  /// Takes in the replay's last step, and returns the flows that are to be judged from now on.
  func observe() -> [Survivor] {
    guard replay.step.phase != .teardown else { return [] }
    let made: [LifecycleState] = replay.effects.tracked.filter { !$0.isInherited }.map { replay[$0] }
    toCheck += made + replay.effects.removedEdges.filter(\.target.isCoordinator).map { replay[$0.target] }
    followScreens(after: made.last)
    guard replay.step.isSettled else { return [] }
    defer {
      toCheck = []
      withoutTheirScreen = []
    }
    let abandoned: [Survivor] = toCheck.filter(isUnheld).flatMap(abandonedFlows).map {
      Survivor($0, since: replay.number)
    }
    return abandoned
      + withoutTheirScreen.filter { Self.isWaiting($0.flow) && !$0.screen.isInHierarchy }.map { flow, screen in
        let survivor = Survivor(flow, since: replay.number)
        survivor.possibleScreen = screen
        survivor.wasOpenedLater = openedLater.contains(flow)
        return survivor
      }
  }

  private static func isWaiting(_ flow: LifecycleState) -> Bool {
    flow.object.isAlive && flow.object.role == .coordinator && flow.isSubject && !flow.use.wasEverActive
      && !flow.object.isInherited
  }

  private func isUnheld(_ flow: LifecycleState) -> Bool {
    Self.isWaiting(flow) && flow.object.knowsNavigation
      && flow.object.strongIncoming.allSatisfy { $0.source === flow.object }
  }

  /// A flow that its parent has let go of has given up. So have many of a type that no parent ever had.
  private func abandonedFlows(with flow: LifecycleState) -> [LifecycleState] {
    guard flow.parentage.lastParent == nil else { return [flow] }
    var pile: [(flow: LifecycleState, step: Int)] = unheldByType[flow.object.uniqueTypeName] ?? []
    pile.removeAll { $0.flow === flow || !isUnheld($0.flow) }
    pile.append((flow, replay.number))
    let isPile: Bool = Set(pile.map(\.step)).count >= Self.pileSize
    unheldByType[flow.object.uniqueTypeName] = isPile ? pile.suffix(Self.pileSize) : pile
    return isPile ? pile.map(\.flow) : []
  }

  /// A parent may add a child and later show a screen for it, with nothing to tie that screen to the child.
  private func followScreens(after made: LifecycleState?) {
    newest = made ?? newest
    for screen in replay.arrived where screen.object.role == .screen {
      defer { newest = nil }
      guard let flow = newest, Self.isWaiting(flow), let parent = flow.parent, screen.owner === parent else { continue }
      let isInList: Bool = flow.object.incoming.contains { $0.source === parent.object && $0.path[0].isCollection }
      let isLinked: Bool = ScreenLink.all(of: screen.object, replay: replay).contains { $0.coordinator === parent }
      let rule: OwnerRule? = screen.ownership.decision?.rule
      guard isInList, !isLinked, rule == .caller || rule == .routerState else { continue }
      flowsByPossibleScreen[screen] = flow
      if parent.use.firstStepInWindow ?? .max < flow.milestones.trackedStep { openedLater.insert(flow) }
    }
    for screen in replay.left where screen.whereabouts.exit?.wasDropped == false {
      if let flow = flowsByPossibleScreen[screen] { withoutTheirScreen.append((flow, screen)) }
    }
  }
}
