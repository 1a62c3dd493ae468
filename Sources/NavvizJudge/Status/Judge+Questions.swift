import NavvizTrace

// What the recorder asks while a test runs.

extension Judge {
  /// Whether a verdict may depend on what happens beside the live app once the test's body has ended.
  package var needsLiveApp: Bool { !pending.isEmpty || !earlyReleases.unjudged.isEmpty || growth.hasUnjudgedPile }

  /// Whether anything has outlived its screens, for whatever reason.
  package var hasSurvivors: Bool { hasRemainingSurvivors || !survivors.releasedLate.isEmpty }
  /// Whether anything has outlived its screens and has not since gone by itself.
  package var hasRemainingSurvivors: Bool { !survivors.isEmpty }

  /// What is worth waiting for: the objects that are overdue or have piled up, and the screens of freed coordinators.
  package var overdue: [ObjectID] {
    let objects: [ReplayedObject] =
      pendingSurvivors.filter(\.status.isOverdue).map(\.object) + growth.unjudged.map(\.state.object)
      + earlyReleases.unjudged.map(\.pointers[0].source)
    return objects.map(\.id)
  }

  /// What a running app gives a grace period: the objects that are overdue, and the objects in doubt.
  package var awaitingVerdict: Set<ObjectID> { Set(overdue + pending.map(\.object.id)) }

  /// Whether a live object has no reason to be alive, with or without a verdict.
  package func isUnexcused(_ id: ObjectID) -> Bool {
    replay.graph[id].map { $0.isAlive && survivors.isUnexcused($0) } ?? false
  }

  /// Whether an object's known holder has no end of its own, as a request's completion or a dispatch block has.
  package func hasLastingHolder(_ id: ObjectID) -> Bool {
    func isHeldForGood(_ object: ReplayedObject) -> Bool {
      guard let survivor = survivors[replay[object]] else { return false }
      if let hold = survivor.hold { return !hold.hops.hasClosure }
      let lasting: [HolderKind?] = [.global, .timer, .observer, .streamTask, .sleepingTask]
      return lasting.contains(object.likeliestOutsideHolder?.kind) || evidence(of: survivor).isInCycle
    }
    guard let object = replay.graph[id] else { return false }
    return isHeldForGood(object) || HoldingPath.shortest(to: object, through: replay.isIdle, from: isHeldForGood) != nil
  }

  /// The fields by which an object is known to be held, which tell its bug from another of its type.
  package func knownHolders(of id: ObjectID) -> Set<[String]> {
    guard let object = replay.graph[id] else { return [] }
    return Set((object.strongIncoming.map(\.path) + object.outsideHolders.map(\.path)).map { $0.map(\.label) })
  }

  /// The survivors that have no reason to be alive, and whose holders are worth a search.
  package var unexplained: [ObjectID] {
    let unheld: [Survivor] = pendingSurvivors.filter { survivor in
      let lacksVerdict: Bool = survivor.status.isOverdue || survivor.status == .unknown(.noScreenOfItsOwn)
      return lacksVerdict && (survivor.hold == nil || survivor.isModel)
    }
    // A flow only seems to have finished if it holds, from afar, a child that is in use.
    let possibleChildren: [LifecycleState] = replay.inUse.filter { flow in
      flow.parent == nil && flow.object.involvements[.madeBy]?.contains { pending.contains(replay[$0]) } == true
    }
    return unheld.map(\.object.id) + possibleChildren.map(\.object.id)
  }

  /// The survivors that the test holds, each with its number of known references. The test may not be the only holder.
  package var heldByTest: [(id: ObjectID, referenceCount: Int)] {
    let statuses: [Status] = [.expected(.heldByTestCase), .expected(.heldBySpy), .unknown(.heldByTestDouble)]
    return unjudged.filter { statuses.contains($0.status) }.map { ($0.object.id, $0.object.strongIncoming.count) }
  }

