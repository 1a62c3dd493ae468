import Foundation

/// Shares out the time that a run may spend on orphans which look like a leak that it has found already.
///
/// Such an orphan may yet be removed a moment later, and only a wait can tell. The waits of a run take at most one
/// grace period and a quarter of its time, and waits that overlap are counted once.
struct BriefWaits {
  private static let shareOfRun: Double = 0.25

  private let grace: TimeInterval
  private let start: Date
  private var spent: TimeInterval = 0
  private var waiterCount: Int = 0
  private var waitingSince: Date

  init(grace: TimeInterval, now: Date = Date()) {
    self.grace = grace
    start = now
    waitingSince = now
  }

  /// Begins a wait if the run can afford it. If so, call `end` afterwards.
  mutating func begin(now: Date = Date()) -> Bool {
    let otherWork: TimeInterval = now.timeIntervalSince(start) - spent
    guard waiterCount > 0 || spent < grace + Self.shareOfRun * otherWork else { return false }
    if waiterCount == 0 { waitingSince = now }
    waiterCount += 1
    return true
  }

  mutating func end(now: Date = Date()) {
    waiterCount -= 1
    if waiterCount == 0 { spent += now.timeIntervalSince(waitingSince) }
  }
}
