import NavvizTrace

/// Finds what has finished and is still held by something in use.
///
/// A path, once found, is searched again only when one of its references ends, so that a test in which every round
/// leaks is still judged in linear time.
final class OrphanRule {
  struct Candidate {
    let state: LifecycleState
    let exit: Exit
    let path: HoldingPath
    /// The first settled step at which it was held.
    let since: Int
    let flowsAbove: [LifecycleState]
  }

  private let replay: Replay
  /// The candidates whose holder is in use, and may yet let go.
  private var open: [LifecycleState: Candidate] = [:]
  /// Those that were still held when their holder itself finished.
  private var confirmed: [LifecycleState: Candidate] = [:]
  /// For each object, the candidates whose path runs through it.
  private var dependents: [ReplayedObject: [LifecycleState]] = [:]
  /// What must be judged again in the next settled state.
  private var dirty: Set<LifecycleState> = []

  init(replay: Replay) {
    self.replay = replay
  }

  /// Every object that an orphan's finding accounts for.
  var covered: [LifecycleState] { Array(confirmed.keys) + open.keys }

  func isCandidate(_ state: LifecycleState) -> Bool { open[state] != nil || confirmed[state] != nil }

  func observe() {
    let step = replay.step
    for state in replay.departed {
      for held in dependents[state.object] ?? [] where open[held]?.path.holder === state.object {
        confirmed[held] = open.removeValue(forKey: held)
      }
      if step.phase != .teardown, replay.hasFinishedWithinTest(state) { dirty.insert(state) }
    }
    guard step.phase != .teardown else { return }
    // What is freed along with the whole app was held to the end.
    for object in replay.effects.freed where !replay.inUse.isEmpty { open[replay[object]] = nil }
    if !open.isEmpty || !dirty.isEmpty || replay.hasFinishedSurvivors { invalidateChangedPaths() }
    if step.isSettled { judge() }
  }

  /// The orphans, without those that are kept on purpose or fold into another.
  func results() -> [Candidate] {
    let held = confirmed.merging(open) { first, _ in first }
    let repeated = Self.repeatedPauses(in: held.values)
    func isExcused(_ state: LifecycleState) -> Bool { state.isKeptOnPurpose && !repeated.contains(state) }
    let orphans = held.filter { state, candidate in
      !isExcused(state) && !isPartOfRouter(candidate) && !candidate.path.via.contains { isExcused(replay[$0]) }
    }
    var reportedContainers: Set<ReplayedObject> = []
    return orphans.values.sorted { $0.state.object.index < $1.state.object.index }.filter { candidate in
      guard !folds(candidate, into: orphans) else { return false }
      // The screens of one leaked stack are one leak.
      let isInLeakedContainer =
        !candidate.state.object.isCoordinator && candidate.path.via.last?.role.isContainer == true
      return !isInLeakedContainer || reportedContainers.insert(candidate.path.via[0]).inserted
    }
  }

  /// A model that a router has had in a property since its initializer is meant to last as long as the router does.
  private func isPartOfRouter(_ candidate: Candidate) -> Bool {
    guard case .state = candidate.exit.source, let holder = candidate.path.holder, holder.isRouter else { return false }
    let isInPlainProperty: Bool = candidate.path.hops.count == 1 && !candidate.path.hops[0].isCollection
    return isInPlainProperty && candidate.state.trackedOrder < replay[holder].trackedOrder
  }

  /// One flow that came back may be kept for that. Several of a kind that each ran once, with a pause, are not.
  private static func repeatedPauses(in candidates: some Sequence<Candidate>) -> Set<LifecycleState> {
    let byHolder = Dictionary(grouping: candidates.filter(\.state.mayHavePaused)) {
      [$0.path.holder?.id, $0.state.object.uniqueTypeName] + $0.path.hops.map(\.declaration)
    }
    return Set(byHolder.values.filter { $0.count > 1 }.joined().map(\.state))
  }

  /// Whether another orphan accounts for this one: a flow above it that leaked no later, or one that holds it.
  private func folds(_ candidate: Candidate, into orphans: [LifecycleState: Candidate]) -> Bool {
    let leakedWithFlowAbove = candidate.flowsAbove.contains { orphans[$0].map { $0.since <= candidate.since } ?? false }
    return leakedWithFlowAbove
      || candidate.path.via.contains { orphans[replay[$0]].map { !$0.flowsAbove.contains(candidate.state) } ?? false }
  }

  // MARK: Keeping paths up to date

  private func invalidateChangedPaths() {
    let activated = replay.started + replay.arrived
    for state in activated {
      open[state] = nil
      invalidate(dependents.removeValue(forKey: state.object) ?? [])
    }
    for reference in replay.effects.removedEdges where reference.strength == .strong && reference.target.isAlive {
      invalidate((dependents[reference.target] ?? []) + [replay[reference.target]])
    }
    for (container, _) in replay.effects.laidOut where !replay[container].isActive {
      invalidate(dependents[container] ?? [])
    }
    let newlyHeld = replay.effects.addedEdges.filter { $0.strength == .strong }.map(\.target)
    invalidateAllHeld(by: newlyHeld + activated.flatMap(\.object.strongTargets))
  }

  private func invalidate(_ states: [LifecycleState]) {
    for state in states where open[state] != nil { dirty.insert(state) }
  }

  /// Marks for another search whatever has finished and is held through these objects, unless a path to it is known.
  private func invalidateAllHeld(by objects: [ReplayedObject]) {
    var pending = objects
    var seen: Set<ReplayedObject> = []
    while let object = pending.popLast() {
      let state = replay[object]
      let endsSearch = state.isActive || object.role == .window || object.role == .root || open[state] != nil
      guard !endsSearch, seen.insert(object).inserted else { continue }
      if state.use.wasSeenFinished { dirty.insert(state) }
      pending += object.strongTargets
    }
  }

  // MARK: Judging

  private func judge() {
    for state in dirty where state.object.isAlive && state.isFinished && confirmed[state] == nil {
      let since = open.removeValue(forKey: state)?.since ?? replay.number
      let isExempt = state.isKeptOnPurpose && !state.mayHavePaused || isCachedScreen(state)
      guard !isExempt, let exit = state.use.exit, let path = path(to: state) else { continue }
      let isInCachedWindow =
        exit.wasHidden && !state.object.isCoordinator && !path.hops.contains(where: \.isAppCollection)
      guard !isInCachedWindow else { continue }
      open[state] = Candidate(state: state, exit: exit, path: path, since: since, flowsAbove: state.flowsAbove)
      for reference in path.edges { dependents[reference.source, default: []].append(state) }
    }
    dirty = []
  }

  private func path(to state: LifecycleState) -> HoldingPath? {
    HoldingPath.shortest(
      to: state.object, through: { $0.role != .root && !replay[$0].isKeptOnPurpose }, from: { replay[$0].isActive })
  }

  /// Whether a screen, or a container around it, is in a plain property of its owner or of the screen that embedded it.
  private func isCachedScreen(_ screen: LifecycleState) -> Bool {
    guard !screen.object.isCoordinator else { return false }
    return sequence(first: screen.object) { $0.container }.contains { object in
      object.incoming.contains { reference in
        let holder = replay[reference.source]
        let isEmbedder = reference.source === replay[object].placement.container && reference.source.role == .screen
        // A screen keeps its search controller in its navigation item.
        let isKeptByEmbedder =
          isEmbedder && reference.strength == .strong && !reference.path.contains { $0.isCollection || $0.isClosure }
        return holder.isActive && (reference.isPlainProperty && holder === screen.owner || isKeptByEmbedder)
      }
    }
  }
}
