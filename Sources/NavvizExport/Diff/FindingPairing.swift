import NavvizAnalysis

/// Says which findings of a baseline and of a candidate build are the same bug.
struct FindingPairing {
  /// The baseline's findings, by the fingerprint of the candidate's.
  private var pairs: [String: [Finding]] = [:]
  /// The fingerprints of the baseline's findings that the candidate has too.
  private var remaining: Set<String> = []

  init(old: [Finding], new: [Finding]) {
    let oldBySubject: [String: [Finding]] = Dictionary(grouping: old, by: \.leak.subject)
    for finding in new {
      let namesakes: [Finding] = oldBySubject[finding.leak.subject] ?? []
      let same: [Finding] = namesakes.filter { $0.fingerprint == finding.fingerprint }
      pair(finding, with: same.isEmpty ? namesakes.filter { $0.leak.identity.matches(finding.leak.identity) } : same)
    }
    let matched: Set<String> = remaining
    for finding in new where baselineFindings(for: finding).isEmpty {
      let possible: [String] = finding.leak.identity.earlier.possible.filter { !matched.contains($0) }
      pair(finding, with: oldBySubject[finding.leak.subject]?.filter { possible.contains($0.fingerprint) } ?? [])
    }
  }

  func baselineFindings(for candidate: Finding) -> [Finding] { pairs[candidate.fingerprint] ?? [] }

  func isStillThere(_ baseline: Finding) -> Bool { remaining.contains(baseline.fingerprint) }

  private mutating func pair(_ candidate: Finding, with baseline: [Finding]) {
    pairs[candidate.fingerprint] = baseline
    remaining.formUnion(baseline.map(\.fingerprint))
  }
}
