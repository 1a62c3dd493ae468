import NavvizTrace

/// Which coordinator holds another as its child.
package final class Parentage {
  package fileprivate(set) var decision: ParentDecision?
  /// The parent, also after it has let go.
  package fileprivate(set) var lastParent: LifecycleState?

  func unlink() {
    decision = nil
    lastParent = nil
  }
}

/// Decides each coordinator's parent, by the first `ParentRule` that applies.
struct ParentInference {
  let replay: Replay

  /// Decides again wherever the last step could have changed the answer, and says whether any parent changed.
  func update() -> Bool {
    var didChange = false
    for object in affectedObjects() where object.isCoordinator && object.isAlive {
      let child = replay[object]
      let decision = ParentRule.allCases.lazy.compactMap { $0.decide(for: child, replay: replay) }.first
      let parent = decision?.coordinator
      if parent !== child.parent {
        if let parent, parent.descends(from: child) { breakCycle(from: parent, to: child) }
        didChange = true
      }
      child.parentage.decision = decision
      child.parentage.lastParent = parent ?? child.parentage.lastParent
    }
    return didChange
  }

  private func affectedObjects() -> [ReplayedObject] {
    let effects = replay.effects
    var affected = effects.reparented + effects.tracked
    for reference in effects.addedEdges + effects.removedEdges
    where reference.strength == .strong && reference.source.isCoordinator && reference.target.isCoordinator {
      affected += [reference.target, reference.source]
    }
    for object in effects.tracked { affected += object.outgoing.map(\.target) }
    if effects.freed.contains(where: \.isCoordinator) {
      affected += replay.inUse.filter { $0.parent?.object.isAlive == false }.map(\.object)
    }
    return affected.count > 1 ? Set(affected).sorted { $0.index < $1.index } : affected
  }

  /// Drops one link between a new parent and the child that it descends from: an inferred link, if there is any.
  private func breakCycle(from parent: LifecycleState, to child: LifecycleState) {
    let chain = Array(sequence(first: parent) { $0.parent }.prefix { $0 !== child })
    (chain.first { $0.parentage.decision?.rule != .stated } ?? chain.last)?.parentage.decision = nil
  }
}
