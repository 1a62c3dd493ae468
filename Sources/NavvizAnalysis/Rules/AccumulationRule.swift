import NavvizTrace

/// Finds objects of one type that pile up under one holder although the stage does not grow.
final class AccumulationRule {
  private struct Key: Hashable {
    let holder: Entity
    let type: String
  }

  private final class Pile {
    var references: [Entity: Int] = [:]
    var settledCount: Int = 0
    var newcomers: [Edge] = []
    var rises: [(step: Int, edges: [Edge])] = []
    var hasFallen: Bool = false
    /// Whether two members have ever shared a screen, or one has had none to serve.
    var hasSpare: Bool = false
  }

  private static let risesNeeded: Int = 3

  private let replay: Replay
  private var piles: [Key: Pile] = [:]
  private var changed: Set<Key> = []
  private var settledStageSize: Int = 0

  init(replay: Replay) {
    self.replay = replay
  }

  func observe() {
    // Backing out may shrink a pile by the one member that was in use, which must not excuse the others.
    guard replay.step.phase == .body else { return }
    for edge in replay.effects.addedEdges { count(edge, by: 1) }
    for edge in replay.effects.removedEdges { count(edge, by: -1) }
    guard replay.step.isSettled else { return }
    for key in changed where key.holder.isAlive {
      guard let pile = piles[key] else { continue }
      if pile.references.count < pile.settledCount { pile.hasFallen = true }
      if pile.references.count > pile.settledCount, replay.stage.count <= settledStageSize {
        pile.rises.append((replay.number, pile.newcomers.filter { pile.references[$0.target] != nil }))
        pile.hasSpare = pile.hasSpare || !eachServesItsOwn(pile.rises.flatMap(\.edges).map(\.target))
      }
      (pile.settledCount, pile.newcomers) = (pile.references.count, [])
    }
    changed = []
    settledStageSize = replay.stage.count
  }

  /// Each object that piled up, with the reference that holds it and the step at which it came.
  func results(excluding covered: Set<Life>) -> [(edge: Edge, step: Int)] {
    let surplus = piles.values.filter { !$0.hasFallen && $0.hasSpare }.flatMap { pile -> [(edge: Edge, step: Int)] in
      let rises = pile.rises.map { rise in
        rise.edges.filter { isSurplus(replay[$0.target]) && !covered.contains(replay[$0.target]) }.map {
          ($0, rise.step)
        }
      }
      return rises.count(where: { !$0.isEmpty }) >= Self.risesNeeded ? Array(rises.joined()) : []
    }
    func rank(_ edge: Edge) -> (Int, Int, Int, String) {
      (edge.target.index, edge.path.count, edge.source.index, "\(edge.path)")
    }
    var seen: Set<Entity> = []
    let members = Set(surplus.map(\.edge.target))
    return surplus.sorted { rank($0.edge) < rank($1.edge) }
      .filter { !members.contains($0.edge.source) && seen.insert($0.edge.target).inserted }
  }

  /// Whether each is a coordinator that is linked to a controller on stage to which none of the others is, as when each
  /// tab gets one at its first selection.
  private func eachServesItsOwn(_ members: [Entity]) -> Bool {
    let served = Set(members).map { member -> Set<Entity> in
      guard member.isCoordinator else { return [] }
      let links = (member.incoming + member.outgoing).filter { !$0.path.contains(where: \.isCollection) }
      return Set(links.map { $0.source === member ? $0.target : $0.source }.filter { replay[$0].isOnStage })
    }
    let counts = Dictionary(served.joined().map { ($0, 1) }, uniquingKeysWith: +)
    return served.allSatisfy { $0.contains { counts[$0] == 1 } }
  }

  /// One that is put to use later was made ahead of time, and has not piled up.
  private func isSurplus(_ life: Life) -> Bool { !life.wasEverActive && !life.entity.isReusable }

  private func count(_ edge: Edge, by amount: Int) {
    guard edge.strength == .strong, edge.source.kind != .testCase, edge.source !== edge.target,
      replay[edge.target].isSubject
    else { return }
    let key = Key(holder: edge.source, type: edge.target.type)
    let pile = piles[key] ?? Pile()
    piles[key] = pile
    let total = pile.references[edge.target, default: 0] + amount
    pile.references[edge.target] = total > 0 ? total : nil
    if amount > 0 { pile.newcomers.append(edge) }
    changed.insert(key)
  }
}
