import NavvizAnalysis
import NavvizTrace

/// How the findings of a candidate build compare with a baseline's findings.
package struct Comparison: Sendable {
  package let old: Report
  package let new: Report

  package private(set) var added: [Finding] = []
  /// More leaks of a known bug in one test. The tests in which it grew come first.
  package private(set) var worse: [Finding] = []
  package private(set) var fixed: [Finding] = []
  package private(set) var unchanged: [Finding] = []
  /// Gone, but a test that showed it did not run to a verdict, or did not see such an object go.
  package private(set) var notRun: [Finding] = []
  /// The tests of both builds whose steps differ.
  package let divergences: [Divergence]

  package init(old: Report, new: Report) {
    self.old = old
    self.new = new
    let pairing = FindingPairing(old: old.findings, new: new.findings + new.ignored.map(\.finding))
    let oldTests = Dictionary(uniqueKeysWithValues: old.verdicts.map { ($0.test.name, $0.test) })
    let newTests = Dictionary(uniqueKeysWithValues: new.verdicts.map { ($0.test.name, $0.test) })
    divergences = new.verdicts.compactMap { verdict in
      oldTests[verdict.test.name].flatMap { Divergence(old: $0, new: verdict.test) }
    }

    let cutShortApps: Set<String> = Set(old.notFullyJudged.filter(\.test.isRunningApp).map(\.test.name))
    for finding in new.findings {
      let before = pairing.baselineFindings(for: finding).flatMap(\.occurrences)
      // A list that a base class declares is another list in each subclass.
      let knownHolders = Set(before.flatMap(\.holderTypes))
      let moved = finding.occurrences.filter { occurrence in
        !knownHolders.isEmpty && !occurrence.holderTypes.allSatisfy(knownHolders.containsType)
      }
      guard !before.isEmpty, moved.isEmpty else {
        added.append(Finding(occurrences: moved + finding.occurrences.filter { !moved.contains($0) }))
        continue
      }
      let counts = Dictionary(before.map { ($0.test, $0.count) }, uniquingKeysWith: +)
      func hasGrown(_ occurrence: Finding.Occurrence) -> Bool {
        guard let baseline = oldTests[occurrence.test], let test = newTests[occurrence.test] else { return false }
        // How many of an app's leaks had their grace period depends on when it was killed.
        guard !cutShortApps.contains(occurrence.test) else { return false }
        return occurrence.count > counts[occurrence.test] ?? 0
          && Self.couldShow(occurrence.leak, in: baseline, asIn: test)
      }
      let grown = finding.occurrences.filter(hasGrown)
      if grown.isEmpty {
        unchanged.append(finding)
      } else {
        worse.append(Finding(occurrences: grown + finding.occurrences.filter { !hasGrown($0) }))
      }
    }

    let verdicts: [String: Verdict] = Dictionary(uniqueKeysWithValues: new.verdicts.map { ($0.test.name, $0) })
    // A search that tried everything stands for the runs that it had no reason to keep this time.
    let searches: [String?: [Verdict]] = Dictionary(grouping: new.verdicts) { $0.test.exploration?.test }
      .filter { $0.value.allSatisfy { $0.test.exploration?.isComplete == true } }
    for finding in old.findings where !pairing.isStillThere(finding) {
      let isMended: Bool = finding.occurrences.allSatisfy { occurrence in
        guard let before = oldTests[occurrence.test] else { return false }
        let runs: [Verdict] =
          verdicts[occurrence.test].map { [$0] } ?? before.exploration.flatMap { searches[$0.test] } ?? []
        return runs.contains { after in
          after.isFullyJudged && Self.couldShow(occurrence.leak, in: after.test, asIn: before)
            && Self.hasSeenGo(occurrence.leak, in: after)
        }
      }
      if isMended { fixed.append(finding) } else { notRun.append(finding) }
    }
  }

  /// Whether a test saw an object like a leaked one finish and go. A leak that has only moved to another holder has
  /// not.
  private static func hasSeenGo(_ leak: Leak, in verdict: Verdict) -> Bool {
    guard leak.kind == .orphaned || leak.kind == .retained else { return true }
    // A view model that goes with its screen is never recorded.
    if let holder = leak.formerHolder {
      return verdict.typesGoneAfterFinishing.contains(holder) && !verdict.leaks.contains { $0.subject == leak.subject }
    }
    return (leak.isAtTestEnd ? verdict.typesGone : verdict.typesGoneAfterFinishing).contains(leak.subject)
  }

  /// A test that stopped early, or was recorded with less, proves nothing by its silence.
  private static func couldShow(_ leak: Leak, in test: TestRecord, asIn other: TestRecord) -> Bool {
    let ranThrough = test.outcome == .passed || test.outcome == .unknown
    return ranThrough && (test.readsHeap || !other.readsHeap)
      && (!leak.isBackOut || test.steps.contains { $0.phase == .backOut })
  }
}

extension Set<String> {
  /// Whether the set has a type. A version 1 trace names a type without the types around it.
  fileprivate func containsType(_ name: String) -> Bool {
    contains(name) || contains { name.hasSuffix("." + $0) }
  }
}
