import Foundation
import NavvizAnalysis
import NavvizExport
import NavvizTrace

/// What `navviz doctor` prints. It has no path, command or name of the user's, so that it can go into a bug report.
struct Diagnosis {
  private enum Result: String {
    case ok
    case failed = "FAILED"
    case notTried = "not tried"
  }

  private var versions: [(String, String)] = []
  private var checks: [(result: Result, text: String)] = []

  /// Checks the tool's own set-up.
  init() {
    let swift: String? = (try? Subprocess.output(of: ["swift", "--version"]))?.firstMatch(of: /Swift version ([\w.-]+)/)
      .map { String($0.1) }
    let drawing: [UInt8]? = try? Graphviz.svg(from: "digraph { a [pos=\"0,0\"] }", engine: "nop2")
    let graphviz: String? = String(decoding: drawing ?? [], as: UTF8.self).firstMatch(of: /graphviz version ([\w.]+)/)
      .map { String($0.1) }
    versions = [
      ("Tool", Tool.version), ("Swift", swift ?? "not found"),
      ("System", ProcessInfo.processInfo.operatingSystemVersionString), ("Graphviz", graphviz ?? "unknown"),
    ]
    let canLayOut: Bool = (try? Graphviz.svg(from: "digraph { a -> b }", engine: "dot")) != nil
    add(
      "draw pictures", works: drawing != nil && canLayOut,
      "Install Graphviz with its plugins, or record with --svg none.")
    let symbolTool: String = SymbolTool.current.rawValue
    add("run \(symbolTool)", works: Self.isOnPath(symbolTool), "Put the toolchain's \(symbolTool) on your PATH.")
    add("run git", works: Self.isOnPath("git"), "Install git, or reports show no source from a repository.")
    let journals: JournalFolder? = try? JournalFolder()
    if let journals { Cleanup.remove(journals.path) }
    add("make a folder for journals", works: journals != nil, "Set TMPDIR to a folder that you can write to.")
  }

  var hasFailures: Bool { checks.contains { $0.result == .failed } }

  var text: String {
    let failureCount: Int = checks.count { $0.result == .failed }
    let verdict: String =
      failureCount == 0 ? "Every check that was tried passed." : "\(counted(failureCount, "check")) failed."
    return
      "Versions:\n\(table(versions))\nChecks:\n\(table(checks.map { ($0.result.rawValue, $0.text) }))\n\(verdict)\n"
  }

  /// Adds what the processes of a recorded command have said.
  mutating func add(_ run: CommandRun, whyEmpty: EmptyRecording?) {
    let libraries: Set<String> = Set(
      run.processes.map { "\($0.library), built with Swift \($0.swift), on \($0.system)" })
    versions += libraries.isEmpty ? [("Library", "not seen")] : libraries.sorted().map { ("Library", $0) }
    // The problem's own words have a path in them.
    let hasOtherLibrary: Bool = run.problem != nil || run.processes.contains { $0.library != Tool.version }
    add(
      "read the journals", works: !hasOtherLibrary, "Use the tool and the library of one version, and free some space.")
    add("record navigation", works: whyEmpty == nil, whyEmpty?.explanation ?? "")
    let gaps: Set<Mechanism> = Set(run.tests.flatMap(\.failedMechanisms))
    for mechanism in Mechanism.allCases where !run.processes.isEmpty {
      let results: [Bool] =
        run.checks.filter { $0.mechanism == mechanism }.map(\.passed) + (gaps.contains(mechanism) ? [false] : [])
      let ability: String = "\(mechanism.rawValue): \(mechanism.ability)"
      guard !results.isEmpty else {
        checks.append((.notTried, ability))
        continue
      }
      add(ability, works: !results.contains(false), "So \(mechanism.loss). \(mechanism.nextStep)")
    }
  }

  private mutating func add(_ ability: String, works: Bool, _ nextStep: String) {
    checks.append(works ? (.ok, ability) : (.failed, "\(ability). \(nextStep)"))
  }

  private static func isOnPath(_ program: String) -> Bool {
    (try? Subprocess.output(of: ["sh", "-c", "command -v \"$0\"", program])) != nil
  }
}
