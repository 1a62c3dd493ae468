/// Something worth knowing that is no finding.
package struct Note: Equatable, Sendable {
  package enum Kind: String, Sendable {
    case releasedLate = "released-late"
    case noWindow = "no-window"
    case neverShown = "never-shown"
    case invalidTimer = "invalid-timer"
    case unsettled, guess, limit, recorder, crashed, unreadable, timeout
    case noScreen = "no-screen"
    case cutShort = "cut-short"
    case heldByTest = "held-by-test"
    case uncalledCompletion = "uncalled-completion"
    case unseenEnd = "unseen-end"
    case noHook = "no-hook"
    case selfTest = "self-test"
    case heldBySystem = "held-by-system"
    case noHeap = "no-heap"
    case replayError = "replay-error"
    case noBackOut = "no-back-out"
    case lostJournal = "lost-journal"

    /// Whether a leak could be hidden behind such a note, so that its test is not clean.
    package var meansNotJudged: Bool {
      ![.releasedLate, .neverShown, .invalidTimer, .recorder].contains(self)
    }
  }

  package let kind: Kind
  package let test: String
  package let step: Int?
  package let message: String
  /// Whether navviz itself failed to decide on a suspect, as against the test not giving it the chance.
  package var isUndecided: Bool = false
  /// The type that never showed a screen. The note is of no use if another test has checked that type.
  var unshownType: String?
}
