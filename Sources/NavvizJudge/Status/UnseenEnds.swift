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
    for coordinator in replay.effects.zeroed {
      dangling += unreadScreens(of: replay[coordinator]).map { ($0.object, coordinator) }
    }
    guard replay.step.isSettled else { return [] }
    defer { (newestFlow, departures, dangling) = (nil, [], []) }
    let outlived: [LifecycleState] = dangling.filter { replay[$0.screen].isInHierarchy }.map { replay[$0.coordinator] }
    let unheld: [LifecycleState] = outlived.filter(mayHaveGoneTooSoon)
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

  /// The screens of a flow that has just been freed, or none if a screen's pointer to the flow was read in time, since
  /// `EarlyReleaseRule` then decides.
  private func unreadScreens(of flow: LifecycleState) -> [LifecycleState] {
    let wasRead: Bool = replay.effects.removedEdges.contains { edge in
      edge.target === flow.object && edge.source.role == .screen && replay[edge.source].isOrWasOwned(by: flow)
    }
    return wasRead ? [] : replay.hierarchy.filter { $0.isOrWasOwned(by: flow) }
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
