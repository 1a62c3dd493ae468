import Foundation

/// The recorder's time, which passes in turns of the main queue, and for a running app in seconds.
package protocol RecorderClock: Sendable {
  /// Runs `work` on the main thread, after everything that is queued there now.
  func afterTurn(_ work: @escaping @Sendable () -> Void)
  /// Runs `work` on the main thread many times a second, with the seconds that the app has run, until it returns false.
  func tick(_ work: @escaping @Sendable (TimeInterval) -> Bool)
}

struct MainQueueClock: RecorderClock {
  func afterTurn(_ work: @escaping @Sendable () -> Void) { UIKitObserver.afterTurn(work) }
  func tick(_ work: @escaping @Sendable (TimeInterval) -> Bool) { Ticker(work: work).count() }
}

/// Counts on a thread of its own, so that time passes while the main thread is busy. It does not pass while a debugger
/// holds the process, or while navviz searches.
private final class Ticker: Sendable {
  private struct State {
    var time: TimeInterval = 0
    var isQueued: Bool = false
    var isWorking: Bool = false
    var isOver: Bool = false
  }

  private static let interval: TimeInterval = 0.025
  /// A pause that takes longer than this means that the process did not run.
  private static let longestInterval: TimeInterval = 0.1

  private let state: Locked<State> = Locked(State())
  private let work: @Sendable (TimeInterval) -> Bool

  init(work: @escaping @Sendable (TimeInterval) -> Bool) {
    self.work = work
  }

  func count() {
    let start: TimeInterval = ProcessInfo.processInfo.systemUptime
    DispatchQueue.global().asyncAfter(deadline: .now() + Self.interval) { [self] in
      let elapsed: TimeInterval = min(ProcessInfo.processInfo.systemUptime - start, Self.longestInterval)
      let before: State = state.withLock { state in
        defer { state.isQueued = true }
        if !state.isWorking { state.time += elapsed }
        return state
      }
      guard !before.isOver else { return }
      if !before.isQueued { DispatchQueue.main.async { self.run() } }
      count()
    }
  }

  private func run() {
    state.withLock { $0.isWorking = true }
    let goesOn: Bool = work(state.withLock(\.time))
    state.withLock { $0 = State(time: $0.time, isOver: !goesOn) }
  }
}
