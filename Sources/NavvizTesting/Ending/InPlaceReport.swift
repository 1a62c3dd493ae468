import Foundation
import NavvizAnalysis
import NavvizTrace

/// What a test that fails on a leak is told, with no tool to read its trace.
struct InPlaceReport {
  /// One for each finding that the ignore file does not cover, and for each suspect that could not be decided.
  private(set) var failures: [String] = []
  /// Why a pass says less than it seems to.
  private(set) var warnings: [String] = []

  init(of test: TestRecord, sourceFile: String) {
    var ignoreList = IgnoreList()
    if let file = IgnoreList.defaultFile(near: URL(fileURLWithPath: sourceFile).deletingLastPathComponent()) {
      do {
        ignoreList = try IgnoreList(data: Data(contentsOf: file))
      } catch {
        let line = (error as? IgnoreList.SyntaxError).map { ":\($0.line)" } ?? ""
        failures = ["navviz cannot read \(file.path)\(line): \(error)"]
        return
      }
    }
    do {
      add(try Report(Trace(tests: [test]), ignoring: ignoreList))
    } catch {
      failures = ["navviz cannot judge this test: \(error)"]
    }
  }

  private mutating func add(_ report: Report) {
    failures = report.findings.map { finding in
      let leak = finding.leak
      let count = finding.occurrences[0].count
      return """
        navviz: \(leak.headline) (\(leak.kind.rawValue)\(count > 1 ? ", \(count) times" : ""), \(leak.fingerprint))
        \(leak.advice.map(leak.pathText(of:)).joined(separator: "\n"))
        \(leak.explanation) \(leak.fix)\(leak.openingSite.map { "\nIts flow was opened at \($0)." } ?? "")
        """
    }
    for note in report.notes where note.kind.meansNotJudged {
      let message = "navviz could not judge this test: \(note.message)"
      if note.isUndecided { failures.append(message) } else { warnings.append(message) }
    }
    if failures.isEmpty, warnings.isEmpty, let advice = report.coverage.adviceIfNothingWasChecked {
      warnings.append("navviz checked nothing in this test: no coordinator was in use. \(advice)")
    }
  }
}
