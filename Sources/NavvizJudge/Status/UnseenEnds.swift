import NavvizTrace

/// Finds the flows that may have ended, or gone too soon, where the recording cannot show that.
final class UnseenEnds {
  private let replay: Replay
  private var newestFlow: LifecycleState?
  /// For a screen in a mock router, the flow that was made just before it came.
  private var flowsByScreen: [LifecycleState: LifecycleState] = [:]
  private var departures: [(flow: LifecycleState, mock: ReplayedObject)] = []
  private var dangling: [(screen: ReplayedObject, coordinator: ReplayedObject)] = []
  /// The freed coordinators to which no weak reference was read, and none can be any more.
  private var zeroed: [ReplayedObject] = []

  init(replay: Replay) {
    self.replay = replay
  }

  /// Takes in the replay's last step, and returns the flows that cannot be judged.
  func observe() -> [Survivor] {
    guard replay.step.phase != .teardown else { return [] }
    if replay.hasMockRouter { followMockRouters() }
    dangling += replay.effects.dangling
    zeroed += replay.effects.zeroed.filter { !wasPointedToByScreen($0) }
    guard replay.step.isSettled else { return [] }
    defer { (newestFlow, departures, dangling, zeroed) = (nil, [], [], []) }
    let outlived: [ReplayedObject] =
      dangling.filter { replay[$0.screen].isInHierarchy }.map(\.coordinator) + zeroed.filter(isOutlivedByOwnScreen)
    let unheld: [LifecycleState] = outlived.map { replay[$0] }.filter(mayHaveGoneTooSoon)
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

  /// A reference that was read in time lets `EarlyReleaseRule` decide.
  private func wasPointedToByScreen(_ coordinator: ReplayedObject) -> Bool {
    replay.effects.removedEdges.contains { $0.target === coordinator && $0.source.role == .screen }
  }

  private func isOutlivedByOwnScreen(_ coordinator: ReplayedObject) -> Bool {
    replay.hierarchy.contains { $0.ownership.formerOwner?.object === coordinator }
  }

  private func mayHaveGoneTooSoon(_ flow: LifecycleState) -> Bool {
    // A child that its parent has held and let go of has ended, whatever a mock still lists.
    guard flow.parentage.lastParent == nil else { return false }
    if let makers: [ReplayedObject] = flow.object.involvements[.madeBy] { return makers.contains(where: \.isAlive) }
    // A flow that the test made may be a local variable, which rightly goes when the test ends.
    return replay.runsOnAfterStep
  }

  /// A flow that is presented with a router of its own lists its first screen there for ever.
  private func isInUseOnlyByAnotherMock(_ departure: (flow: LifecycleState, mock: ReplayedObject)) -> Bool {
    guard departure.flow.isActive, departure.flow.parent != nil else { return false }
    let screens: [LifecycleState] = replay.hierarchy.filter { $0.owner === departure.flow }
    return !screens.isEmpty
      && screens.allSatisfy { $0.whereabouts.isInMockRouter && $0.whereabouts.root?.router !== departure.mock }
  }
}
