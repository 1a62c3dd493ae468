import Foundation
import NavvizRecorder
import NavvizTrace
import XCTest

/// What happens between the end of a test's body and its verdict, under either framework.
@MainActor
enum TestEnding {
  private static let drainLimit: TimeInterval = 5

  /// Lets running transitions end, judges the live app, backs out if asked to, and marks all that follows as teardown.
  static func endBody(of timeline: Timeline, waiter: ReleaseWaiter) async {
    timeline.recordBodyEnd()
    timeline.readState()
    await drain([timeline])
    await waiter.judge(timeline)
    if timeline.backsOut, !timeline.isInTeardown { await BackOut(timeline: timeline, waiter: waiter).run() }
    timeline.enter(.teardown)
  }

  /// Records what is still alive after teardown, and returns the leaks that may yet go by themselves.
  static func recordEnd(of timelines: [Timeline]) async -> [LateLeaks] {
    await drain(timelines)
    for timeline in timelines { timeline.enter(.teardown) }
    await TestWindows.release(in: timelines)
    return timelines.compactMap { timeline in
      timeline.recordEnd(baseTestCase: XCTestCase.self)
      return LateLeaks(in: timeline)
    }
  }

  /// Waits until navigation has settled.
  static func drain(_ timelines: [Timeline]) async {
    let deadline = Date() + drainLimit
    var turnCount: Int = 0
    while timelines.contains(where: \.isDirty), turnCount < minimumSettlingTurns || Date() < deadline {
      await nextTurn()
      turnCount += 1
    }
  }

  /// Runs main-actor work from synchronous code, and gives up after a time so that recording cannot hang a run.
  nonisolated static func wait(for work: @escaping @MainActor @Sendable () async -> Void) {
    let done = DispatchSemaphore(value: 0)
    let started = DispatchSemaphore(value: 0)
    Task { @MainActor in
      started.signal()
      await work()
      done.signal()
    }
    func wait(for signal: DispatchSemaphore, seconds: TimeInterval) -> Bool {
      guard Thread.isMainThread else { return signal.wait(timeout: .now() + seconds) == .success }
      let deadline = Date() + seconds
      while signal.wait(timeout: .now()) != .success {
        guard Date() < deadline else { return false }
        _ = RunLoop.current.run(mode: .default, before: Date() + 0.001)
      }
      return true
    }
    if wait(for: started, seconds: 5) { _ = wait(for: done, seconds: 120 + 10 * Recorder.shared.configuration.grace) }
  }
}

/// The turns that navigation gets in any case, since other tests can keep the main thread for a whole time limit.
let minimumSettlingTurns: Int = 200

/// Lets everything that is queued on the main thread run.
@MainActor
func nextTurn() async {
  await withCheckedContinuation { continuation in UIKitObserver.afterTurn { continuation.resume() } }
}
