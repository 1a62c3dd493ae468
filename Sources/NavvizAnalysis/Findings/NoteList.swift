import NavvizJudge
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

  mutating func addReleasedLate(_ states: [LifecycleState]) {
    let longestStays: [String: Int] = Dictionary(
      states.compactMap { state in state.object.overdueMilliseconds.map { (state.object.displayName, $0) } },
      uniquingKeysWith: max)
    for state in states {
      let name: String = state.object.displayName
      if let milliseconds = longestStays[name] {
        let stay: String = "\(milliseconds / 1_000).\(milliseconds % 1_000 / 100) s"
        add(
          .releasedLate, step: state.milestones.freedStep,
          "\(name) stayed for \(stay) after its screens had left, but was then freed by itself.")
      } else if state.object.isCoordinator, state.use.wasEverActive {
        add(.releasedLate, step: state.milestones.freedStep, "\(name) was released late, but it was freed by itself.")
      }
    }
  }

  /// Adds a note for each survivor that could not be judged, unless a flow above it has the same note.
  mutating func add(_ survivors: [Survivor], leaked: Set<ObjectID>) {
    let statuses: [LifecycleState: Status] = Dictionary(uniqueKeysWithValues: survivors.map { ($0.state, $0.status) })
    for survivor in survivors where !leaked.contains(survivor.object.id) {
      let name: String = survivor.object.displayName
      if survivor.status == .expected(.invalidTimer) {
        add(
          .invalidTimer, step: survivor.exit?.step, "\(name) outlived its screen, but \(Exemption.invalidTimer.reason)."
        )
      }
      guard case .unknown(let doubt) = survivor.status else { continue }
      let isPartOfFlow: Bool = survivor.flowsHolding.contains { statuses[$0] == survivor.status }
      // A crash has a note of its own.
      let isCutShort: Bool = test.outcome == .crashed && (doubt == .neverJudged || doubt == .neverSettled)
      guard !isPartOfFlow, !isCutShort else { continue }
      let fact: String =
        doubt == .screenMayRemain
        ? "was freed before a screen that may point to it"
        : survivor.hold.map { "is still held by \($0.hops[0])" } ?? "was not freed with its screens"
      let kind: Note.Kind = doubt == .unreadTestCase && !test.readsHeap ? .noHeap : doubt.noteKind
      add(
        kind, step: survivor.exit?.step ?? survivor.since, isUndecided: kind == .limit,
        "\(name) \(fact), but \(doubt.reason). \(doubt.advice)")
    }
  }

  /// Adds the notes on the given coordinators that no test exercised.
  mutating func addNeverShown(_ coordinators: [LifecycleState], replay: Replay) {
    let advice: String =
      replay.hasMockRouter
      ? "A mock router is read when navigation settles, so await settle() before closing that screen."
      : "A mock router is the usual cause: see the manual's page \"SwiftUI routers and mock routers\". If it did show one, say which with "
        + "Navviz.assign(screen:to:)."
    let saysNoWindow: Bool = notes.contains { $0.kind == .noWindow }
    for state in coordinators where !state.wasShown && !state.object.isReusable {
      if saysNoWindow, state.use.wasEverActive { continue }
      let type: String = state.object.uniqueTypeName
      guard !notes.contains(where: { $0.unshownType == type }) else { continue }
      let message: String =
        "\(state.object.displayName) never showed a screen, so no exit from it was checked. \(advice)"
      notes.append(
        Note(
          kind: .neverShown, test: test.name, step: state.milestones.trackedStep, message: message, unshownType: type))
    }
  }

  /// Adds a note for each flow that went with the test's local variables before `--back-out` left its screens.
  mutating func addFlowsGoneBeforeBackOut(_ replay: Replay) {
    let lastActionOfBody: Int = test.steps.lastIndex { $0.phase == .body && $0.isAction }.map { $0 + 1 } ?? 0
    for screen in replay.states {
      guard let exit = screen.whereabouts.exit, test.steps[exit.step - 1].phase == .backOut, !exit.wasDropped,
        let flow = screen.ownership.formerOwner, let freedStep = flow.milestones.freedStep
      else { continue }
      let wasMadeByTest: Bool = flow.parentage.lastParent == nil && flow.object.involvements[.madeBy] == nil
      let wentWithBody: Bool = freedStep > lastActionOfBody && test.steps[freedStep - 1].phase == .body
      guard wasMadeByTest, wentWithBody else { continue }
      add(
        .noBackOut, step: freedStep,
        "\(flow.object.displayName) went with the test's local variables before --back-out left its screens, so its "
          + "clean-up was not checked. Have a parent or the test case hold it.")
    }
  }

  /// Adds the notes on what the recorder could not do.
  mutating func addGaps(_ replay: Replay) {
    for message in test.notes { add(.recorder, message) }
    for object in replay.graph.objects where object.hitLimit && test.readsHeap {
      add(.limit, "\(object.type) holds more than the heap walk reads, so a leak through it could be missed.")
    }
    // A test whose coordinators are all stated needs no discovery.
    let coordinators: [ReplayedObject] = replay.graph.objects.filter(\.isCoordinator)
    let isStated: Bool = !coordinators.isEmpty && coordinators.allSatisfy { $0.discoveryReason == nil }
    for gap in test.gaps where gap != .failed(.discovery) || !isStated {
      add(gap.note.kind, isUndecided: gap.note.isUndecided, gap.note.message)
    }
    if test.outcome == .crashed {
      add(.crashed, step: test.steps.count, "The process died before the end of this test was recorded.")
    }
    let ends: [Step] = test.steps.filter { $0.action == .end }
    guard !ends.isEmpty, !ends.contains(where: \.isSettled) else { return }
    let hasSurvivors: Bool = replay.states.contains { $0.isSubject && $0.object.isAlive && !$0.object.isInherited }
    add(
      .timeout, step: test.steps.count, isUndecided: hasSurvivors,
      "Navigation had not settled when the test ended, so what outlived it was not judged. Look for a transition that never "
        + "ends, or for work that blocks the main thread.")
  }
}

extension TestRecord.Gap {
  fileprivate var note: (kind: Note.Kind, isUndecided: Bool, message: String) {
    switch self {
    case .failed(let mechanism):
      (
        mechanism.noteKind, mechanism.hidesLeaks,
        "navviz could not \(mechanism.ability) here, so \(mechanism.loss). \(mechanism.nextStep)"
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
    case .unreadRouter:
      (
        .unseenEnd, false,
        "A router that was made off the main thread is read only when a driver settles, so a screen may have been missed. "
          + "Make it on the main thread, or drive it with NavigationDriver(root:)."
      )
    case .lostJournal:
      (
        .lostJournal, true,
        "The tests could not write all of their journal. Free some space, or set TMPDIR to another folder."
      )
    }
  }
}

extension Doubt {
  fileprivate var noteKind: Note.Kind {
    switch self {
    case .neverSettled: .unsettled
    case .outsideWindow: .noWindow
    case .uncalledCompletion: .uncalledCompletion
    case .screenMayRemain, .secondMockRouter, .cleanUpInView: .unseenEnd
    case .guessedOwner, .unclaimedScreen, .undatedModel: .guess
    case .noScreenOfItsOwn: .noScreen
    case .wentWithOwner, .unlikeKnownLeak, .neverJudged: .cutShort
    case .heldByTestDouble: .heldByTest
    case .heldBySystem: .heldBySystem
    case .unreadTestCase, .failedSelfTest: .limit
    }
  }
}
