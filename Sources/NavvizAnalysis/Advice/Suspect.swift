import NavvizJudge
import NavvizTrace

/// The reference of one hold that the team should change.
struct Suspect: Equatable, Sendable {
  enum Kind: Equatable, Sendable {
    case capture
    /// A strong property that should be weak or cleared.
    case property
    /// A collection that was never emptied.
    case collection
    /// A task, a timer or a library that the app has given the object itself.
    case holder
    /// UIKit's own links between controllers.
    case hierarchy
  }

  /// The words by which an object refers back to what owns it.
  private static let backReferenceWords: [String] = [
    "delegate", "parent", "output", "owner", "coordinator", "listener",
  ]

  let kind: Kind
  /// Its position among the links of the path.
  let link: Int
  /// The holder whose cure applies.
  let knownHolder: KnownHolder?

  /// - Parameter isScreenOwned: Whether only its screens ever held the leaked object, so that they are meant to.
  init?(in hold: Hold, links: [PathLink], isScreenOwned: Bool) {
    guard !links.isEmpty else { return nil }
    let start = KnownHolder(start: hold.outside?.kind)
    if let presentation = links.firstIndex(where: \.hops[0].isPresentation) {
      (kind, link, knownHolder) = (.hierarchy, presentation, nil)
    } else if hold.outside?.kind?.isTask == true {
      (kind, link, knownHolder) = (.holder, 0, start)
    } else if let (index, holder) = Self.holderOfTarget(in: links) {
      (kind, link, knownHolder) = (.holder, index, holder)
    } else if let index = Self.ownReference(in: hold, links: links, isScreenOwned: isScreenOwned) {
      let hop: Hop = links[index].hops[0]
      kind = hop.isClosure ? .capture : hop.isCollection ? .collection : .property
      link = index
      knownHolder = hop.isClosure ? links[..<index].last?.knownHolder ?? start : nil
    } else {
      link = links.lastIndex { !$0.hops[0].isUIKit } ?? links.count - 1
      kind = links[link].hops[0].isUIKit ? .hierarchy : .holder
      knownHolder = links[link].knownHolder ?? start
    }
  }

  /// The last link that is a display link or the like, unless the app has given that a proxy or a closure of its own.
  private static func holderOfTarget(in links: [PathLink]) -> (Int, KnownHolder)? {
    guard let index = links.lastIndex(where: { !$0.hops[0].isUIKit }), links[index].hops.last?.isClosure == false,
      let holder = links[index].knownHolder ?? KnownHolder(insides: links[index].hops), holder.row.targetHolder != nil
    else { return nil }
    return (index, holder)
  }

  /// Nil if the path ends in a library that the team's references only lead to.
  private static func ownReference(in hold: Hold, links: [PathLink], isScreenOwned: Bool) -> Int? {
    func hop(_ index: Int) -> Hop { links[index].hops[0] }
    let own: [Int] = links.indices.filter { index in
      let isSystemStart: Bool = hop(index).holder != nil && hop(index).holder != .global
      return !links[index].isForeign && !isSystemStart && !hold.isPartOfEraser(links[index].range.lowerBound)
    }
    guard let last: Int = own.last else { return nil }
    let endsInLibrary: Bool = links[(last + 1)...].contains { $0.isForeign && !$0.hops[0].isUIKit }
    guard !endsInLibrary || hop(last).isClosure else { return nil }
    let closure: Int? = own.last { hop($0).isClosure }
    let backReference: Int? = own.last { isBackReference(hop($0)) && (links.count == $0 + 1 || !hop($0 + 1).isInline) }

    guard hold.isCycle else {
      // What is nearer the leak is surer to free it, since an object further up may have other owners.
      let isChangeable: (Int) -> Bool = { hop($0).isCollection || hop($0).mutability == .variable && !hop($0).isInline }
      if let closure { return own.last { $0 > closure && (isChangeable($0) || $0 == backReference) } ?? closure }
      return own.last { hop($0).isCollection || $0 == backReference } ?? own.last { !hop($0).isInline } ?? last
    }
    if let closure { return closure }
    // A flow that only its screen holds would go at once if that reference were weak.
    guard isScreenOwned, !hold.path.indices.contains(where: hold.isPartOfEraser) else { return backReference ?? last }
    let stack: Int? = links.firstIndex { $0.hops[0].isUIKit && $0.hops[0].isCollection }
    return own.last { $0 < stack ?? 1 } ?? last
  }

  private static func isBackReference(_ hop: Hop) -> Bool {
    guard let name = hop.field?.lowercased(), !hop.isCollection, !name.hasPrefix("child") else { return false }
    // A parent's `profileCoordinator` is a child, and a screen's `coordinator` is its owner.
    return backReferenceWords.contains { $0 == "coordinator" ? name == $0 : name.contains($0) }
  }
}
