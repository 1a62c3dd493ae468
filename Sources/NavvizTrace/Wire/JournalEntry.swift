import Foundation

/// The environment variables by which `navviz record` reaches the recorder.
package enum RecordingVariable: String, CaseIterable {
  /// The folder in which each process writes its journal.
  case journal = "NAVVIZ_JOURNAL"
  case noHeap = "NAVVIZ_NO_HEAP"
  case backOut = "NAVVIZ_BACK_OUT"
  case grace = "NAVVIZ_GRACE"
  /// Patterns that correct the rule for coordinators, separated by commas.
  case coordinators = "NAVVIZ_COORDINATORS"
  /// The runtime hooks to do without, separated by commas.
  case disabledHooks = "NAVVIZ_DISABLE_HOOKS"
  /// 1 or 0, to say whether the app is optimised.
  case optimised = "NAVVIZ_OPTIMISED"
  /// Has every mechanism tried at once.
  case doctor = "NAVVIZ_DOCTOR"
  /// The name of the timeline of an app that runs with no test framework in its process.
  case timelineName = "NAVVIZ_TIMELINE"
  /// The path of the library to load into an app that does not link the recorder.
  case library = "NAVVIZ_LIBRARY"

  /// The variable by which this platform loads a library into a process.
  #if os(Linux)
    package static let preloading: String = "LD_PRELOAD"
  #else
    package static let preloading: String = "DYLD_INSERT_LIBRARIES"
  #endif

  package var value: String? { getenv(rawValue).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 } }
  package var list: [String] { (value ?? "").split(separator: ",").map { $0.trimmingCharacters(in: .whitespaces) } }
}

/// One line of a journal, which a test process appends to as it runs.
package enum JournalEntry: Equatable, Sendable {
  case begin(name: String, readsHeap: Bool)
  case exploration(TestRecord.SearchRun)
  case step(Step)
  /// More changes of the last step, and whether it has settled.
  case amend(Step)
  case callStacks(TestRecord.CallStacks)
  /// The frames that a number stands for in the steps of every test of the process.
  case stack(Int, [StackFrame])
  case gap(TestRecord.Gap)
  case note(String)
  /// `--back-out` is about to make a gesture, which the process may not survive.
  case attempt(Gesture)
  case finalFailure
  /// The timeline is a launch of an app. That is stopped by being killed, which is no crash.
  case runningApp
  case end(TestRecord.Outcome)
  // These three are about the whole process.
  case process(ProcessFacts)
  case check(MechanismCheck)
  /// A call whose line the recorder knows, by which the tool tries its own look-up of lines.
  case knownLine(StackFrame)

  /// The folder, beside the journals, in which each image has a link at its own path. The original may be gone when
  /// the command ends, as on a simulator's clone.
  package static let imagesFolder: String = "images"

  /// The name of a file by which a process says that it could not write its journal. The cause follows it, since an
  /// empty file can be made on a full disk.
  package static let failurePrefix: String = "failed-"

  package static let lineStart: String = "{\"test\":"

  package var step: Step? {
    switch self {
    case .step(let step), .amend(let step): step
    default: nil
    }
  }

  /// The entry as a line, for the test that has a number within its process.
  package func line(test: Int) -> String {
    let start = Self.lineStart + String(test)
    return switch self {
    case .begin(let name, let readsHeap):
      start + ",\"begin\":\(JSONBuffer.quoted(name)),\"version\":\(Trace.version),\"heap\":\(readsHeap)}\n"
    case .step(let step): TraceWriter.text(of: step, after: start + ",\"step\":", before: "}\n")
    case .amend(let step): TraceWriter.text(of: step, after: start + ",\"amend\":", before: "}\n")
    case .exploration(let exploration): start + ",\"exploration\":\(TraceWriter.text(of: exploration))}\n"
    case .callStacks(let quality): start + ",\"callStacks\":\"\(quality.rawValue)\"}\n"
    case .stack(let number, let frames): start + ",\"stack\":\(number),\"frames\":\(TraceWriter.text(of: frames))}\n"
    case .gap(let gap): start + ",\"gap\":\"\(gap.wireName)\"}\n"
    case .note(let note): start + ",\"note\":\(JSONBuffer.quoted(note))}\n"
    case .attempt(let gesture): start + ",\"attempt\":\"\(gesture.rawValue)\"}\n"
    case .process(let facts):
      start + ",\"version\":\(Trace.version),\"process\":{\"library\":\(JSONBuffer.quoted(facts.library)),"
        + "\"swift\":\(JSONBuffer.quoted(facts.swift)),\"system\":\(JSONBuffer.quoted(facts.system))}}\n"
    case .check(let check):
      start
        + ",\"check\":{\"name\":\"\(check.name)\",\"passed\":\(check.passed),\"microseconds\":\(check.microseconds)}}\n"
    case .knownLine(let frame): start + ",\"knownLine\":\(TraceWriter.text(of: [frame]))}\n"
    case .finalFailure: start + ",\"finalFailure\":true}\n"
    case .runningApp: start + ",\"app\":true}\n"
    case .end(let outcome): start + ",\"end\":\"\(outcome.rawValue)\"}\n"
    }
  }
}

extension TestRecord {
  package mutating func apply(_ entry: JournalEntry) {
    switch entry {
    case .begin(let name, let readsHeap): self = TestRecord(name: name, outcome: .crashed, readsHeap: readsHeap)
    case .exploration(let exploration): self.exploration = exploration
    case .amend(let step) where !steps.isEmpty:
      steps[steps.count - 1].amend(with: step)
    case .step(let step), .amend(let step): steps.append(step)
    case .callStacks(let quality): callStacks = quality
    case .stack, .attempt, .process, .check, .knownLine: break
    case .finalFailure: isFailureFinal = true
    case .runningApp: (isRunningApp, outcome) = (true, .unknown)
    case .gap(let gap): if !gaps.contains(gap) { gaps.append(gap) }
    case .note(let note): if !notes.contains(note) { notes.append(note) }
    case .end(let outcome): self.outcome = outcome
    }
  }
}
