import NavvizAnalysis
import NavvizJudge
import NavvizTrace

/// A finding in the JSON report and in the viewer.
struct JSONFinding: Encodable {
  struct Hop: Encodable {
    let label: String
    let site: String?
    let guessed: Bool?
    /// The hops that a library's insides stand for.
    let inside: [String]?

    init(_ link: PathLink) {
      label = link.label
      site = link.site?.description
      guessed = link.hops.contains(where: \.isGuessed).ifTrue
      inside = link.foldedName == nil ? nil : link.hops.map(\.label)
    }
  }

  /// Another chain of references that holds the same object.
  struct Hold: Encodable {
    let hops: [Hop]
    /// Nil if the change for an earlier hold ends this one too.
    let suspect: Int?
    let site: String?
  }

  struct Keeps: Encodable {
    let screens: Int
    let objects: Int
    let bytes: Int?
    let text: String
  }

  struct Holder: Encodable {
    let kind: String?
    let certain: Bool
    let property: String?
  }

  struct RelatedLine: Encodable {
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
  let alsoHeldBy: [Hold]?
  let keeps: Keeps?
  let otherPaths: [String]?
  let otherHolders: [OtherHolder]?
  let message: String
  let explanation: String
  let fix: String
  let site: String?
  let places: [RelatedLine]
  let reason: String?
  var occurrences: [Occurrence]

  init(_ finding: Finding, reason: String? = nil, snapshot: (Finding.Occurrence) -> String? = { _ in nil }) {
    let leak: Leak = finding.leak
    let others: [Leak]? = finding.others.isEmpty ? nil : finding.others
    kind = leak.kind.rawValue
    subject = leak.subject
    fingerprint = leak.fingerprint
    firstReleaseFingerprint = leak.firstReleaseFingerprint
    path = leak.advice[0].links.map(\.description)
    suspect = leak.advice[0].suspectLink
    hops = leak.advice[0].links.map(Hop.init)
    let holds: [Hold] = leak.advice.dropFirst().map {
      Hold(
        hops: $0.links.map(Hop.init), suspect: $0.suspectLink,
        site: $0.suspectLink == nil ? nil : leak.site(of: $0)?.description)
    }
    alsoHeldBy = holds.isEmpty ? nil : holds
    let cost: Cost = finding.cost
    keeps = cost.text.map { Keeps(screens: cost.screens, objects: cost.objects, bytes: cost.bytes, text: $0) }
    holder = leak.outside.map { Holder(kind: $0.kind?.rawValue, certain: $0.isCertain, property: $0.property) }
    otherPaths = others?.map(\.pathText)
    otherHolders = others?.map { OtherHolder(path: $0.pathText, site: $0.site?.description) }
    message = leak.headline
    explanation = leak.explanation
    fix = leak.fix
    site = leak.site?.description
    places = leak.places.map { RelatedLine(site: $0.site.description, text: $0.text) }
    self.reason = reason
    occurrences = finding.occurrences.map {
      Occurrence(
        test: $0.test, step: $0.leak.step, count: $0.count, action: $0.leak.action,
        site: $0.leak.actionSite?.description, backOut: $0.leak.isBackOut.ifTrue, snapshot: snapshot($0))
    }
  }
}
