import NavvizTrace

/// What makes two leaks the same bug, in two tests or in two builds.
struct BugIdentity: Equatable, Sendable {
  let fingerprint: String
  let earlier: EarlierFingerprints
  /// Nil in a version 1 trace.
  private let qualifiedSubject: String?
  /// Whether the leak is retained by something that could not be named for certain.
  private let isHolderUnknown: Bool

  init(kind: Leak.Kind, subject: ReplayedObject, path: [Hop], outside: OutsideReference?, cycle: [Hop]? = nil) {
    qualifiedSubject = subject.qualifiedType
    isHolderUnknown = path.isEmpty || outside?.isCertain == false
    earlier = EarlierFingerprints(kind: kind, subject: subject, path: path, outside: outside, cycle: cycle)

    // Only its function tells one timer's or observer's closure from another's. A guessed field can differ between runs.
    let hops = path.filter { $0.field == nil || !$0.isGuessed }.map { hop -> String in
      guard let field = hop.field else { return outside == nil ? hop.type : hop.label }
      return "\(hop.scope ?? hop.declaringType).\(field)"
    }
    fingerprint = NavvizAnalysis.fingerprint(
      of: [kind.rawValue, qualifiedSubject ?? subject.type] + (isHolderUnknown ? [] : hops))
  }

  /// Whether two leaks are the same bug, as far as the less detailed leak can tell.
  func matches(_ other: BugIdentity) -> Bool {
    if fingerprint == other.fingerprint { return true }
    guard earlier.version1 == other.earlier.version1 else { return false }
    guard let qualifiedSubject, let otherSubject = other.qualifiedSubject else { return true }
    return qualifiedSubject == otherSubject && (isHolderUnknown || other.isHolderUnknown)
  }
}

func fingerprint(of parts: [String]) -> String { stableHash(parts.joined(separator: "|")) }

/// Twelve hexadecimal digits of a text's FNV-1a hash. Unlike `Hasher`, it is the same in every process.
package func stableHash(_ text: String) -> String {
  let hash = text.utf8.reduce(0xcbf2_9ce4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01b3 }
  return String(String((hash ^ hash >> 48) | 1 << 63, radix: 16).suffix(12))
}
