import NavvizTrace

/// What makes two leaks the same bug, in two tests or in two builds.
package struct BugIdentity: Equatable, Sendable {
  package private(set) var fingerprint: String
  /// What the fingerprint would be if its holder were certain.
  let fingerprintIfCertain: String
  package let earlier: EarlierFingerprints
  /// Nil in a version 1 trace.
  private let qualifiedSubject: String?
  /// Whether the leak is retained by something that could not be named for certain.
  private let isHolderUnknown: Bool
  /// Whether the leak is an object that outlived its screens.
  private let isSurvivor: Bool

  init(of culprit: Culprit) {
    let subject: ReplayedObject = culprit.state.object
    qualifiedSubject = subject.qualifiedType
    isHolderUnknown = culprit.path.isEmpty || culprit.outside?.isCertain == false
    isSurvivor = culprit.kind == .orphaned || culprit.kind == .retained
    earlier = EarlierFingerprints(of: culprit)
    let subjectNames: [String] = [culprit.kind.rawValue, subject.uniqueTypeName]
    let essence = PathEssence(of: culprit)
    // A subscription is one bug whether its source is the parent's, a global's or the subject's own.
    let start: [String] =
      essence.isSubscription && isSurvivor ? ["subscription", subject.uniqueTypeName] : subjectNames
    fingerprintIfCertain = NavvizJudge.fingerprint(of: start + essence.names)
    fingerprint = isHolderUnknown ? NavvizJudge.fingerprint(of: subjectNames) : fingerprintIfCertain
  }

  /// A stale pointer can make a holder uncertain in one test, though other tests have confirmed that holder.
  package mutating func confirm(ifAmong fingerprints: Set<String>) {
    if fingerprints.contains(fingerprintIfCertain) { fingerprint = fingerprintIfCertain }
  }

  /// Whether two leaks are the same bug, as far as the less detailed leak can tell.
  package func matches(_ other: BugIdentity) -> Bool {
    if fingerprint == other.fingerprint { return true }
    guard let qualifiedSubject, let otherSubject = other.qualifiedSubject else {
      return earlier.version1 == other.earlier.version1
    }
    guard qualifiedSubject == otherSubject, isSurvivor, other.isSurvivor else { return false }
    let isEitherUnknown: Bool = isHolderUnknown || other.isHolderUnknown
    let wasOutOfSight: Bool = earlier.version1 == other.earlier.version1
    return isEitherUnknown && wasOutOfSight || earlier.likely.contains(other.fingerprint)
  }
}

extension Hop {
  /// The property by its declaration, with its module and the types around it.
  var qualifiedDeclaration: String { "\(scope ?? declaringType).\(field ?? "")" }
}

func fingerprint(of parts: [String]) -> String { stableHash(parts.joined(separator: "|")) }

/// Twelve hexadecimal digits of a text's FNV-1a hash. Unlike `Hasher`, it is the same in every process.
package func stableHash(_ text: String) -> String {
  let hash = text.utf8.reduce(0xcbf2_9ce4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01b3 }
  return String(String((hash ^ hash >> 48) | 1 << 63, radix: 16).suffix(12))
}
