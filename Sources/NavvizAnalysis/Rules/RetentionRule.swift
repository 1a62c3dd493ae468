import NavvizTrace

/// Finds what is still alive after its test with nothing that may rightly hold it.
struct RetentionRule {
  struct Retention {
    let life: Life
    /// The cycle, or nil if the object is held from outside.
    let cycle: HoldingPath?
  }

  let replay: Replay

  /// Judges the last state of the replay. What the `covered` objects hold is accounted for by their findings.
  func results(excluding covered: Set<Life>) -> [Retention] {
    let alive = replay.scene.entities.filter(\.isAlive)
    let anchors = alive.filter { $0.kind == .window || $0.kind == .testCase || $0.isInherited || $0.isReusable }
    let anchored = reachable(from: anchors) { _ in true }
    let survivors = Set(alive.filter { !anchored.contains($0) && !covered.contains(replay[$0]) })
    var explained = reachable(from: covered.map(\.entity).filter(\.isAlive)) { !anchored.contains($0) }

    var results: [Retention] = []
    var reported: Set<Life> = covered
    for group in components(of: survivors) {
      let members = Set(group)
      let subjects = group.map { replay[$0] }.filter(\.isSubject)
        .sorted {
          ($0.entity.isCoordinator ? 0 : 1, $0.entity.index) < ($1.entity.isCoordinator ? 0 : 1, $1.entity.index)
        }
      func cycle(through life: Life, usesPresentation: Bool) -> Retention? {
        HoldingPath.shortest(
          to: life.entity, usesPresentation: usesPresentation, through: members.contains, from: { $0 === life.entity }
        ).map { Retention(life: life, cycle: $0) }
      }
      var found = subjects.lazy.compactMap { cycle(through: $0, usesPresentation: false) }.first
      if found == nil, !explained.contains(group[0]) {
        // A stack that is held from outside shows as the first of its screens.
        let candidates = subjects.isEmpty ? group.flatMap(\.children).map { replay[$0] }.filter(\.isSubject) : subjects
        found = candidates.first(where: hasFinished).map {
          cycle(through: $0, usesPresentation: true) ?? Retention(life: $0, cycle: nil)
        }
      }
      if let found, !isFolded(found.life, into: reported, explained: explained) {
        results.append(found)
        reported.insert(found.life)
      }
      explained.formUnion(reachable(from: group) { !explained.contains($0) && !anchored.contains($0) })
    }
    // A screen or a descendant that is held on its own, beside its leaked coordinator, still belongs to that leak.
    return results.filter {
      $0.cycle != nil && $0.life.entity.isCoordinator || !family(of: $0.life).contains(where: reported.contains)
    }
    .sorted { $0.life.entity.index < $1.life.entity.index }
  }

  private func hasFinished(_ life: Life) -> Bool { life.isFinished && life.exit?.wasDropped == false }

  private func isFolded(_ life: Life, into reported: Set<Life>, explained: Set<Entity>) -> Bool {
    explained.contains(life.entity) && family(of: life).contains(where: reported.contains)
  }

  private func family(of life: Life) -> [Life] {
    (life.entity.isCoordinator ? life.parent : life.owner).map { [$0] + $0.ancestors } ?? []
  }

  private func reachable(from starts: [Entity], through canEnter: (Entity) -> Bool) -> Set<Entity> {
    var (seen, pending) = (Set(starts), starts)
    while let entity = pending.popLast() {
      for target in entity.strongTargets where canEnter(target) && seen.insert(target).inserted {
        pending.append(target)
      }
    }
    return seen
  }

  /// The groups of objects that all reach one another, each before the groups that it holds (Kosaraju's algorithm).
  private func components(of entities: Set<Entity>) -> [[Entity]] {
    var (finished, seen) = ([Entity](), Set<Entity>())
    for start in entities.sorted(by: { $0.index > $1.index }) {
      var stack: [(entity: Entity, isExpanded: Bool)] = [(start, false)]
      while let (entity, isExpanded) = stack.popLast() {
        if isExpanded {
          finished.append(entity)
        } else if seen.insert(entity).inserted {
          stack.append((entity, true))
          stack += entity.strongTargets.filter(entities.contains).sorted { $0.index < $1.index }.map { ($0, false) }
        }
      }
    }
    var unassigned = entities
    return finished.reversed().compactMap { start in
      guard unassigned.remove(start) != nil else { return nil }
      var (group, next) = ([start], 0)
      while next < group.count {
        group += group[next].strongIncoming.map(\.source).filter { unassigned.remove($0) != nil }
        next += 1
      }
      return group
    }
  }
}
