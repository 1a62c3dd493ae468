import NavvizAnalysis
import NavvizTrace

/// What `check` or `diff` has to say, whatever the format.
package struct Outcome {
  /// Findings of one standing.
  struct Section {
    /// The key in JSON.
    let key: String
    /// The word for people. It is nil where findings have only one standing.
    let title: String?
    let findings: [Finding]
    let fails: Bool
    /// Whether the findings come from the baseline.
    var isOld: Bool = false
  }

  let report: Report
  let sections: [Section]
  let divergences: [Divergence]?
  private var isBaselineOlder: Bool = false
  /// Returns the path of the picture of a test's step, if there is one.
  package var snapshot: (_ test: String, _ step: Int) -> String? = { _, _ in nil }
  /// The source of the build that is judged, which in a diff is the candidate.
  package var source = ProjectSource()

  package init(_ report: Report) {
    self.report = report
    sections = [Section(key: "findings", title: nil, findings: report.findings, fails: true)]
    divergences = nil
  }

  package init(_ comparison: Comparison) {
    report = comparison.new
    divergences = comparison.divergences
    isBaselineOlder = comparison.old.isFromEarlierRelease && !comparison.new.isFromEarlierRelease
    sections = [
      Section(key: "new", title: "new", findings: comparison.added, fails: true),
      Section(key: "worse", title: "worse", findings: comparison.worse, fails: true),
      Section(key: "fixed", title: "fixed", findings: comparison.fixed, fails: false, isOld: true),
      Section(key: "unchanged", title: "unchanged", findings: comparison.unchanged, fails: false),
      Section(key: "notRun", title: "not run", findings: comparison.notRun, fails: false, isOld: true),
    ]
  }

  package var fails: Bool { !report.crashes.isEmpty || sections.contains { $0.fails && !$0.findings.isEmpty } }

  var verdict: String {
    let found = report.findings.isEmpty ? "No findings" : counted(report.findings.count, "finding")
    let compared = "Findings: " + sections.map { "\($0.findings.count) \($0.title ?? "")" }.joined(separator: ", ")
    let crashes: Int = report.crashes.count
    let unjudged: Int = report.notFullyJudged.count
    let sentences: [String?] = [
      crashes == 0 ? nil : "\(counted(crashes, "test")) crashed on going back",
      divergences == nil ? found : compared,
      unjudged == 0 ? nil : "\(counted(unjudged, timelineNoun)) not fully judged",
    ]
    return sentences.compactMap(\.self).joined(separator: ". ")
  }

  private var isOfRunningApp: Bool { !report.verdicts.isEmpty && report.verdicts.allSatisfy(\.test.isRunningApp) }
  /// What the report calls a timeline.
  var timelineNoun: String { isOfRunningApp ? "run" : "test" }

  var counts: String {
    let coverage = report.coverage
    return "\(counted(report.verdicts.count, timelineNoun)), \(counted(report.stepCount, "step")). Coordinators: "
      + "\(coverage.tracked) tracked, \(coverage.inUse) seen in use, \(coverage.finished) seen finishing."
  }

  /// What limits the verdict, or needs tidying.
  var remarks: [String] {
    var remarks: [String] = []
    if isBaselineOlder {
      remarks.append(
        "An earlier release of navviz recorded the baseline, so a new finding may be an old leak that it could not see. "
          + "Record the baseline again.")
    }
    if !report.readsHeap {
      remarks.append(
        "Recorded with --no-heap: only childCoordinators is seen. Other holders, cycles, early releases and the "
          + "links between screens and coordinators are not.")
    }
    let builds = Set(
      report.verdicts.map(\.test).filter { !$0.gaps.contains(.failed(.callStacks)) }.compactMap(\.callStacks))
    for build in [TestRecord.CallStacks.optimised, .stripped] where builds.contains(build) {
      remarks.append(
        "The build is \(build.rawValue), so call stacks did not show who made each screen\(build == .stripped ? ", or where" : ""). "
          + "Owners rest on references alone, and a leak that depends on a guess is only a note. Record a debug build.")
    }
    if report.coverage.inUse > 0, report.coverage.finished == 0, report.findings.isEmpty {
      remarks.append(
        !isOfRunningApp
          ? "No flow finished in any test, so no exit was checked. Go back in a test, or record with --back-out."
          : "No flow finished, so no exit was checked. Open a flow in the app, and go back.")
    }
    if report.coverage.inUse > 0, let warning = report.coverage.warningOfUnshownTypes { remarks.append(warning) }
    remarks += [report.coverage.remarkOnCountedTypes, report.coverage.remarkOnUncountedTypes].compactMap(\.self)
    if !report.ignored.isEmpty { remarks.append("\(counted(report.ignored.count, "finding")) ignored.") }
    for (rule, findings) in report.outdatedRules {
      let lines: String = findings.map { "`\($0.fingerprint)  # \(rule.reason)`" }.joined(separator: " and ")
      remarks.append(
        "Line \(rule.line) of the ignore file has an earlier release's fingerprint, \(rule.pattern). Replace it with \(lines)."
      )
    }
    return remarks + report.unusedRules.map { "Line \($0.line) of the ignore file is unused: \($0.pattern)" }
  }

  /// Each distinct note, with the tests that have it.
  var notes: [(message: String, tests: [String])] {
    Dictionary(grouping: report.notes, by: \.message).map { ($0.key, $0.value.map(\.test)) }.sorted {
      $0.message < $1.message
    }
  }

  /// For each coordinator that a gesture can end, how many of those gestures the tests made.
  var exitCoverage: [ExitCoverage] {
    report.flows.exits.filter { !$0.value.possible.isEmpty }.sorted { $0.key < $1.key }.map { name, exits in
      ExitCoverage(
        coordinator: name, tried: exits.possible.count - exits.untried.count, possible: exits.possible.count,
        untried: exits.untried.map(\.name))
    }
  }

  func snapshot(of occurrence: Finding.Occurrence, in section: Section) -> String? {
    section.isOld ? nil : snapshot(occurrence.test, occurrence.leak.step)
  }

  package func formatted(as format: ReportFormat, style: TerminalStyle = TerminalStyle()) throws -> String {
    switch format {
    case .text: TextReport(outcome: self, style: style).text
    case .json: try JSONReport(self).jsonText(isIndented: true) + "\n"
    case .markdown: markdown
    case .junit: junit
    case .github: annotations
    }
  }
}

package enum ReportFormat: String, CaseIterable {
  case text, json, markdown, junit, github
}

/// How many of the gestures that could end a coordinator the tests made.
struct ExitCoverage: Encodable {
  let coordinator: String
  let tried: Int
  let possible: Int
  let untried: [String]
}

extension Leak {
  /// The path, after its line if it has one.
  var pathWithSite: String { site.map { "\($0): \(pathText)" } ?? pathText }
}

extension Crash {
  var summary: String { "\(test), step \(step)" }
  /// The whole report, for a format that has no layout of its own.
  var lines: [String] { [headline, "In \(summary), after these steps:"] + stepsBefore + [fix] }
}

extension Finding.Occurrence {
  var summary: String { "\(test), step \(leak.step)\(count > 1 ? ", \(count) times" : "")" }
}

extension Divergence {
  var summary: String {
    "\(test): the builds part at step \(parting.old) of the baseline and \(parting.new) of the candidate "
      + "(\(differences[0].summary)); \(counted(differences.count, "difference"))"
  }
}
