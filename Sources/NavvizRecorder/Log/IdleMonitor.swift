import NavvizTrace

/// The test that an `IdleMonitor` watches.
protocol IdleMonitorDelegate: AnyObject {
  var isOpen: Bool { get }
  /// Whether a transition is running, or callbacks are due.
  @MainActor var hasPendingCallbacks: Bool { get }

  func recordFrees()
  /// Reads the routers' state, and says whether that has left no callbacks to wait for.
  func prepareToSettle(wasAwaited: Bool) -> Bool
  func settle(wasAwaited: Bool)
}

/// Has a test's state recorded once navigation has settled, whether or not the test calls `settle()`.
///
/// It is used only with the recorder's lock held.
final class IdleMonitor: @unchecked Sendable {
  /// How far a test is with building its app.
  ///
  /// An async `setUp` or a suite's `init` is followed by a hop between threads, during which any number of turns may
  /// pass. So that a trace does not depend on that number, an app that is being built settles at once or not at all.
  private enum Launch {
    /// There is nothing to settle.
    case noScreenYet
    /// Something was shown after the newest coordinator was made. No verdict depends on waiting longer.
    case shown
    /// The newest coordinator may be about to show its screen.
    case awaitingScreen
    /// Something has left the hierarchy or was freed.
    case over
  }

  private static let quietTurnsNeeded: Int = 3

  /// Whether something has happened since navigation last settled.
  private(set) var isDirty: Bool = false

  weak var delegate: (any IdleMonitorDelegate)?
  private weak var recorder: Recorder?
  private var launch: Launch = .noScreenYet
  private var eventCount: Int = 0
  private var quietTurns: Int = 0
  private var isCountingTurns: Bool = false
  /// How many calls of `settle()` are waiting. They record the settled state themselves.
  private var waiterCount: Int = 0

  init(recorder: Recorder?) {
    self.recorder = recorder
  }

  private var isSettlingDue: Bool { delegate?.isOpen == true && isDirty && waiterCount == 0 }

  @MainActor private var hasPendingCallbacks: Bool { delegate?.hasPendingCallbacks == true }

  // MARK: What happened

  func recordNewCoordinator() { if launch == .shown { launch = .awaitingScreen } }
  /// A router always has a screen, though that is seen only once navigation settles.
  func recordNewRouter() { if launch != .over { launch = .shown } }
  func recordFreedCoordinator() { if launch != .noScreenYet { launch = .over } }

  func record(_ update: HierarchyUpdate) {
    guard launch != .over else { return }
    for movement in update.movements {
      switch movement {
      case .arrival(let role):
        if launch == .awaitingScreen || launch == .noScreenYet && role == .screen { launch = .shown }
      case .departure: launch = .over
      }
    }
  }

  /// Says that something is going on, and sees to it that the state is recorded once that is over.
  func markDirty() {
    isDirty = true
    quietTurns = 0
    eventCount += 1
    guard isSettlingDue else { return }
    if launch == .shown { settleAfterFirstTurn() }
    guard !isCountingTurns else { return }
    isCountingTurns = true
    countNextTurn()
  }

  // MARK: Settling

  func beginWaiting() { waiterCount += 1 }

  @MainActor
  func endWaiting() {
    waiterCount -= 1
    if hasPendingCallbacks { markDirty() } else { settle(wasAwaited: true) }
  }

  /// This turn follows the callbacks that are queued by now, and comes before whatever the test does next.
  private func settleAfterFirstTurn() {
    afterTurn { [self, eventsBefore = eventCount] in
      guard isSettlingDue, eventCount == eventsBefore else { return }
      delegate?.recordFrees()
      MainThread.ifCurrent { if launch == .shown, !hasPendingCallbacks { settle(wasAwaited: false) } }
    }
  }

  private func countNextTurn() {
    afterTurn { [self] in
      if isSettlingDue {
        MainThread.ifCurrent { quietTurns = hasPendingCallbacks ? 0 : quietTurns + 1 }
        guard quietTurns >= Self.quietTurnsNeeded else { return countNextTurn() }
        if launch == .noScreenYet { isDirty = false } else { settle(wasAwaited: false) }
      }
      isCountingTurns = false
    }
  }

  private func settle(wasAwaited: Bool) {
    guard let delegate else { return }
    guard delegate.prepareToSettle(wasAwaited: wasAwaited) else { return markDirty() }
    isDirty = false
    delegate.settle(wasAwaited: wasAwaited)
  }

  /// Runs `work` after a turn, with the recorder's lock held.
  private func afterTurn(_ work: @escaping () -> Void) {
    guard let recorder else { return }
    nonisolated(unsafe) let guardedWork = { [delegate] in withExtendedLifetime(delegate, work) }
    recorder.clock.afterTurn { recorder.withSession { _ in guardedWork() } }
  }
}
