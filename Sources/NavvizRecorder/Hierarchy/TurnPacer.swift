import Foundation

/// Decides how long a turn of the main queue waits on UIKit.
///
/// UIKit delivers callbacks with a later frame, not through the main queue, so a turn waits 10 ms after any change to
/// the hierarchy. Once the hierarchy has been still for two frames no callback is due, and a turn does not wait.
final class TurnPacer: @unchecked Sendable {
  static let shared = TurnPacer()

  private static let slowTurn: TimeInterval = 0.01
  private static let twoFrames: TimeInterval = 0.034
  /// A running animation reports nothing, and its callers poll. This keeps them from spinning.
  private static let fastTurnLimit: Int = 16

  // These are used only on the main thread.
  private var allowsFastTurns: Bool = false
  private var callbacksDueUntil = Date()
  private var fastTurnCount: Int = 0

  /// Called once changes are being observed. Until then any turn may follow a change, and so every turn waits.
  func enableFastTurns() {
    DispatchQueue.main.async { [self] in
      allowsFastTurns = true
      callbacksDueUntil = Date() + Self.twoFrames
    }
  }

  @MainActor
  func recordActivity(at now: Date = Date()) { callbacksDueUntil = now + Self.twoFrames }

  /// Runs `work` on the main thread, after a fast or a slow turn.
  func schedule(_ work: @escaping @Sendable () -> Void) {
    DispatchQueue.main.async { [self] in
      guard !takeFastTurn(at: Date()) else { return work() }
      DispatchQueue.main.asyncAfter(deadline: .now() + Self.slowTurn, execute: work)
    }
  }

  /// Says whether this turn can do without waiting, and counts it if so.
  func takeFastTurn(at now: Date) -> Bool {
    let isFast: Bool = allowsFastTurns && now > callbacksDueUntil && fastTurnCount < Self.fastTurnLimit
    fastTurnCount = isFast ? fastTurnCount + 1 : 0
    return isFast
  }
}
