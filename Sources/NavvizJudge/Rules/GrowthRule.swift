import NavvizTrace

/// Finds objects of one type that pile up under one holder, with no screen to show for them.
///
/// A pile grows in two ways: a holder gains coordinators or screens that are never used while the hierarchy does not
/// grow, or a home-made container hides one child after another.
package final class GrowthRule {
  private struct Key: Hashable {
    let holder: ReplayedObject
    let type: String
    let isOfHiddenChildren: Bool
  }

  /// The objects of one type under one holder.
  private final class Pile {
    /// How many references the holder has to each object.
    var references: [ReplayedObject: Int] = [:]
    var settledCount: Int = 0
    /// The references that began since the last settled state.
    var newcomers: [ReplayedReference] = []
    var rises: [(step: Int, edges: [ReplayedReference], followsNavigation: Bool)] = []
    /// Whether two members have ever shared a screen, or a member has had no screen to serve.
    var hasSpare: Bool = false
    /// For hidden children, whether the container has shown a child again.
    var isReused: Bool = false
    /// The number of rises when it was last judged.
    var judgedRiseCount: Int = 0
  }

  private static let risesNeeded: Int = 3
  /// The words that mark a tracked type as a model, and not as a flow.
  private static let contentWords: [String] = ["Model", "Item", "Row", "Cell", "Presenter", "Store", "State", "VM"]

  private let replay: Replay
  private var piles: [Key: Pile] = [:]
  /// The piles that have risen often enough to be worth a look.
  private var tall: [Key: Pile] = [:]
  /// The members of the piles that the last checkpoint judged.
  package private(set) var judgedAtCheckpoint: [Culprit] = []
  private var changed: Set<Key> = []
  private var changedContainers: Set<ReplayedObject> = []
  private var settledHierarchySize: Int = 0
  private var lastNavigationStep: Int = 0

  init(replay: Replay) {
    self.replay = replay
  }

  var hasUnjudgedPile: Bool {
    tall.contains { $0.value.rises.count > $0.value.judgedRiseCount && isGrowth($0.key, $0.value) }
  }
  var unjudged: [Culprit] { culprits(in: tall.filter { $0.value.rises.count > $0.value.judgedRiseCount }) }
  package var culprits: [Culprit] {
    culprits(in: replay.isRunningApp ? tall.filter { $0.value.judgedRiseCount > 0 } : tall)
  }

  func observe() {
    if replay.step.action == .judge { for pile in tall.values { pile.judgedRiseCount = pile.rises.count } }
    if replay.step.action == .checkpoint { judgePiles(with: replay.effects.waited) }
    // Backing out may shrink a pile by the one member that was in use, which must not excuse the others.
    guard replay.step.phase == .body else { return }
    if !replay.arrived.isEmpty || !replay.left.isEmpty || replay.step.action == .selectTab {
      lastNavigationStep = replay.number
    }
    for edge in replay.effects.addedEdges { count(edge, by: 1) }
    // A pile that goes with its holder was never cleared away.
    for edge in replay.effects.removedEdges where edge.source.isAlive { count(edge, by: -1) }
    for (container, _) in replay.effects.laidOut where container.role == .screen { changedContainers.insert(container) }
    guard replay.step.isSettled else { return }
    for key in changed where key.holder.isAlive { settle(key) }
    for container in changedContainers where container.isAlive { countHiddenChildren(of: container) }
    changed = []
    changedContainers = []
    settledHierarchySize = replay.hierarchy.count
  }

  /// In a running app a pile is judged once, when a member has had its grace period.
  private func judgePiles(with members: [ReplayedObject]) {
    let piles: [Key: Pile] = tall.filter { key, pile in
      pile.judgedRiseCount == 0 && isGrowth(key, pile)
        && pile.rises.contains { $0.edges.contains { members.contains($0.target) } }
    }
    for pile in piles.values { pile.judgedRiseCount = .max }
    judgedAtCheckpoint = culprits(in: piles)
  }

  private func pile(for key: Key) -> Pile {
    let pile: Pile = piles[key] ?? Pile()
    piles[key] = pile
    return pile
  }

  private func recordRise(of key: Key, by edges: [ReplayedReference]) {
    let pile: Pile = pile(for: key)
    pile.rises.append((replay.number, edges, lastNavigationStep > pile.rises.last?.step ?? .max))
    if pile.rises.count >= Self.risesNeeded { tall[key] = pile }
  }

  // MARK: Results

  private func culprits(in piles: [Key: Pile]) -> [Culprit] {
    func rank(_ edge: ReplayedReference) -> (Int, Int, Int, String) {
      (edge.target.index, edge.path.count, edge.source.index, "\(edge.path)")
    }
    let surplus: [(edge: ReplayedReference, step: Int)] = piles.filter(isGrowth).flatMap { key, pile in
      let rises = pile.rises.map { rise in
        rise.edges.filter { key.isOfHiddenChildren || isSurplus($0.target, in: pile) }.map { edge in
          (edge, key.isOfHiddenChildren ? rise.step : min(rise.step, replay[edge.target].milestones.madeStep))
        }
      }
      return rises.count { !$0.isEmpty } >= Self.risesNeeded ? Array(rises.joined()) : []
    }
    var seen: Set<ReplayedObject> = []
    let members: Set<ReplayedObject> = Set(surplus.map(\.edge.target))
    return surplus.sorted { rank($0.edge) < rank($1.edge) }
      .filter { !members.contains($0.edge.source) && seen.insert($0.edge.target).inserted }
      .map { Culprit(.accumulating, replay[$0.edge.target], step: $0.step, heldBy: HoldingPath(edges: [$0.edge])) }
  }

  private func isGrowth(_ key: Key, _ pile: Pile) -> Bool {
    guard !key.isOfHiddenChildren else { return !pile.isReused }
    guard pile.hasSpare, let edge = pile.rises.last?.edges.first else { return false }
    // A base class's list is a list of children, whatever its members know.
    let isBaseClassList: Bool = edge.path.count == 1 && edge.path[0].declaringType != edge.path[0].type
    let member: ReplayedObject = edge.target
    if member.role == .screen || member.knowsNavigation || member.statedParent != nil || isBaseClassList { return true }
    let comesByThePage: Bool = pile.rises.allSatisfy { $0.edges.count > 1 }
    guard comesByThePage || Self.contentWords.contains(where: member.type.contains) else { return true }
    // Models are a live screen's content, unless the user's navigation adds them one by one.
    return pile.rises.count { $0.followsNavigation && $0.edges.count == 1 } >= Self.risesNeeded - 1
  }

  /// A member that is put to use later was made ahead of time, and a member that is removed has not piled up.
  private func isSurplus(_ member: ReplayedObject, in pile: Pile) -> Bool {
    let isIdle: Bool = !replay[member].use.wasEverActive && !member.isReusable && member.origin != .earlierTest
    return isIdle && replay[member].isSubject && pile.references[member] != nil
  }

  // MARK: Members that are never used

  private func count(_ edge: ReplayedReference, by amount: Int) {
    guard edge.strength == .strong, edge.source.role != .root, edge.source !== edge.target,
      replay[edge.target].isSubject || edge.target.isCoordinator
    else { return }
    let key = Key(holder: edge.source, type: edge.target.uniqueTypeName, isOfHiddenChildren: false)
    let pile: Pile = pile(for: key)
    let total: Int = pile.references[edge.target, default: 0] + amount
    pile.references[edge.target] = total > 0 ? total : nil
    if amount > 0 { pile.newcomers.append(edge) }
    changed.insert(key)
  }

  private func settle(_ key: Key) {
    let pile: Pile = pile(for: key)
    let unused: [ReplayedReference] = pile.newcomers.filter { isSurplus($0.target, in: pile) }
    if pile.references.count > pile.settledCount, replay.hierarchy.count <= settledHierarchySize, !unused.isEmpty {
      recordRise(of: key, by: unused)
      pile.hasSpare = pile.hasSpare || !eachServesItsOwn(pile.rises.flatMap(\.edges).map(\.target))
    }
    pile.settledCount = pile.references.count
    pile.newcomers = []
  }

  /// Whether each member is a coordinator with a controller of its own in the hierarchy, as when each tab gets one at
  /// its first selection.
  private func eachServesItsOwn(_ members: [ReplayedObject]) -> Bool {
    let served = Set(members).map { member -> Set<ReplayedObject> in
      guard member.isCoordinator else { return [] }
      let links = (member.incoming + member.outgoing).filter { !$0.path.contains(where: \.isCollection) }
      return Set(links.map { $0.source === member ? $0.target : $0.source }.filter { replay[$0].isInHierarchy })
    }
    let counts = Dictionary(served.joined().map { ($0, 1) }, uniquingKeysWith: +)
    return served.allSatisfy { $0.contains { counts[$0] == 1 } }
  }

  // MARK: Hidden children

  private func countHiddenChildren(of container: ReplayedObject) {
    let kept: [KeptChild] = replay[container].whereabouts.keptChildren
    for (type, children) in Dictionary(grouping: container.children + kept.map(\.object), by: \.uniqueTypeName) {
      let key = Key(holder: container, type: type, isOfHiddenChildren: true)
      let pile: Pile = pile(for: key)
      let members: Set<ReplayedObject> = Set(pile.rises.flatMap(\.edges).map(\.target))
      let visible: [ReplayedObject] = children.filter { container.contents.visible.contains($0.id) }
      if visible.contains(where: members.contains) { pile.isReused = true }
      defer { pile.settledCount = children.count }
      guard children.count > pile.settledCount, pile.settledCount > 0, !children.contains(where: \.wasPrepared) else {
        continue
      }
      let hidden: [ReplayedReference] = children.filter { !visible.contains($0) && !members.contains($0) }
        .compactMap { spareHolder(of: $0, in: container, kept: kept) }
      if !hidden.isEmpty { recordRise(of: key, by: hidden) }
    }
  }

  /// What holds a hidden child, unless that shows that the app means to show it again.
  private func spareHolder(of child: ReplayedObject, in container: ReplayedObject, kept: [KeptChild])
    -> ReplayedReference?
  {
    guard let keptChild = kept.first(where: { $0.object === child }) else {
      let isKnownToApp: Bool = child.incoming.contains { $0.strength == .strong }
      return isKnownToApp ? nil : ReplayedReference(uikitFrom: container, to: child)
    }
    // With no call stack, nothing tells whether it was prepared.
    return keptChild.reference.path.contains(where: \.isCollection) && replay.hasCallStacks ? keptChild.reference : nil
  }
}
