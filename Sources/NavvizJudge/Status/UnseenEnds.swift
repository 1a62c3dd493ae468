import NavvizTrace

/// Finds the flows that may have ended, or gone too soon, where the recording cannot show that.
final class UnseenEnds {
  private let replay: Replay
  private var newestFlow: LifecycleState?
  /// For a screen in a mock router, the flow that was made just before it came.
  private var flowsByScreen: [LifecycleState: LifecycleState] = [:]
  private var departures: [(flow: LifecycleState, mock: ReplayedObject)] = []
  private var dangling: [(screen: ReplayedObject, coordinator: ReplayedObject)] = []

  init(replay: Replay) {
    self.replay = replay
  }

  /// Takes in the replay's last step, and returns the flows that cannot be judged.
  func observe() -> [Survivor] {
    guard replay.step.phase != .teardown else { return [] }
    if replay.hasMockRouter { followMockRouters() }
    dangling += replay.effects.dangling
    guard replay.step.isSettled else { return [] }
    defer { (newestFlow, departures, dangling) = (nil, [], []) }
    let unheld: [LifecycleState] = dangling.filter(mayStillNeedCoordinator).map { replay[$0.coordinator] }
    return unheld.map { Survivor($0, since: replay.number, because: .screenMayRemain) }
      + departures.filter(isInUseOnlyByAnotherMock).map {
        Survivor($0.flow, since: replay.number, because: .secondMockRouter)
      }
  }

  private func followMockRouters() {
    if let made = replay.effects.tracked.last { newestFlow = replay[made] }
    for screen in replay.arrived where screen.whereabouts.isInMockRouter && screen.object.router == nil {
      flowsByScreen[screen] = newestFlow
    }
    for screen in replay.left where screen.whereabouts.exit?.wasDropped == false {
      guard let mock = screen.whereabouts.root?.router, let flow = flowsByScreen.removeValue(forKey: screen) else {
        continue
      }
      departures.append((flow, mock))
    }
  }

  /// A child that its parent has held and let go of has ended, whatever a mock still lists.
  private func mayStillNeedCoordinator(_ pointer: (screen: ReplayedObject, coordinator: ReplayedObject)) -> Bool {
    let flow: LifecycleState = replay[pointer.coordinator]
    let hasLiveMaker: Bool = flow.object.involvements[.madeBy]?.contains(where: \.isAlive) == true
    return replay[pointer.screen].isInHierarchy && flow.parentage.lastParent == nil && hasLiveMaker
  }

  /// A flow that is presented with a router of its own lists its first screen there for ever.
  private func isInUseOnlyByAnotherMock(_ departure: (flow: LifecycleState, mock: ReplayedObject)) -> Bool {
    guard departure.flow.isActive, departure.flow.parent != nil else { return false }
    let screens: [LifecycleState] = replay.hierarchy.filter { $0.owner === departure.flow }
    return !screens.isEmpty
      && screens.allSatisfy { $0.whereabouts.isInMockRouter && $0.whereabouts.root?.router !== departure.mock }
  }
}
