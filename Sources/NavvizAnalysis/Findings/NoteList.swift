import NavvizTrace

/// The notes of one test, each said once.
struct NoteList {
  let test: TestRecord
  private(set) var notes: [Note] = []

  init(test: TestRecord) {
    self.test = test
  }

  mutating func add(_ kind: Note.Kind, step: Int? = nil, isUndecided: Bool = false, _ message: String) {
    guard !notes.contains(where: { $0.message == message }) else { return }
    notes.append(Note(kind: kind, test: test.name, step: step, message: message, isUndecided: isUndecided))
  }

  /// Adds the notes on coordinators that finished, or never started, and are no leak.
  mutating func add(_ exits: ExitObserver, leaks: [Leak], hasMockRouter: Bool) {
    let leaked = Set(leaks.map(\.object))
    for state in exits.releasedLate {
      add(
        .releasedLate, step: state.milestones.freedStep,
        "\(state.object.displayName) was released late, but it was freed by itself.")
    }
    for state in exits.neverSearched where test.callStacks != nil && test.readsHeap && !state.isKeptOnPurpose {
      guard !state.object.wasSearchedFor, !leaked.contains(state.object.id) else { continue }
      add(
        .limit, step: state.use.exit?.step, isUndecided: true,
        "\(state.object.displayName) finished and stayed alive, but was not searched for, since a screen that is linked to it "
          + "stayed. State that screen's owner with Navviz.assign(screen:to:) to get a verdict.")
    }
    for state in exits.neverSettled where test.outcome != .crashed {
      add(
        .unsettled, step: state.use.exit?.step,
        "\(state.object.displayName) finished, but the test ended before navigation settled. Await settle() to get a verdict."
      )
    }
    let advice: String =
      hasMockRouter
      ? "A mock router is read when navigation settles, so await settle() before closing that screen."
      : "A mock router is the usual cause: see the manual's page \"Mock routers\". If it did show one, say which with "
        + "Navviz.assign(screen:to:)."
    let saysNoWindow: Bool = notes.contains { $0.kind == .noWindow }
    for state in exits.neverShown where !leaked.contains(state.object.id) && !(saysNoWindow && state.use.wasEverActive)
    {
      let type: String = state.object.uniqueTypeName
      guard !notes.contains(where: { $0.unshownType == type }) else { continue }
      let message: String =
        "\(state.object.displayName) never showed a screen, so no exit from it was checked. \(advice)"
      notes.append(
        Note(
          kind: .neverShown, test: test.name, step: state.milestones.trackedStep, message: message, unshownType: type))
    }
  }

  /// Adds the notes on what the recorder could not do.
  mutating func addGaps(_ replay: Replay) {
    for message in test.notes { add(.recorder, message) }
    for object in replay.graph.objects where object.hitLimit && test.readsHeap {
      add(.limit, "\(object.type) holds more than the heap walk reads, so a leak through it could be missed.")
    }
    for gap in test.gaps { add(gap.note.kind, isUndecided: gap.note.isUndecided, gap.note.message) }
    if test.outcome == .crashed {
      add(.crashed, step: test.steps.count, "The process died before the end of this test was recorded.")
    }
  }

  /// Adds the note of a test whose end was not judged.
  mutating func addTimeout(hasSurvivors: Bool) {
    add(
      .timeout, step: test.steps.count, isUndecided: hasSurvivors,
      "Navigation had not settled when the test ended, so what outlived it was not judged. Look for a transition that never "
        + "ends, or for work that blocks the main thread.")
  }
}

extension TestRecord.Gap {
  fileprivate var note: (kind: Note.Kind, isUndecided: Bool, message: String) {
    switch self {
    case .unreadableMemory:
      (
        .unreadable, true,
        "The system refused to let navviz read the app's memory, so no holder was seen. Run the tests outside the sandbox, "
          + "or record with --no-heap."
      )
    case .replayError:
      (
        .replayError, true,
        "The explorer could not repeat a way that it had found, so it left states out. The app must behave the same each "
          + "time that it is built."
      )
    case .skippedBackOut:
      (.noBackOut, false, "--back-out did nothing here: a Swift Testing test needs the .navviz trait for it.")
    case .unfinishedBackOut:
      (
        .noBackOut, false,
        "--back-out could not leave every screen, so some exits were not checked. Leave them in the test."
      )
    case .lostBackOut:
      (
        .noBackOut, true,
        "The run under --back-out ended before this test did, so its exits were not checked. Mend what ended that run."
      )
    case .lostJournal:
      (
        .lostJournal, true,
        "The tests could not write all of their journal. Free some space, or set TMPDIR to another folder."
      )
    }
  }
}
