import Foundation
import NavvizAnalysis
import NavvizExport
import NavvizTrace

extension Command {
  static let record = Command(
    name: "record", summary: "Run tests or an app, and record their navigation.", operands: "-- COMMAND…",
    operandCount: 1...Int.max,
    wrapsProgram: true,
    options: [
      .output("Where to write the trace, the pictures and the viewer. The default is \(OutputFolder.defaultPath)."),
      .svg, .noSource, Recording.coordinators, Recording.noHeap, Recording.backOut, Recording.grace,
      Recording.live, .load, Recording.failOnLeak, .ignore,
    ],
    details: """
      Runs COMMAND, such as `swift test`, and passes its output through. The test
      target must depend on NavvizTestKit. An app that runs by itself needs --load.

      The exit status is the command's own if that is not 0. Otherwise it is 2 if no
      coordinator was ever in use, and 1 for findings under --fail-on-leak.
      """,
    run: { try Recording($0).run() })
}

private struct Recording {
  static let coordinators = Option(
    name: "--coordinators", value: "PATTERN",
    help:
      "Also count the classes whose name, superclass or protocol matches, as in '*Wireframe'. A pattern that starts "
      + "with ! excludes. It can be repeated, and a later pattern wins.")
  static let noHeap = Option(
    name: "--no-heap", help: "Record from the hooks alone, and read no object's memory.")
  static let backOut = Option(
    name: "--back-out", help: "When a test's body ends, leave what it left open as a person would, and judge that too.")
  static let grace = Option(
    name: "--grace", value: "SECONDS",
    help: "How long an object that has outlived its screens gets to go by itself. The default is 2.")
  static let live = Option(
    name: "--live", help: "Print each finding as it is made, and have the viewer follow the run.")
  static let failOnLeak = Option(
    name: "--fail-on-leak", help: "Exit with 1 if there are findings, and with 2 if a suspect could not be judged.")

  private let invocation: Invocation
  private let folder: OutputFolder
  private let ignoreList: IgnoreList
  private let selection: Site.Selection?
  private let library: String?

  /// Finds what would go wrong at the end before the tests have taken their time.
  init(_ invocation: Invocation) throws {
    self.invocation = invocation
    if let text = invocation[Self.grace], !Self.isSeconds(text) {
      throw Failure("--grace cannot be \"\(text)\". It is a number of seconds, 0 or more, such as 0.5.")
    }
    if let pattern = invocation.all(Self.coordinators).first(where: { $0.wholeMatch(of: /!?[\w.*]+/) == nil }) {
      throw Failure(
        "--coordinators cannot be \"\(pattern)\". It is one name in which * stands for any text, such as '*Wireframe' or "
          + "'!SyncCoordinator'. Repeat the option for each.")
    }
    library = try invocation.library()
    ignoreList = try invocation.ignoreList()
    selection = invocation.pictureSelection
    folder = try OutputFolder(
      invocation.output ?? OutputFolder.defaultPath, willWrite: [OutputFolder.traceName, Site.pageName])
  }

  private static func isSeconds(_ text: String) -> Bool {
    guard let seconds = Double(text) else { return false }
    return seconds.isFinite && seconds >= 0
  }

  func run() throws -> Int32 {
    let liveView: LiveView? =
      invocation.has(Self.live)
      ? LiveView(in: folder, drawing: selection ?? .all, ignoring: ignoreList, showsSource: !invocation.has(.noSource))
      : nil
    defer { liveView?.finish() }
    let command = RecordedCommand(
      arguments: invocation.operands, readsHeap: !invocation.has(Self.noHeap), grace: invocation[Self.grace],
      coordinators: invocation.all(Self.coordinators), library: library, liveView: liveView)
    let run: CommandRun =
      try invocation.has(Self.backOut) ? BackOutRuns(command: command).result() : command.run(backsOut: false)
    do {
      let report: Report = try finish(run)
      guard run.status == 0 else { return run.status }
      guard Subprocess.interruption == 0 else { return 128 + Subprocess.interruption }
      let failsOnLeak: Bool = invocation.has(Self.failOnLeak) && !report.findings.isEmpty
      return failsOnLeak || !report.crashes.isEmpty ? ExitStatus.leaks : ExitStatus.clean
    } catch  where run.status != 0 {
      Console.complain(error)
      return run.status
    }
  }

  /// Writes the recording and sums it up.
  private func finish(_ run: CommandRun) throws -> Report {
    var trace = Trace(tests: run.tests, checksums: run.checksums)
    let hasPrevious = Files.exists(folder.file(OutputFolder.traceName))
    let kept = hasPrevious ? ["The earlier recording in \(folder.path) is unchanged."] : []
    guard !trace.tests.isEmpty else {
      let advice: String = EmptyRecording(run, of: invocation.operands, loadsLibrary: library != nil).explanation
      throw Failure(
        run.problem?.description ?? "nothing was recorded.", hints: (run.problem == nil ? [advice] : []) + kept)
    }
    var report: Report
    let saved: SavedRecording
    do {
      report = try Report(trace, ignoring: ignoreList, presents: selection ?? .all != .all)
      if report.verdicts.contains(where: { !$0.leaks.isEmpty }) {
        trace = Self.trace(of: report, withLinesFor: run)
        report = try Report(trace, ignoring: ignoreList)
      }
      if hasPrevious { try report.requireCoverage(of: "this run") }
      saved = try SavedRecording(trace, report: report, source: invocation.source(of: trace), in: folder)
    } catch {
      throw Failure("\(error)", hints: ((error as? Failure)?.hints ?? []) + Self.rescue(trace) + kept)
    }
    Subprocess.stopAtSignals()
    try Console.write("\n")
    try saved.present(drawing: selection)
    if let problem = run.problem { throw problem }
    try report.requireCoverage(of: "this run")
    if invocation.has(Self.failOnLeak), !Outcome(report).fails { try report.requireVerdicts() }
    return report
  }

  /// The run's trace, with what the project's source tells of its leaks.
  private static func trace(of report: Report, withLinesFor run: CommandRun) -> Trace {
    let tests: [TestRecord] = SourceLookup.tests(of: report.verdicts)
    let newFiles: Set<String> = Set(tests.flatMap(\.source.lines.values).map(\.file)).subtracting(run.checksums.keys)
    var checksums: [String: String] = run.checksums
    checksums.merge(checksums: Project.checksums(ofFiles: Array(newFiles), builtAt: run.buildTime))
    return Trace(tests: tests, checksums: checksums)
  }

  /// Keeps a trace that cannot go into the output folder, and returns a sentence that says where, if that worked.
  private static func rescue(_ trace: Trace) -> [String] {
    let path: String = NSTemporaryDirectory() + "navviz-trace-\(UUID().uuidString).json"
    do {
      try Files.create(path, bytes: Array(TraceWriter.text(of: trace).utf8))
      return ["The trace of this run was saved as \(path)."]
    } catch {
      Files.remove(path)
      return []
    }
  }
}
