import NavvizTrace

/// Explains the overdue objects that something in use holds.
package struct OrphanRule {
  let survivors: SurvivorList
  let replay: Replay

  package init(survivors: SurvivorList, replay: Replay) {
    self.survivors = survivors
    self.replay = replay
  }

  /// A culprit for each bug's object, without the screens and the descendants that leaked with it.
  package var culprits: [Culprit] {
    var reportedContainers: Set<ReplayedObject> = []
    let culprits: [Culprit] = survivors.all.compactMap { survivor in
      guard survivor.status.isOverdue, let hold = survivor.hold, !folds(survivor, heldBy: hold) else { return nil }
      // The screens of one leaked stack are one leak.
      let isInLeakedContainer: Bool = survivor.isScreen && hold.via.last?.role.isContainer == true
      guard !isInLeakedContainer || reportedContainers.insert(hold.via[0]).inserted else { return nil }
      // Nobody forgot to remove a view model from a list of children.
      let kind: LeakKind = survivor.isModel ? .retained : .orphaned
      return Culprit(kind, survivor.state, step: survivor.exit?.step ?? survivor.since, heldBy: hold)
    }
    return Self.namingCollections(in: culprits)
  }

  /// A cache may have one entry in a property, such as `head`, as well as in its collection. Both paths are one bug.
  private static func namingCollections(in culprits: [Culprit]) -> [Culprit] {
    func key(_ culprit: Culprit, without index: Int) -> [String] {
      [culprit.state.object.uniqueTypeName]
        + culprit.path.enumerated().map { $0.offset == index ? $0.element.type : $0.element.label }
    }
    func innerHops(of culprit: Culprit) -> [Int] {
      culprit.hold.helperHops.filter { $0 < culprit.path.count - 1 }.sorted()
    }
    var collections: [[String]: Hop] = [:]
    for culprit in culprits {
      for index in innerHops(of: culprit) where culprit.path[index].isCollection {
        collections[key(culprit, without: index)] = culprit.path[index]
      }
    }
    return culprits.map { culprit in
      var named: Culprit = culprit
      for index in innerHops(of: culprit) where !culprit.path[index].isCollection {
        named.hold.path[index] = collections[key(culprit, without: index)] ?? culprit.path[index]
      }
      return named
    }
  }

  private func orphan(_ state: LifecycleState) -> Survivor? {
    survivors[state].flatMap { $0.hold != nil && !$0.status.isExpected ? $0 : nil }
  }

  /// Whether another orphan accounts for this orphan: a flow above it that leaked no later, or an object that holds it.
  private func folds(_ survivor: Survivor, heldBy hold: HoldingPath) -> Bool {
    let leakedWithFlowAbove: Bool = survivor.flowsHolding.contains { flow in
      guard let above = orphan(flow), above.status.isOverdue else { return false }
      return above.since <= survivor.since
    }
    let isHeldByOrphan: Bool = hold.via.contains { object in
      orphan(replay[object]).map { !$0.flowsHolding.contains(survivor.state) } ?? false
    }
    return leakedWithFlowAbove || isHeldByOrphan
  }
}
