import Foundation

/// The time that an overdue object gets to go by itself, since a request may still be running.
///
/// Only time in which the main thread is free counts. So a search, another test or a debugger cannot use it up.
struct GracePeriod: Sendable {
  private static let firstPause: TimeInterval = 0.002
  private static let longestPause: TimeInterval = 0.05

  let length: TimeInterval
  private(set) var elapsed: TimeInterval = 0

  var isOver: Bool { elapsed >= length }

  /// Waits while a condition holds, until the period is over or has run for `limit`.
  @MainActor
  mutating func wait(upTo limit: TimeInterval = .infinity, while condition: () -> Bool) async {
    while elapsed < min(length, limit), condition() {
      let pause: TimeInterval = min(max(Self.firstPause, elapsed / 4), Self.longestPause, length - elapsed)
      let start = Date()
      await withCheckedContinuation { done in DispatchQueue.main.asyncAfter(deadline: .now() + pause) { done.resume() }
      }
      elapsed += min(Date().timeIntervalSince(start), pause + Self.longestPause)
    }
  }
}
