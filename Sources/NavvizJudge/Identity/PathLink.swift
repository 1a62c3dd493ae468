import NavvizTrace

/// One step of a path as a person is shown it: a hop of the team's code, or all the insides of a library.
package struct PathLink: Equatable, Sendable {
  /// The positions of its hops in the whole path.
  package let range: Range<Int>
  package let hops: [Hop]
  /// Whether the team cannot change it.
  package let isForeign: Bool
  /// For a library's insides, what they are called.
  package let foldedName: String?
  package let knownHolder: KnownHolder?

  package var label: String { foldedName ?? hops[0].label }
  package var description: String { foldedName ?? hops[0].description }
  /// The line of the team's closure or `await`.
  package var site: SourceSite? { isForeign ? nil : hops[0].site }
}

extension Hold {
  private static let systemModules: Set<String> = [
    "Swift", "_Concurrency", "Synchronization", "Observation", "Dispatch", "Foundation", "FoundationEssentials",
    "_FoundationCollections", "HeadlessUIKit", "UIKit", "__C",
  ]

  /// The path, with each stretch outside the team's code as one link.
  ///
  /// - Parameters:
  ///   - appModules: The modules that are certainly the team's.
  ///   - projectModules: Further modules whose source is in the project. A copy of a known library may be among them.
  package func links(appModules: Set<String>, projectModules: Set<String> = []) -> [PathLink] {
    let strict: [PathLink] = links(outside: appModules)
    // The team's own `SubscriptionStore` has the name of a publisher's part, but keeps no closure.
    let known: [PathLink] = strict.filter { link in
      guard let holder = link.knownHolder, holder != .container else { return false }
      return holder != .subscription || path.dropFirst(link.range.upperBound).first?.isClosure == true
    }
    return links(outside: appModules.union(projectModules.subtracting(known.flatMap(\.hops).compactMap(\.module))))
  }

  private func links(outside ownModules: Set<String>) -> [PathLink] {
    var links: [PathLink] = []
    var start: Int = 0
    while start < path.count {
      let end: Int = path.indices[start...].first { !isInside(libraryAt: $0, ownModules: ownModules) } ?? path.count
      links.append(end > start ? foldedLink(start..<end) : plainLink(at: start, ownModules: ownModules))
      start = max(end, start + 1)
    }
    return links
  }

  private func isInside(libraryAt index: Int, ownModules: Set<String>) -> Bool {
    let hop: Hop = path[index]
    guard let module = hop.module, !ownModules.contains(module), hop.holder == nil || hop.holder == .global else {
      return false
    }
    // A property that the app's class inherits says where the path leaves the app.
    let isInherited: Bool = hop.declaringType != hop.type
    return !(isInherited && (!helperHops.contains(index) || isListOfBaseClass(hop)))
  }

  /// A list that a library's base class declares counts as the app's, which must empty it.
  private func isListOfBaseClass(_ hop: Hop) -> Bool {
    hop.isCollection && hop.declaringType != hop.type && !Self.systemModules.contains(hop.module ?? "")
  }

  private func plainLink(at index: Int, ownModules: Set<String>) -> PathLink {
    let hop: Hop = path[index]
    let isOwn: Bool = hop.module.map { ownModules.contains($0) || isListOfBaseClass(hop) } ?? (hop.holder != .cycle)
    return PathLink(
      range: index..<index + 1, hops: [hop], isForeign: hop.isUIKit || !isOwn, foldedName: nil, knownHolder: nil)
  }

  private func foldedLink(_ range: Range<Int>) -> PathLink {
    let hops: [Hop] = Array(path[range])
    let modules: [String] = hops.compactMap(\.module)
    let module: String = modules.last { !Self.systemModules.contains($0) } ?? modules[modules.count - 1]
    let library: String = module == "HeadlessUIKit" ? "UIKit" : module
    let known: KnownHolder? = KnownHolder(
      insides: hops.filter { $0.module != "HeadlessUIKit" && $0.module != "NavvizRouting" })
    // A single property, as `UIAction.handler` is, says more than the library's name.
    let name: String? = known?.row.name(library) ?? (hops.count == 1 && !hops[0].isClosure ? nil : "inside \(library)")
    return PathLink(range: range, hops: hops, isForeign: true, foldedName: name, knownHolder: known)
  }
}
