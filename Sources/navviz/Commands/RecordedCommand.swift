import Foundation
import NavvizTrace

/// What one run of the recorded command gave.
struct CommandRun {
  var status: Int32
  var tests: [TestRecord]
  var checksums: [String: String]
  var buildTime: Date?
  /// What kept a part of the run from being recorded.
  var problem: Failure?
}

/// The user's command, and how it is to be recorded.
struct RecordedCommand {
  let arguments: [String]
  let readsHeap: Bool
  let grace: String?
  let coordinators: [String]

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
    // `xcodebuild` passes a test runner only the variables with its prefix.
    let variables: [(String, String)] = values.flatMap { [($0.rawValue, $1), ("TEST_RUNNER_" + $0.rawValue, $1)] }
    let status: Int32 = try Subprocess.run(
      isRerun ? arguments(withResultBundleIn: journals.path) : arguments,
      environment: Dictionary(uniqueKeysWithValues: variables))
    var (tests, problem): ([TestRecord], Failure?) = journals.read()
    let (files, buildTime): ([String], Date?) = Project.resolveSites(in: &tests)
    return CommandRun(
      status: status, tests: tests, checksums: Project.checksums(ofFiles: files, builtAt: buildTime),
      buildTime: buildTime,
      problem: problem)
  }

  /// `xcodebuild` refuses a result bundle that exists, so a rerun writes its own and leaves the first run's alone.
  private func arguments(withResultBundleIn folder: String) -> [String] {
    zip([""] + arguments, arguments).map { previous, argument in
      previous == "-resultBundlePath" ? Files.join(folder, "rerun.xcresult") : argument
    }
  }
}
