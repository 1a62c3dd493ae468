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
      notJudged: report.notFullyJudged.count, exits: outcome.exitCoverage)
  }
}

/// A finding in the JSON report and in the viewer.
struct JSONFinding: Encodable {
  struct Hop: Encodable {
    let label: String
    let site: String?
    let guessed: Bool?
  }

  struct Holder: Encodable {
    let kind: String?
    let certain: Bool
    let property: String?
  }

  struct Place: Encodable {
    let site: String
    let text: String
  }

  struct OtherHolder: Encodable {
    let path: String
    let site: String?
  }

  struct Occurrence: Encodable {
    let test: String
    let step: Int
    let count: Int
    let action: String
    let site: String?
    let backOut: Bool?
    let snapshot: String?
  }

  let kind: String
  let subject: String
  let fingerprint: String
  let firstReleaseFingerprint: String
  let path: [String]
  let suspect: Int?
  let hops: [Hop]
  let holder: Holder?
  let otherPaths: [String]?
  let otherHolders: [OtherHolder]?
  let message: String
  let explanation: String
  let fix: String
  let site: String?
  let places: [Place]
  let reason: String?
  var occurrences: [Occurrence]

  init(_ finding: Finding, reason: String? = nil, snapshot: (Finding.Occurrence) -> String? = { _ in nil }) {
    let leak: Leak = finding.leak
    let others: [Leak]? = finding.others.isEmpty ? nil : finding.others
    kind = leak.kind.rawValue
    subject = leak.subject
    fingerprint = leak.fingerprint
    firstReleaseFingerprint = leak.firstReleaseFingerprint
    path = leak.path.map(\.description)
    suspect = leak.suspectIndex
    hops = leak.path.map { Hop(label: $0.label, site: $0.site?.description, guessed: $0.isGuessed.ifTrue) }
    holder = leak.outside.map { Holder(kind: $0.kind?.rawValue, certain: $0.isCertain, property: $0.property) }
    otherPaths = others?.map(\.pathText)
    otherHolders = others?.map { OtherHolder(path: $0.pathText, site: $0.site?.description) }
    message = leak.headline
    explanation = leak.explanation
    fix = leak.fix
    site = leak.site?.description
    places = leak.places.map { Place(site: $0.site.description, text: $0.text) }
    self.reason = reason
    occurrences = finding.occurrences.map {
      Occurrence(
        test: $0.test, step: $0.leak.step, count: $0.count, action: $0.leak.action,
        site: $0.leak.actionSite?.description, backOut: $0.leak.isBackOut.ifTrue, snapshot: snapshot($0))
    }
  }
}

extension Bool {
  /// The value of a key that is written only when it is true.
  var ifTrue: Bool? { self ? true : nil }
}

extension Encodable {
  /// The same text in every run.
  func jsonText(isIndented: Bool = false) throws -> String {
    let encoder: JSONEncoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes, isIndented ? .prettyPrinted : []]
    return String(decoding: try encoder.encode(self), as: UTF8.self)
  }
}
