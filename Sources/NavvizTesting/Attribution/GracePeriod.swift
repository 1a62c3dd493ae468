import Foundation
import NavvizAnalysis
import NavvizRecorder
import NavvizTrace

/// The time that a test's survivors get to go by themselves, since a request may still be running.
///
/// Every test gets the whole period, so that no verdict depends on the tests before it.
struct GracePeriod: Sendable {
  /// The periods that are running while later tests do. Nil until the first of them has begun.
  private static let running: Locked<[GracePeriod]?> = Locked(nil)

  private let timeline: Timeline
  private let objects: [ObjectID]
  /// The other leaks. A later test may free them, as by overwriting a static, and that mends nothing.
  private let firmlyHeld: Set<ObjectID>
  private let end: Date

  /// Fails if every leak has a holder that will not let go: a cycle or a global.
  init?(for verdict: Verdict, in timeline: Timeline) {
    firmlyHeld = verdict.firmlyHeld
    objects = verdict.leaks.filter(\.mayBeReleasedLater).map(\.object)
    guard !objects.isEmpty else { return nil }
    self.timeline = timeline
    end = Date() + Recorder.shared.configuration.grace
  }

  private var isOver: Bool { Date() >= end || !objects.contains(where: timeline.isAlive) }

  /// Waits until the period is over, and records what has gone.
  @MainActor
  func wait() async {
    await sleep { !isOver }
    recordFrees()
  }

  private func recordFrees() { timeline.recordLateFrees(except: firmlyHeld) }

  /// Lets the period run while later tests do. The process waits for it only before it exits.
  func runInBackground() {
    Self.running.withLock { periods in
      if periods == nil { atexit { GracePeriod.waitForAll() } }
      periods = (periods ?? []) + [self]
    }
    DispatchQueue.global().asyncAfter(deadline: .now() + max(0, end.timeIntervalSinceNow)) {
      for period in Self.take(where: { $0.timeline === timeline }) { period.recordFrees() }
    }
  }

  private static func take(where predicate: (GracePeriod) -> Bool) -> [GracePeriod] {
    running.withLock { periods in
      defer { periods?.removeAll(where: predicate) }
      return periods?.filter(predicate) ?? []
    }
  }

  private static func waitForAll() {
    guard running.withLock({ $0?.contains { !$0.isOver } }) == true else { return recordAll() }
    TestEnding.wait { await sleep { running.withLock { $0?.contains { !$0.isOver } } == true } }
    recordAll()
  }

  private static func recordAll() { for period in take(where: { _ in true }) { period.recordFrees() } }
}

@MainActor
func sleep(while condition: () -> Bool) async {
  while condition() {
    // A cancelled test cannot sleep, and then waits no longer.
    guard (try? await Task.sleep(nanoseconds: 5_000_000)) != nil else { return }
  }
}
