/// Finds the coordinators whose having finished rests on a guess, which must not fail a build.
final class GuessTracker {
  private let replay: Replay
  /// The coordinators that finished since the last settled state, and in the stretch of steps before that.
  private var justFinished: [LifecycleState] = []
  private var finishedBefore: [LifecycleState] = []
  private var guessedScreen: LifecycleState?
  private var doubted: Set<LifecycleState> = []

  init(replay: Replay) {
    self.replay = replay
  }

  /// With no call stack, a screen that has no link may be the next screen of a flow that seems to have just finished.
  func observe() {
    guard replay.lacksCallStacks else { return }
    justFinished += replay.departed.filter(\.object.isCoordinator)
    guessedScreen = replay.arrived.first { $0.ownership.decision?.isGuess == true } ?? guessedScreen
    guard replay.step.isSettled else { return }
    if let screen = guessedScreen, screen.ownership.decision?.isGuess == true, !screen.ownerIsNew {
      doubted.formUnion((justFinished + finishedBefore).filter(\.isFinished))
    }
    finishedBefore = justFinished
    justFinished = []
    guessedScreen = nil
  }

  /// Whether only timing says that a coordinator had a screen, or another screen may be that coordinator's next.
  func isOwnerGuessed(of state: LifecycleState) -> Bool {
    guard state.object.isCoordinator, state.use.wasEverActive else { return false }
    return !state.use.wasSurelyInUse || doubted.contains(state)
  }
}

extension LifecycleState {
  fileprivate var ownerIsNew: Bool { ownership.decision?.rule == .newCoordinator }
}
