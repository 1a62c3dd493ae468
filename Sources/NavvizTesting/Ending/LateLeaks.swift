import Foundation
import NavvizAnalysis
import NavvizRecorder
import NavvizTrace

/// The leaks that outlived a test and have not had their grace period, as one that showed only after teardown has not.
struct LateLeaks: Sendable {
  /// The number of those that are being watched while later tests run. Nil until the first is.
  private static let backgroundCount: Locked<Int?> = Locked(nil)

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
    DispatchQueue.global().async { poll(until: Date() + Recorder.shared.configuration.grace) }
  }

  /// The main queue may no longer run once the process has begun to exit, so this does not use it.
  private func poll(until deadline: Date) {
    guard Date() >= deadline || !watch.isAnyAlive else {
      return DispatchQueue.global().asyncAfter(deadline: .now() + 0.1) { poll(until: deadline) }
    }
    watch.finish()
    Self.backgroundCount.withLock { $0? -= 1 }
  }

  static func waitForAll() {
    let deadline = Date() + Recorder.shared.configuration.grace + 5
    while backgroundCount.withLock({ $0 ?? 0 }) != 0, Date() < deadline {
      // A request may need the main thread to end.
      if !RunLoop.current.run(mode: .default, before: Date() + 0.005) { Thread.sleep(forTimeInterval: 0.005) }
    }
  }
}
