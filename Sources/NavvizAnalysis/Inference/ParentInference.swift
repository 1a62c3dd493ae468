import Foundation
import NavvizTrace

/// Decides a coordinator's parent: the stated one, or else the coordinator that holds it most directly.
struct ParentInference {
  let replay: Replay

  /// Decides again wherever the last step could have changed the answer, and says whether any changed.
  func update() -> Bool {
    let effects = replay.effects
    var affected = effects.reparented + effects.tracked
    for edge in effects.addedEdges + effects.removedEdges where edge.strength == .strong && edge.source.isCoordinator {
      affected += [edge.target, edge.source]
    }
    for entity in effects.tracked { affected += entity.outgoing.map(\.target) }
    if effects.freed.contains(where: \.isCoordinator) { affected += replay.inUse.map(\.entity) }

    var isChanged = false
    for entity in Set(affected).sorted(by: { $0.index < $1.index }) where entity.isCoordinator && entity.isAlive {
      let (life, parent) = (replay[entity], parent(of: replay[entity]))
      guard parent !== life.parent else { continue }
      // Only a stated parent can close a cycle. It outranks the inferred links around it.
      if let parent, let below = sequence(first: parent, next: \.parent).first(where: { $0.parent === life }) {
        let chain = sequence(first: parent, next: \.parent).prefix { $0 !== life }
        (chain.first { $0.entity.statedParent !== $0.parent?.entity } ?? below).parent = nil
      }
      life.parent = parent
      isChanged = true
    }
    return isChanged
  }

  private func parent(of child: Life) -> Life? {
    if let stated = child.entity.statedParent, stated.isAlive, stated.isCoordinator { return replay[stated] }
    func rank(_ edge: Edge) -> (Int, Int, Int) {
      let holder = replay[edge.source]
      let familiarity = holder === child.parent ? 0 : holder === child.opener ? 1 : holder.isActive ? 2 : 3
      return (edge.path.count, familiarity, holder.trackedOrder)
    }
    return child.entity.incoming.filter { canBeParent($0, of: child) }.min { rank($0) < rank($1) }
      .map { replay[$0.source] }
  }

  private func canBeParent(_ edge: Edge, of child: Life) -> Bool {
    let holder = replay[edge.source]
    guard edge.strength == .strong, edge.source.isCoordinator, holder !== child else { return false }
    if holder.trackedOrder > child.trackedOrder, !isYoungParent(edge, of: child) { return false }
    if holder.parent === child, holder.entity.statedParent !== child.entity, holder.trackedOrder < child.trackedOrder {
      // Of two that hold each other the older is the parent, though the younger was seen to hold first.
      return true
    }
    return !holder.descends(from: child)
  }

  /// A parent can be tracked after its children, when it is given them or makes them before `super.init`. That is told
  /// apart here from a child that points back at its parent.
  private func isYoungParent(_ edge: Edge, of child: Life) -> Bool {
    let holder = replay[edge.source]
    let field = edge.path[0].field?.lowercased() ?? ""
    return edge.path.dropFirst().allSatisfy(\.isInline)
      && !["parent", "delegate", "listener", "owner"].contains { field.contains($0) }
      && child.firstActiveInWindow.map { $0 >= holder.trackedStep } ?? true
      && holder.opener !== child
      && !holder.entity.incoming.contains { $0.source === child.entity && $0.strength == .strong && $0.path.count == 1 }
  }
}
