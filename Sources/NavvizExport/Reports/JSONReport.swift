import Foundation
import NavvizAnalysis
import NavvizTrace

/// What `--format json` prints. The names of its properties are keys that programs rely on.
struct JSONReport: Encodable {
  struct UnusedIgnore: Encodable {
    let line: Int
    let pattern: String
  }

  struct Crash: Encodable {
    let test: String
    let step: Int
    let gesture: String
    let message: String
    let stepsBefore: [String]
    let site: String?
    let fix: String

    init(_ crash: NavvizAnalysis.Crash) {
      test = crash.test
      step = crash.step
      gesture = crash.gesture.name
      message = crash.headline
      stepsBefore = crash.stepsBefore
      site = crash.site?.description
      fix = crash.fix
    }
  }

  struct Note: Encodable {
    let kind: String
    let test: String
    let step: Int?
    let message: String
    let notJudged: Bool?
  }

  struct Coverage: Encodable {
    let tests: Int
    let steps: Int
    let tracked: Int
    let inUse: Int
    let finished: Int
    let heap: Bool
    let notJudged: Int
    let exits: [ExitCoverage]
    let classes: [String: String]
    let uncounted: [String]
  }

  struct Divergence: Encodable {
    let test: String
    let oldStep: Int
    let newStep: Int
    let differences: [String]
  }

  let findings: [JSONFinding]?
  let new: [JSONFinding]?
  let worse: [JSONFinding]?
  let fixed: [JSONFinding]?
  let unchanged: [JSONFinding]?
  let notRun: [JSONFinding]?
  let divergences: [Divergence]?
  let crashes: [Crash]
  let ignored: [JSONFinding]
  let unusedIgnores: [UnusedIgnore]
  let notes: [Note]
  let remarks: [String]
  let coverage: Coverage

  init(_ outcome: Outcome) {
    func list(_ key: String) -> [JSONFinding]? {
      outcome.sections.first { $0.key == key }.map { section in
        section.findings.map { JSONFinding($0) { outcome.snapshot(of: $0, in: section) } }
      }
    }
    let report: Report = outcome.report
    findings = list("findings")
    new = list("new")
    worse = list("worse")
    fixed = list("fixed")
    unchanged = list("unchanged")
    notRun = list("notRun")
    divergences = outcome.divergences?.map {
      Divergence(
        test: $0.test, oldStep: $0.parting.old, newStep: $0.parting.new, differences: $0.differences.map(\.summary))
    }
    crashes = report.crashes.map(Crash.init)
    ignored = report.ignored.map { finding, rule in
      JSONFinding(finding, reason: rule.reason) { outcome.snapshot(of: $0, in: outcome.sections[0]) }
    }
    unusedIgnores = report.unusedRules.map { UnusedIgnore(line: $0.line, pattern: $0.pattern) }
    notes = report.notes.map {
      Note(
        kind: $0.kind.rawValue, test: $0.test, step: $0.step, message: $0.message,
        notJudged: $0.kind.meansNotJudged.ifTrue)
    }
    remarks = outcome.remarks
    coverage = Coverage(
      tests: report.verdicts.count, steps: report.stepCount, tracked: report.coverage.tracked,
      inUse: report.coverage.inUse, finished: report.coverage.finished, heap: report.readsHeap,
      notJudged: report.notFullyJudged.count, exits: outcome.exitCoverage, classes: report.coverage.reasons,
      uncounted: report.coverage.uncountedTypes.sorted())
  }
}

extension Bool {
  /// The value of a key that is written only when it is true.
  var ifTrue: Bool? { self ? true : nil }
}

extension Encodable {
  /// The same text in every run.
  func jsonText(isIndented: Bool = false) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes, isIndented ? .prettyPrinted : []]
    return String(decoding: try encoder.encode(self), as: UTF8.self)
  }
}
