extension TestRecord {
  /// Something that kept the recorder from seeing all that a verdict needs.
  package enum Gap: Hashable, Sendable {
    /// A mechanism does not work in the test's process, and was switched off.
    case failed(Mechanism)
    /// The explorer could not repeat a way that it had found.
    case replayError
    /// `--back-out` did nothing, since nothing told when the test ended.
    case skippedBackOut
    /// `--back-out` stopped at a screen that it could not leave.
    case unfinishedBackOut
    /// The run under `--back-out` ended before the test did, so the steps are from a run without.
    case lostBackOut
    /// A router that was made off the main thread was not read while it may have had a screen.
    case unreadRouter
    /// The test's process could not write all of its journal.
    case lostJournal

    package static let all: [Gap] =
      Mechanism.allCases.map(Gap.failed)
      + [.replayError, .skippedBackOut, .unfinishedBackOut, .lostBackOut, .unreadRouter, .lostJournal]

    package init?(wireName: String) {
      guard let gap = Self.all.first(where: { $0.wireName == wireName }) else { return nil }
      self = gap
    }

    package var wireName: String {
      switch self {
      case .failed(.memory): "unreadableMemory"
      case .failed(let mechanism): "no" + mechanism.rawValue.prefix(1).uppercased() + mechanism.rawValue.dropFirst()
      case .replayError: "replayError"
      case .skippedBackOut: "skippedBackOut"
      case .unfinishedBackOut: "unfinishedBackOut"
      case .lostBackOut: "lostBackOut"
      case .unreadRouter: "unreadRouter"
      case .lostJournal: "lostJournal"
      }
    }
  }
}
