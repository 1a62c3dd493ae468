import NavvizTrace

/// The fingerprints that earlier releases could have given a leak, which their ignore files and baselines still hold.
///
/// This is the only place that knows what each release could read.
package struct EarlierFingerprints: Equatable, Sendable {
  /// What the release of format version 1 most likely called the leak. That release knew no modules, and no holders
  /// outside the app's objects.
  package let version1: String
  /// What an earlier release called the leak if it saw what navviz sees now, `version1` included.
  package let likely: [String]
  /// What an earlier release called the leak if it missed one of the path's closures. Version 1 could not read some
  /// generic code, and version 2 could take another word of a task for the task's closure. The path does not tell, so
  /// these count only for an ignore line or a baseline's finding that has no better match.
  package let possible: [String]

  init(of culprit: Culprit) {
    let subject: ReplayedObject = culprit.state.object
    let heldFromOutside: String = fingerprint(of: [LeakKind.retained.rawValue, subject.type])
    let readPath: [Hop] = culprit.systemCycle ?? culprit.path
    let isOutside: Bool = culprit.systemCycle == nil && culprit.outside != nil
    let needsHolder: Bool = culprit.kind != .releasedEarly
    if needsHolder, isOutside || readPath.contains(where: { $0.wrapper != nil || $0.isGuessed }) {
      version1 = heldFromOutside
    } else {
      version1 = fingerprint(of: [culprit.kind.rawValue, subject.type] + readPath.map(\.declaration))
    }
    var asCycle: Culprit = culprit
    asCycle.hold.path = readPath
    asCycle.hold.outside = nil
    likely = [version1] + Self.version2(of: culprit) + (culprit.systemCycle == nil ? [] : Self.version2(of: asCycle))
    possible =
      needsHolder && readPath.hasClosure ? [heldFromOutside] + Self.version2(skippingTaskClosureOf: culprit) : []
  }

  private static func version2(skippingTaskClosureOf culprit: Culprit) -> [String] {
    let startsAtTask: Bool = culprit.path.first?.holder?.isTask == true
    guard startsAtTask, culprit.path.dropFirst().first?.isClosure == true else { return [] }
    var skipping: Culprit = culprit
    skipping.hold.path.remove(at: 1)
    return version2(of: skipping)
  }

  private static func version2(of culprit: Culprit) -> [String] {
    func name(_ kind: LeakKind, _ hops: [String]) -> String {
      fingerprint(of: [kind.rawValue, culprit.state.object.uniqueTypeName] + hops)
    }
    func names(isFromOutside: Bool) -> [String] {
      culprit.path.filter { $0.field == nil || !$0.isGuessed }.map { hop in
        hop.field != nil ? hop.qualifiedDeclaration : isFromOutside ? hop.label : hop.type
      }
    }
    guard culprit.outside?.isCertain != false else { return [name(culprit.kind, [])] }
    let same: String = name(culprit.kind, names(isFromOutside: culprit.outside != nil))
    // Version 2 saw these places only after a test, and then only by a guess or not at all.
    let wasOutOfSight: Bool = culprit.path.contains { $0.isGuessed || $0.wrapper != nil && $0.wrapper != "Mutex" }
    guard wasOutOfSight, culprit.kind != .releasedEarly else { return [same] }
    return [same, name(.retained, names(isFromOutside: true)), name(.retained, [])]
  }
}
