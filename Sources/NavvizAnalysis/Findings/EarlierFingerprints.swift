import NavvizTrace

/// The fingerprints that earlier releases could have given a leak, which their ignore files and baselines still hold.
///
/// This is the only place that knows what each release could read.
struct EarlierFingerprints: Equatable, Sendable {
  /// What the release of format version 1 most likely called the leak. That release knew no modules, and no holders
  /// outside the app's objects.
  let version1: String
  /// What an earlier release called the leak if it saw what navviz sees now, `version1` included.
  let likely: [String]
  /// What version 1 called the leak if it could not read one of the path's closures, as happened in some generic code.
  /// The path does not tell, so these count only for an ignore line or a baseline's finding that has no better match.
  let possible: [String]

  /// - Parameter cycle: For a leak that is named after a timer or an observer, the cycle through that holder's insides.
  init(kind: Leak.Kind, subject: ReplayedObject, path: [Hop], outside: OutsideReference?, cycle: [Hop]? = nil) {
    let heldFromOutside: String = fingerprint(of: [Leak.Kind.retained.rawValue, subject.type])
    let readPath: [Hop] = cycle ?? path
    let isOutOfSight: Bool = cycle == nil && outside != nil || readPath.contains { $0.wrapper != nil }
    let needsHolder: Bool = kind != .releasedEarly
    if needsHolder, isOutOfSight {
      version1 = heldFromOutside
    } else {
      version1 = fingerprint(of: [kind.rawValue, subject.type] + readPath.map(\.declaration))
    }
    likely = [version1]
    possible = needsHolder && readPath.contains(where: \.isClosure) ? [heldFromOutside] : []
  }
}
