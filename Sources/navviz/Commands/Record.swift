import Foundation
import NavvizAnalysis
import NavvizExport
import NavvizTrace

extension Command {
  static let record: Command = Command(
    name: "record", summary: "Run tests and record their navigation.", operands: "-- COMMAND…",
    operandCount: 1...Int.max,
    wrapsProgram: true,
    options: [
      .output("Where to write the trace, the pictures and the viewer. The default is \(OutputFolder.defaultPath)."),
      .noSVG, Recording.noHeap, Recording.backOut, Recording.failOnLeak, .ignore,
    ],
    details: """
      Runs COMMAND, such as `swift test`, and passes its output through. The test
      target must depend on NavvizTestKit.

      The exit status is the command's own if that is not 0. Otherwise it is 2 if no
      coordinator was ever in use, and 1 for findings under --fail-on-leak.
      """,
    run: { try Recording($0).run() })
}

private struct Recording {
  static let noHeap: Option = Option(
    name: "--no-heap", help: "Record from the hooks alone, and read no object's memory.")
  static let backOut: Option = Option(
    name: "--back-out", help: "When a test's body ends, leave what it left open as a person would, and judge that too.")
  static let failOnLeak: Option = Option(name: "--fail-on-leak", help: "Exit with 1 if there are findings.")

  private let invocation: Invocation
  private let folder: OutputFolder
  private let ignoreList: IgnoreList

  /// Finds what would go wrong at the end before the tests have taken their time.
  init(_ invocation: Invocation) throws {
    self.invocation = invocation
    ignoreList = try invocation.ignoreList()
    folder = try OutputFolder(
      invocation.output ?? OutputFolder.defaultPath, willWrite: [OutputFolder.traceName, Site.pageName])
  }

  func run() throws -> Int32 {
    let (journal, control) = (try JournalFolder(), try JournalFolder())
    defer { for folder in [journal, control] { Files.remove(folder.path) } }
    var status = try runCommand(journal: journal, backsOut: invocation.has(Self.backOut))
    do {
      var tests = try journal.tests()
      if invocation.has(Self.backOut), Subprocess.interruption == 0, status != 0, !tests.isEmpty {
        Console.warn(
          "the command failed under --back-out. Running it again without, so that each test keeps its own outcome.")
        status = try runCommand(journal: control, backsOut: false)
        tests = Self.reconcile(backedOut: tests, with: try control.tests())
      }
      let hasFindings = try finish(Trace(tests: tests), status: status)
      if status == 0, Subprocess.interruption != 0 { return 128 + Subprocess.interruption }
      return status != 0 ? status : hasFindings && invocation.has(Self.failOnLeak) ? ExitStatus.leaks : ExitStatus.clean
    } catch  where status != 0 {
      Console.complain(error)
      return status
    }
  }

  private func runCommand(journal: JournalFolder, backsOut: Bool) throws -> Int32 {
    try journal.run(invocation.operands, readsHeap: !invocation.has(Self.noHeap), backsOut: backsOut)
  }

  /// Keeping an app alive, or leaving its screens, can upset a test that checks for just that. Its outcome is then the
  /// plain run's, and so are its steps if the process died.
  private static func reconcile(backedOut: [TestRecord], with plain: [TestRecord]) -> [TestRecord] {
    var spare = Dictionary(grouping: backedOut, by: \.name)
    return plain.map { test in
      guard var extended = spare[test.name]?.popLast(), extended.outcome != .crashed else {
        var test = test
        test.notes.append("--back-out has no result for this test, because the test process died under it.")
        return test
      }
      if extended.outcome != test.outcome {
        extended.notes.append(
          "This test \(extended.outcome.rawValue) under --back-out. Its outcome is from a run without.")
      }
      extended.outcome = test.outcome
      return extended
    }
  }

  /// Writes the recording and sums it up. Says whether it has findings.
  private func finish(_ trace: Trace, status: Int32) throws -> Bool {
    let hasPrevious = Files.exists(folder.file(OutputFolder.traceName))
    let kept = hasPrevious ? ["The earlier recording in \(folder.path) is unchanged."] : []
    guard !trace.tests.isEmpty else {
      let advice =
        status != 0
        ? "The command failed with status \(status) before any test navigated."
        : "Check that the test target depends on NavvizTestKit, and that a test that navigates was run."
      throw Failure("nothing was recorded.", hints: [advice] + kept)
    }
    let report = try Report(trace, ignoring: ignoreList)
    do {
      if hasPrevious { try report.requireCoverage(of: "this run") }
    } catch {
      throw Failure(error.description, hints: error.hints + kept)
    }
    do {
      try folder.write(trace, report: report, drawsPictures: !invocation.has(.noSVG))
    } catch {
      let rescue = NSTemporaryDirectory() + "navviz-trace-\(UUID().uuidString).json"
      let isRescued = Files.create(rescue, bytes: Array(TraceWriter.text(of: trace).utf8)) == nil
      if !isRescued { Files.remove(rescue) }
      throw Failure("\(error)", hints: (isRescued ? ["The trace of this run was saved as \(rescue)."] : []) + kept)
    }
    try Console.write("\n")
    try folder.sumUp(report)
    try report.requireCoverage(of: "this run")
    return !report.findings.isEmpty
  }
}

extension OutputFolder {
  /// Replaces the folder's recording.
  func write(_ trace: Trace, report: Report, drawsPictures: Bool) throws {
    try replace(sweeping: .everything) { write in
      try write(Self.traceName, Array(TraceWriter.text(of: trace).utf8))
      try Site(write: write, progress: Console.progress("Drawing steps")).add(
        report, drawing: drawsPictures ? report.verdicts : [])
    }
  }

  func sumUp(_ report: Report) throws {
    try Console.write(Outcome(report).showingSnapshots(in: path).formatted(as: .text, isColored: Console.isColored))
    try Console.say("Open \(file(Site.pageName))")
  }
}
