import NavvizTrace

/// The names on a leak's path that go into its fingerprint.
///
/// They depend on nothing but that path, so that they are the same whichever tests ran, and with or without the source.
struct PathEssence {
  let names: [String]
  /// Whether the names start at a closure or a known holder. The way there is left out, since the shortest way changes
  /// with each operator and each further subscriber.
  let isSubscription: Bool

  init(of culprit: Culprit) {
    let hold: Hold = culprit.hold
    let objects: [ReplayedObject] = [culprit.state.object] + culprit.edges.map(\.source)
    let modules: Set<String> = Set(objects.compactMap(\.module)).subtracting(Hold.modulesOfNavigation)
    let links: [PathLink] = hold.links(appModules: modules.union(Self.subscriber(in: hold).map { [$0] } ?? []))
    let start: Int? = Self.subscription(in: hold, links: links)
    isSubscription = start != nil
    let namesClosures: Bool = isSubscription || hold.outside != nil
    names = links[(start ?? 0)...].compactMap { Self.name(of: $0, namesClosures: namesClosures) }
  }

  /// The module of the path's last closure, if another module keeps that closure. A library is given the app's
  /// closures.
  private static func subscriber(in hold: Hold) -> String? {
    guard let index = hold.path.lastIndex(where: \.isClosure), index > 0 else { return nil }
    let closure: Hop = hold.path[index]
    let isLibrarysOwn: Bool = closure.module == hold.path[index - 1].module || KnownHolder(insides: [closure]) != nil
    return isLibrarysOwn ? nil : closure.module
  }

  private static func subscription(in hold: Hold, links: [PathLink]) -> Int? {
    links.lastIndex { link in
      let index: Int = link.range.lowerBound
      if link.isForeign { return link.knownHolder != nil && link.range.upperBound == hold.path.count }
      guard link.hops[0].function != nil, !hold.isPartOfEraser(index) else { return false }
      let keeper: Int? = hold.path[..<index].lastIndex { !$0.isInline }
      return keeper.map(hold.helperHops.contains) == true
    }
  }

  private static func name(of link: PathLink, namesClosures: Bool) -> String? {
    let hop: Hop = link.hops[link.hops.count - 1]
    if let foldedName = link.foldedName {
      let endsInProperty: Bool = link.knownHolder == nil && hop.isObjectProperty && !hop.isCollection && !hop.isGuessed
      return foldedName + (link.knownHolder == .assignment ? " assign" : endsInProperty ? " \(hop.field ?? "")" : "")
    }
    // Only its function tells one timer's or observer's closure from another's.
    guard hop.field != nil else { return namesClosures ? hop.label : hop.type }
    // A guessed field can differ between runs.
    return hop.isGuessed ? nil : hop.qualifiedDeclaration
  }
}
