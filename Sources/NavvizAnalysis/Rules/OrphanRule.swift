import NavvizTrace

/// Finds what has finished and is still held by something in use.
///
/// A path, once found, is searched again only when one of its references ends, so that a test in which every round
/// leaks is still judged in linear time.
final class OrphanRule {
  struct Suspicion {
    let life: Life
    let exit: Life.Exit
    let path: HoldingPath
    /// The first settled step at which it was held.
    let since: Int
    let ancestors: [Life]
  }

  private let replay: Replay
  private var open: [Life: Suspicion] = [:]
  private var confirmed: [Life: Suspicion] = [:]
  private var dependents: [Entity: [Life]] = [:]
  private var unsure: Set<Life> = []
  /// The coordinators that outlived a settled state after finishing, and were then freed while the app went on.
  private(set) var releasedLate: [Life] = []
  /// What finished, and went down with the app before any settled state.
  private(set) var unjudged: [Life] = []
  private var hasEnded: Bool = false

  init(replay: Replay) {
    self.replay = replay
  }

  func observe() {
    let step = replay.step
    for life in replay.departed {
      for held in dependents[life.entity] ?? [] where open[held]?.path.holder === life.entity {
        confirmed[held] = open.removeValue(forKey: held)
      }
      // When a test's only window goes, nothing has finished: the test has.
      if life.isSubject, step.phase != .teardown, life.exit?.wasDropped == false || replay.hasWindow {
        unsure.insert(life)
      }
    }
    for entity in replay.effects.freed { noteFreed(replay[entity]) }
    hasEnded = hasEnded || step.action == .end
    guard step.phase != .teardown else { return }

    for life in replay.started + replay.arrived {
      open[life] = nil
      doubt(dependents.removeValue(forKey: life.entity) ?? [])
    }
    for edge in replay.effects.removedEdges where edge.strength == .strong && edge.target.isAlive {
      doubt((dependents[edge.target] ?? []) + [replay[edge.target]])
    }
    for (entity, _) in replay.effects.laidOut where !replay[entity].isActive { doubt(dependents[entity] ?? []) }
    let newlyHeld = replay.effects.addedEdges.filter { $0.strength == .strong }.map(\.target)
    doubtAllHeld(by: newlyHeld + (replay.started + replay.arrived).flatMap(\.entity.strongTargets))
    if step.isSettled { judge() }
  }

  /// The orphans, without those that fold into another.
  func results() -> [Suspicion] {
    let held = confirmed.merging(open) { first, _ in first }
    // One flow that came back may be kept for that. Several that each ran once, with a pause, are not.
    let paused = Dictionary(grouping: held.values.filter(\.life.mayHavePaused)) {
      [$0.path.holder?.id, $0.life.entity.type] + $0.path.hops.map(\.declaration)
    }
    let repeated = Set(paused.values.filter { $0.count > 1 }.joined().map(\.life))
    func isExcused(_ life: Life) -> Bool { life.isKeptOnPurpose && !repeated.contains(life) }
    let all = held.filter { life, suspicion in
      !isExcused(life) && !suspicion.path.via.contains { isExcused(replay[$0]) }
    }
    var containers: Set<Entity> = []
    return all.values.sorted { $0.life.entity.index < $1.life.entity.index }.filter { suspicion in
      guard !folds(suspicion, into: all) else { return false }
      // The screens of one leaked stack are one leak.
      guard !suspicion.life.entity.isCoordinator, let last = suspicion.path.via.last, last.kind != .screen,
        last.kind.isController
      else { return true }
      return containers.insert(suspicion.path.via[0]).inserted
    }
  }

  /// Every object that an orphan's finding accounts for.
  var covered: [Life] { Array(confirmed.keys) + open.keys }

  private func folds(_ suspicion: Suspicion, into all: [Life: Suspicion]) -> Bool {
    let life = suspicion.life
    if suspicion.ancestors.contains(where: { all[$0].map { $0.since <= suspicion.since } ?? false }) { return true }
    return suspicion.path.via.contains { entity in
      all[replay[entity]].map { !$0.ancestors.contains(life) } ?? false
    }
  }

  private func noteFreed(_ life: Life) {
    let wentWithApp = replay.stage.isEmpty || life.parent?.entity.isAlive == false
    if unsure.remove(life) != nil, !life.wasSeenFinished, life.isFinished, wentWithApp, life.exit?.step != replay.number
    {
      unjudged.append(life)
    }
    let isAppRunning = replay.step.phase != .teardown && !replay.inUse.isEmpty
    if isAppRunning { open[life] = nil }
    if life.entity.isCoordinator, life.wasSeenFinished, life.isFinished, !life.isKeptOnPurpose, confirmed[life] == nil,
      open[life] == nil, isAppRunning || hasEnded
    {
      releasedLate.append(life)
    }
  }

  private func doubt(_ lives: [Life]) {
    for life in lives where open[life] != nil { unsure.insert(life) }
  }

  /// Marks for another search whatever finished and hangs on these objects, unless a path to it is known.
  private func doubtAllHeld(by entities: [Entity]) {
    var (pending, seen) = (entities, Set<Entity>())
    while let entity = pending.popLast() {
      let life = replay[entity]
      guard !life.isActive, entity.kind != .window, entity.kind != .testCase, open[life] == nil,
        seen.insert(entity).inserted
      else { continue }
      if life.wasSeenFinished { unsure.insert(life) }
      pending += entity.strongTargets
    }
  }

  private func judge() {
    for life in unsure where life.entity.isAlive && life.isFinished && confirmed[life] == nil {
      life.wasSeenFinished = true
      let since = open.removeValue(forKey: life)?.since ?? replay.number
      guard let exit = life.exit, !life.isKeptOnPurpose || life.mayHavePaused, !isCached(life),
        let path = path(to: life)
      else { continue }
      let ancestors = (life.entity.isCoordinator ? life.parent : life.owner).map { [$0] + $0.ancestors } ?? []
      open[life] = Suspicion(life: life, exit: exit, path: path, since: since, ancestors: ancestors)
      for edge in path.edges { dependents[edge.source, default: []].append(life) }
    }
    unsure = []
    // The app is still up, so whatever went before now went by itself.
    if !replay.inUse.isEmpty { unjudged = [] }
  }

  private func path(to life: Life) -> HoldingPath? {
    HoldingPath.shortest(
      to: life.entity, through: { $0.kind != .testCase && !replay[$0].isKeptOnPurpose }, from: { replay[$0].isActive })
  }

  /// Whether a screen, or a container around it, is in a plain property of its owner or of the screen that embedded it.
  private func isCached(_ screen: Life) -> Bool {
    guard !screen.entity.isCoordinator else { return false }
    return sequence(first: screen.entity, next: \.host).contains { entity in
      entity.incoming.contains { edge in
        let keeper = replay[edge.source]
        let isHome = keeper === screen.owner || edge.source === replay[entity].lastHost && edge.source.kind == .screen
        return edge.isPlainProperty && isHome && keeper.isActive
      }
    }
  }
}