  /// The first orphan of each type, with its number of known references. Its known holder may not be the only holder.
  package var sampleOfOrphans: [(id: ObjectID, referenceCount: Int)] {
    var types: Set<String> = []
    return pendingOrphans.filter { types.insert($0.object.type).inserted }
      .map {
        // Every flow that shares a router has a path to the one closure in it.
        ($0.object.id, Set($0.object.strongIncoming.map { $0.path.suffix(2).map(\.label) }).count)
      }
  }

  /// The objects that are not in use and have no size yet, among some objects and what they hold.
  package func unmeasured(among ids: [ObjectID]) -> [ObjectID] {
    let starts: [ReplayedObject] = ids.compactMap { replay.graph[$0] }.filter(replay.isIdle)
    return ReplayedObject.reachable(from: starts, through: replay.isIdle).filter { $0.footprint == nil }.map(\.id)
  }

  /// Whether a live object is overdue that nobody has waited for.
  package var hasLeakWithoutGracePeriod: Bool {
    survivors.all.contains { $0.status.isOverdue && $0.object.isAlive && !$0.object.hasHadGracePeriod }
  }

  /// The stacks outside a window from which a survivor's screen has left.
  package var stacksOutsideWindow: Set<ObjectID> {
    Set(pendingSurvivors.filter { $0.status == .unknown(.outsideWindow) }.compactMap(\.exit?.container?.id))
  }

  /// The fingerprints that the leaks would get if they were judged now.
  package var pendingFingerprints: Set<String> {
    let orphans: [Culprit] = OrphanRule(survivors: survivors, replay: replay).culprits
    let retained: [Culprit] = RetentionRule(survivors: survivors, replay: replay).culprits(among: pendingSurvivors)
    let culprits: [Culprit] =
      orphans.filter { pending.contains($0.state) } + retained + growth.unjudged + earlyReleases.unjudged.map(\.culprit)
    return Set(culprits.map(\.identity.fingerprintIfCertain))
  }

  /// The coordinators and screens that outlive a test's teardown with no known reason, and have no verdict yet.
  package var unexplainedAfterTeardown: [ObjectID] {
    let explained: Set<ReplayedObject> = replay.objectsThatMayOutliveTest(countingTestCase: true)
      .union(ReplayedObject.reachable(from: survivors.all.filter(\.isJudged).map(\.object)) { _ in true })
    return replay.states.filter { state in
      let mayLeak: Bool = state.isSubject || survivors[state]?.status.isExpected == false
      return mayLeak && state.object.isAlive && !state.isActive && !explained.contains(state.object)
    }
    .map(\.object.id)
  }

  /// Whether only a global, a task or the like can explain an object. The rest of an app that is still up, or a modal
  /// that a sound test has left, is held by its own kind.
  package func needsOutsideSearch(_ id: ObjectID) -> Bool {
    guard let object = replay.graph[id] else { return false }
    if let survivor = survivors[replay[object]] { return survivor.hold == nil || survivor.isModel }
    if replay[object].isActive { return false }
    return replay[object].hasEverFinished || object.strongIncoming.allSatisfy { $0.source === object }
  }

  /// Whether a path may start at an object. It passes through a coordinator that has not started, as a singleton may
  /// be.
  package func canStartPath(_ id: ObjectID) -> Bool {
    guard let object = replay.graph[id] else { return false }
    return object.role != .coordinator || replay[object].use.wasEverActive
  }

  package func isInUse(_ id: ObjectID) -> Bool { replay.graph[id].map { replay[$0].isActive } ?? false }

  /// Whether a coordinator's or a window's own screens have left, so that keeping it would hide its end.
  package func hasFinished(_ id: ObjectID) -> Bool {
    guard let object = replay.graph[id] else { return false }
    if object.role == .window { return object.contents.isClosed }
    let state: LifecycleState = replay[object]
    return object.role == .coordinator && state.isFinished && replay.hasFinishedWithinTest(state) && !state.isScreenless
  }

  private var pendingOrphans: [Survivor] { pendingSurvivors.filter { $0.status.isOverdue && $0.hold != nil } }

  private var pendingSurvivors: [Survivor] {
    pending.compactMap { survivors[$0] }.sorted { $0.object.index < $1.object.index }
  }
}
