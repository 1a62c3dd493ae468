import NavvizTrace

/// One bug, with every test in which it showed.
package struct Finding: Equatable, Sendable {
  package struct Occurrence: Equatable, Sendable {
    package let test: String
    /// The first leak of this bug in the test.
    package let leak: Leak
    package let count: Int
    let cost: Cost
    /// The first leak with each path. Paths differ where the field is a base class's.
    let leaksByPath: [String: Leak]
    /// The type at the start of each holding path.
    package let holderTypes: Set<String>
  }

  /// Never empty, and in the order of the tests' names.
  package let occurrences: [Occurrence]

  /// The leak that stands for all.
  package var leak: Leak { occurrences[0].leak }
  package var fingerprint: String { leak.fingerprint }
  /// The most that one of its leaks keeps alive.
  package let cost: Cost

  package init(occurrences: [Occurrence]) {
    self.occurrences = occurrences
    cost = occurrences.map(\.cost).max() ?? Cost()
  }

  /// A leak for each path through the same fields of other subclasses.
  package var others: [Leak] {
    let all: [String: Leak] = occurrences.reduce(into: [:]) { $0.merge($1.leaksByPath) { first, _ in first } }
    return all.filter { $0.key != leak.pathText }.sorted { $0.key < $1.key }.map(\.value)
  }
}

/// The findings of a whole trace.
package struct Report: Sendable {
  package let verdicts: [Verdict]
  /// The costliest first.
  package let findings: [Finding]
  package let ignored: [(finding: Finding, rule: IgnoreList.Rule)]
  package let unusedRules: [IgnoreList.Rule]
  /// The rules that cover a finding only by the fingerprint of an earlier release.
  package let outdatedRules: [(rule: IgnoreList.Rule, findings: [Finding])]
  package let crashes: [Crash]
  package let notes: [Note]
  package let coverage: Coverage
  package let flows: FlowMap
  private let ignoredFingerprints: Set<String>

  package init(_ trace: Trace, ignoring ignoreList: IgnoreList = IgnoreList(), presents: Bool = false)
    throws(TraceError)
  {
    let results = trace.tests.mapInParallel { test in
      Result { () throws(TraceError) in try Verdict(test, presents: presents) }
    }
    self.init(verdicts: try results.map { result throws(TraceError) in try result.get() }, ignoring: ignoreList)
  }

  package init(verdicts separate: [Verdict], ignoring ignoreList: IgnoreList) {
    let fingerprints: Set<String> = Set(separate.flatMap(\.leaks).map(\.fingerprint))
    let confirmed: [Verdict] = separate.map { $0.confirmingHolders(among: fingerprints) }
    let awaited: [Leak] = confirmed.flatMap(\.leaks).filter(\.hasHadGracePeriod)
    let lasting: Set<String> = Set(awaited.map(\.fingerprint)).subtracting(awaited.filter(\.hasGone).map(\.fingerprint))
    verdicts = confirmed.map {
      $0.judgedAgain(besideLastingBugs: lasting)?.confirmingHolders(among: fingerprints) ?? $0
    }
    var occurrences: [String: [Finding.Occurrence]] = [:]
    for verdict in verdicts {
      for (fingerprint, leaks) in Dictionary(grouping: verdict.leaks, by: \.fingerprint) {
        occurrences[fingerprint, default: []].append(
          Finding.Occurrence(
            test: verdict.test.name, leak: leaks[0], count: leaks.count, cost: leaks.map(\.cost).max() ?? Cost(),
            leaksByPath: Dictionary(leaks.map { ($0.pathText, $0) }) { first, _ in first },
            holderTypes: Set(leaks.compactMap { $0.holderName })))
      }
    }
    let all = occurrences.values.map(Finding.init)
      .sorted { ($1.cost, $0.leak.subject, $0.fingerprint) < ($0.cost, $1.leak.subject, $1.fingerprint) }
    let matches: IgnoreList.Matches = ignoreList.matches(in: all)
    let rules: [String: [IgnoreList.Rule]] = matches.covering
    outdatedRules = matches.outdated
    crashes = verdicts.compactMap(\.crash)
    findings = all.filter { rules[$0.fingerprint] == nil }
    ignored = all.compactMap { finding in rules[finding.fingerprint]?.first.map { (finding, $0) } }
    ignoredFingerprints = Set(rules.keys)
    let usedLines = Set(rules.values.joined().map(\.line))
    unusedRules = ignoreList.rules.filter { !usedLines.contains($0.line) }
    coverage = Self.coverage(of: verdicts)
    let checkedTypes: Set<String> = coverage.checkedTypes
    notes = verdicts.flatMap(\.notes).filter { $0.unshownType.map(checkedTypes.contains) != true }
    flows = FlowMap(merging: verdicts.map(\.flows), ignoring: ignoredFingerprints)
  }

  /// Counts a coordinator that several tests share once.
  private static func coverage(of verdicts: [Verdict]) -> Coverage {
    var total = verdicts.map(\.coverage).reduce(Coverage(), +)
    let repeated = verdicts.map(\.carriedOver).reduce(Coverage(), +)
    // The test that saw a shared coordinator first may be in another trace.
    total.tracked = max(total.tracked - repeated.tracked, verdicts.map(\.coverage.tracked).max() ?? 0)
    total.inUse = max(total.inUse - repeated.inUse, verdicts.map(\.coverage.inUse).max() ?? 0)
    return total
  }

  package var stepCount: Int { verdicts.reduce(0) { $0 + $1.test.steps.count } }
  /// The tests in which a leak could be hidden.
  package var notFullyJudged: [Verdict] { verdicts.filter { !$0.isFullyJudged } }
  /// Whether an earlier release recorded any of the tests.
  package var isFromEarlierRelease: Bool { verdicts.contains { $0.test.recorderVersion < Trace.version } }
  package var readsHeap: Bool { verdicts.allSatisfy(\.test.readsHeap) }

  /// The leaks of a test that are not ignored.
  package func leaks(in verdict: Verdict) -> [Leak] {
    verdict.leaks.filter { !ignoredFingerprints.contains($0.fingerprint) }
  }
}
