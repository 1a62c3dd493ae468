import NavvizJudge
import NavvizTrace

/// What to change about one of a leak's holds, and where.
package struct Advice: Equatable, Sendable {
  let hold: Hold
  package let links: [PathLink]
  let suspect: Suspect?
  /// Whether the change for another hold ends this hold too.
  var isCovered: Bool = false

  /// The position among the links of the reference to change, unless another change will do.
  package var suspectLink: Int? { isCovered ? nil : suspect?.link }
  /// The hop to change. For a library's insides, it is their last.
  var suspectHop: Hop? { suspect.flatMap { links[$0.link].hops.last } }
  /// The team's last property before the suspect, which leads to it.
  var entry: Hop? {
    links[..<(suspect?.link ?? 0)].last { !$0.isForeign && $0.hops[0].isObjectProperty && !isInsideHolder($0) }?.hops[0]
  }

  private func isInsideHolder(_ link: PathLink) -> Bool {
    suspect?.kind == .holder && suspect?.knownHolder != nil && KnownHolder(insides: link.hops) == suspect?.knownHolder
  }
}

extension Leak {
  /// The reference to change in its first hold. For a library's insides, it is their last.
  package var suspect: Hop? { advice[0].suspectHop }

  /// A finding names no more holds than this.
  private static let holdLimit: Int = 4

  /// The advice for the first hold, and then for each other hold that would keep the object alive without it.
  ///
  /// A hold that the same change ends is listed only if it is of another kind, as a cycle is beside the run loop.
  func makeAdvice() -> [Advice] {
    var all: [Advice] = [advice(for: hold)]
    guard kind != .releasedEarly, !hold.path.isEmpty else { return all }
    let hopsAfterSuspect: Int = hold.path.count - (all[0].suspect.map { all[0].links[$0.link].range.upperBound } ?? 0)
    for other in otherHolds where other.sharedHopCount <= hopsAfterSuspect && all.count < Self.holdLimit {
      var next: Advice = advice(for: other)
      next.isCovered = all.contains { earlier in
        earlier.suspectHop.map { other.path.contains(where: $0.isSameReference) } == true
      }
      if !next.isCovered || isOfNewKind(other, beside: all.map(\.hold)) { all.append(next) }
    }
    return all
  }

  /// Whether a hold shows a second way in which the object is kept: an outside holder beside a holder in the app.
  private func isOfNewKind(_ hold: Hold, beside named: [Hold]) -> Bool {
    // On Linux a timer can be read, so an object that keeps its own timer is in a cycle that says nothing more.
    guard !hold.path.isThroughFoundation else { return false }
    func start(of hold: Hold) -> HolderKind? { hold.outside?.kind.flatMap { $0 == .cycle ? nil : $0 } }
    return !named.contains { start(of: $0) == start(of: hold) }
  }

  private func advice(for hold: Hold) -> Advice {
    // With no source to tell, a view model is taken for the team's.
    let isSubjectOwn: Bool = source.ownModules.isEmpty || source.ownModules.contains(subjectModule)
    let modules: Set<String> =
      isSubjectOwn ? appModules.union([subjectModule]).subtracting(Hold.modulesOfNavigation) : appModules
    let links: [PathLink] = hold.links(appModules: modules, projectModules: source.ownModules)
    return Advice(hold: hold, links: links, suspect: Suspect(in: hold, links: links, isScreenOwned: isScreenOwned))
  }
}
