import Foundation
import NavvizAnalysis
import NavvizRecorder
import NavvizTrace

/// The leaks that outlived a test and have not had their grace period, as one that showed only after teardown has not.
struct LateLeaks: Sendable {
  /// The number of those that are being watched while later tests run. Nil until the first is.
  private static let backgroundCount: Locked<Int?> = Locked(nil)

  /// Set once the tests are over. The main queue may then no longer run.
  private static let isProcessEnding: Locked<Bool> = Locked(false)
  private static let pause: TimeInterval = 0.1

  private let watch: LateWatch

  init?(in timeline: Timeline) {
    guard timeline.mayHaveLeaksToWatch, let verdict = try? Verdict(timeline.snapshot) else { return nil }
    let objects: [ObjectID] = verdict.leaks.filter(\.mayBeReleasedLater).map(\.object)
    guard !objects.isEmpty else { return nil }
    watch = timeline.watch(Set(objects))
  }

  /// Waits until they have gone or their time is over, and records which.
  @MainActor
  func wait(_ grace: TimeInterval = Recorder.shared.configuration.grace) async {
    var period = GracePeriod(length: grace)
    await period.wait { watch.isAnyAlive }
    watch.finish()
  }

  /// Waits while later tests run. The process is held up only before it exits.
  func waitInBackground() {
    Self.backgroundCount.withLock { count in
      if count == nil { atexit { LateLeaks.waitForAll() } }
      count = (count ?? 0) + 1
    }
    DispatchQueue.global().async { poll(remaining: Recorder.shared.configuration.grace) }
  }

  /// A request may need the main thread to end, so a pause counts only if that thread was free in it.
  private func poll(remaining: TimeInterval) {
    guard remaining <= 0 || !watch.isAnyAlive else {
      let wasMainThreadFree: Locked<Bool> = Locked(false)
      DispatchQueue.main.async { wasMainThreadFree.withLock { $0 = true } }
      return DispatchQueue.global().asyncAfter(deadline: .now() + Self.pause) {
        let counts: Bool = wasMainThreadFree.withLock { $0 } || Self.isProcessEnding.withLock { $0 }
        poll(remaining: counts ? remaining - Self.pause : remaining)
      }
    }
    watch.finish()
    Self.backgroundCount.withLock { $0? -= 1 }
  }

  static func waitForAll() {
    isProcessEnding.withLock { $0 = true }
    let deadline = Date() + Recorder.shared.configuration.grace + 5
    while backgroundCount.withLock({ $0 ?? 0 }) != 0, Date() < deadline {
      // A request may need the main thread to end.
      if !RunLoop.current.run(mode: .default, before: Date() + 0.005) { Thread.sleep(forTimeInterval: 0.005) }
    }
  }
}
