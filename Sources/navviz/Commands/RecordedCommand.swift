import Foundation
import NavvizTrace
import NavvizTraceReader

/// What one run of the recorded command gave.
struct CommandRun {
  var status: Int32
  var tests: [TestRecord]
  var checksums: [String: String]
  var buildTime: Date?
  /// The processes in which the recorder started, and what their self-tests gave.
  var processes: [ProcessFacts]
  var checks: [MechanismCheck]
  /// What kept a part of the run from being recorded.
  var problem: Failure?
}

/// The user's command, and how it is to be recorded.
struct RecordedCommand {
  let arguments: [String]
  var readsHeap: Bool = true
  var grace: String?
  var coordinators: [String] = []
  var checksEverything: Bool = false
  /// The absolute path of the library to load into the app.
  var library: String?
  var liveView: LiveView?

  /// Runs the command with the recorder turned on.
  func run(backsOut: Bool, isRerun: Bool = false) throws(Failure) -> CommandRun {
    let journals = try JournalFolder()
    defer { Cleanup.remove(journals.path) }
    var values: [RecordingVariable: String] = [
      .journal: journals.path, .noHeap: readsHeap ? "" : "1", .backOut: backsOut ? "1" : "",
    ]
    values[.grace] = grace
    let patterns: [String] = RecordingVariable.coordinators.list + coordinators
    if !patterns.isEmpty { values[.coordinators] = patterns.joined(separator: ",") }
    values[.library] = library
    if checksEverything { values[.doctor] = "1" }
    func runCommand() throws(Failure) -> Int32 {
      try Subprocess.run(
        isRerun ? arguments(withResultBundleIn: journals.path) : arguments, environment: environment(with: values))
    }
    let status: Int32 =
      if let liveView, !isRerun { try liveView.follow(journals.path, during: runCommand) } else { try runCommand() }
    return Self.result(status: status, in: journals)
  }

  private static func result(status: Int32, in folder: JournalFolder) -> CommandRun {
    var symbolizer = Symbolizer(journalFolder: folder.path)
    var (journals, tests, problem): ([Journal], [TestRecord], Failure?) = folder.read()
    let knownLines: [StackFrame] = journals.compactMap(\.knownLine)
    let (files, buildTime): ([String], Date?) = Project.resolveSites(
      in: &tests, with: &symbolizer, checking: knownLines)
    for index in tests.indices where symbolizer.hasFailed { tests[index].gaps.append(.failed(.lines)) }
    let lineChecks: [MechanismCheck] = knownLines.prefix(1).map { _ in
      MechanismCheck(.lines, passed: !symbolizer.hasFailed)
    }
    return CommandRun(
      status: status, tests: tests, checksums: Project.checksums(ofFiles: files, builtAt: buildTime),
      buildTime: buildTime, processes: journals.compactMap(\.process), checks: journals.flatMap(\.checks) + lineChecks,
      problem: problem)
  }

  private func environment(with values: [RecordingVariable: String]) -> [String: String] {
    var environment: [String: String] = [:]
    // `xcodebuild` passes a test runner only the variables with its prefix, and `simctl` does the same for an app.
    for prefix in ["", "TEST_RUNNER_", "SIMCTL_CHILD_"] {
      for (variable, value) in values { environment[prefix + variable.rawValue] = value }
    }
    guard let library else { return environment }
    #if os(Linux)
      let name: String = RecordingVariable.preloading
    #else
      // A library for the simulator must not be loaded into the Mac's own programs.
      let name: String = "SIMCTL_CHILD_" + RecordingVariable.preloading
    #endif
    environment[name] = [library, ProcessInfo.processInfo.environment[name]].compactMap(\.self).joined(separator: ":")
    return environment
  }

  /// `xcodebuild` refuses a result bundle that exists, so a rerun writes its own and leaves the first run's alone.
  private func arguments(withResultBundleIn folder: String) -> [String] {
    zip([""] + arguments, arguments).map { previous, argument in
      previous == "-resultBundlePath" ? Files.join(folder, "rerun.xcresult") : argument
    }
  }
}
