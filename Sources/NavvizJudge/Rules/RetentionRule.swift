import NavvizTrace

/// Explains the overdue objects that nothing in use holds: by a cycle, by a holder outside the app, or not at all.
struct RetentionRule {
  let survivors: SurvivorList
  let replay: Replay

  /// A culprit for each bug's object among some survivors, without what that object holds.
  func culprits(among group: [Survivor]) -> [Culprit] {
    let unheld: Set<ReplayedObject> = Set(group.filter { $0.status.isOverdue && $0.hold == nil }.map(\.object))
    guard !unheld.isEmpty else { return [] }
    func isAccountedFor(_ object: ReplayedObject) -> Bool {
      guard !unheld.contains(object), let status = survivors[replay[object]]?.status else { return false }
      // A parent that only runs children explains none of them.
      return !status.isExpected && status != .unknown(.noScreenOfItsOwn)
    }
    let holders: Set<ReplayedObject> = objects(holding: unheld)
    let candidates: Set<ReplayedObject> = holders.filter { !isAccountedFor($0) }
    var explained: Set<ReplayedObject> = ReplayedObject.reachable(
      from: holders.filter(isAccountedFor), through: holders.contains)
    var reported: Set<LifecycleState> = []
    func isReported(_ state: LifecycleState) -> Bool { reported.contains(state) || isAccountedFor(state.object) }

    var culprits: [Culprit] = []
    for component in ReplayedObject.components(of: candidates) {
      let members: Set<ReplayedObject> = Set(component)
      let subjects: [LifecycleState] = component.filter(unheld.contains).sorted(by: Self.isBetterSubject).map {
        replay[$0]
      }
      let isExplained: Bool = explained.contains(component[0])
      var found: Culprit? = subjects.lazy.compactMap { cycle(through: $0, among: members, usesPresentation: false) }
        .first
      if found == nil, !isExplained, let subject = subjects.first {
        found =
          cycle(through: subject, among: members, usesPresentation: true) ?? heldFromOutside(subject, among: candidates)
      }
      guard let found else { continue }
      if !isExplained || !found.state.flowsAbove.contains(where: isReported) {
        culprits.append(found)
        reported.insert(found.state)
      }
      explained.formUnion(ReplayedObject.reachable(from: component) { !explained.contains($0) && replay.isIdle($0) })
    }
    return withoutParts(culprits, isReported: isReported).sorted { $0.state.object.index < $1.state.object.index }
  }

  /// Drops what is held on its own and still belongs to another leak.
  private func withoutParts(_ culprits: [Culprit], isReported: (LifecycleState) -> Bool) -> [Culprit] {
    let outsideHops: [Hop] = culprits.filter { $0.state.object.role != .dependent }.flatMap { $0.outside?.path ?? [] }
    var reportedContainers: Set<ReplayedObject> = []
    return culprits.filter { culprit in
      let object: ReplayedObject = culprit.state.object
      if object.role == .dependent { return !outsideHops.contains(where: object.hasType(of:)) }
      if object.isCoordinator, culprit.holder === object { return true }
      guard !culprit.state.flowsAbove.contains(where: isReported) else { return false }
      // A stack that is held from outside shows as the first of its screens.
      let outermost: ReplayedObject? = object.container.map { Array(sequence(first: $0, next: \.container)).last ?? $0 }
      return object.isCoordinator || outermost.map { reportedContainers.insert($0).inserted } ?? true
    }
  }

  /// A coordinator is named before a screen, a screen before a view model, and the older before the newer.
  private static func isBetterSubject(_ first: ReplayedObject, than second: ReplayedObject) -> Bool {
    func rank(_ object: ReplayedObject) -> Int { object.isCoordinator ? 0 : object.role == .dependent ? 2 : 1 }
    return (rank(first), first.index) < (rank(second), second.index)
  }

  /// Some objects, and whatever holds them that is not in use.
  private func objects(holding held: Set<ReplayedObject>) -> Set<ReplayedObject> {
    var found: Set<ReplayedObject> = held
    var pending: [ReplayedObject] = Array(held)
    while let object = pending.popLast() {
      pending += object.strongIncoming.map(\.source).filter { replay.isIdle($0) && found.insert($0).inserted }
    }
    return found
  }

  private func step(of state: LifecycleState) -> Int? {
    guard let survivor = survivors[state] else { return nil }
    guard let exit = survivor.exit else { return replay.step.action == .end ? nil : survivor.since }
    return exit.wasDropped && !state.use.wasSeenFinished ? nil : exit.step
  }

  private func cycle(through state: LifecycleState, among members: Set<ReplayedObject>, usesPresentation: Bool)
    -> Culprit?
  {
    let cycle: HoldingPath? = HoldingPath.shortest(
      to: state.object, avoiding: { !usesPresentation && $0.isPresentation }, through: members.contains,
      from: { $0 === state.object })
    guard let cycle else { return nil }
    // On Linux a timer can be read, so an object that keeps its own timer is in a cycle with it. The timer says more.
    let systemHolder: OutsideReference? = state.object.outsideHolders.first {
      $0.kind == .timer || $0.kind == .observer
    }
    // Nor would breaking the cycle help if the timer holds the object by the same last reference.
    let sharesLastHop: Bool =
      systemHolder?.isCertain == true && systemHolder?.path.last?.label == cycle.hops.last?.label
    guard let systemHolder, cycle.hops.isThroughFoundation || sharesLastHop else {
      return Culprit(.retained, state, step: step(of: state), heldBy: cycle)
    }
    var culprit = Culprit(state, step: step(of: state), heldFrom: systemHolder)
    culprit.systemCycle = cycle.hops
    return culprit
  }

  /// A path that is only a guess for an object is confirmed if another object of its type is certainly held by it.
  private func holdOfTwin(of object: ReplayedObject) -> HoldingPath? {
    let guesses: [[String]] = object.outsideHolders.filter { !$0.isCertain && $0.kind == nil }.map {
      $0.path.map(\.label)
    }
    guard !guesses.isEmpty else { return nil }
    return survivors.alive(ofTypeOf: object).sorted { $0.object.index < $1.object.index }.compactMap(\.hold)
      .first { guesses.contains($0.hops.map(\.label)) }
  }

  /// Names the nearest outside holder of an object, or of whatever holds that object. Failing that, it names any
  /// holder.
  private func heldFromOutside(_ state: LifecycleState, among candidates: Set<ReplayedObject>) -> Culprit {
    let object: ReplayedObject = state.object
    var outside: OutsideReference? = object.likeliestOutsideHolder
    if let question = outside?.staleTaskQuestion, replay.source[question] != nil { outside = nil }
    let path: HoldingPath? = HoldingPath.shortest(to: object, through: candidates.contains) {
      !$0.outsideHolders.isEmpty
    }
    if outside == nil, let path, let start = path.holder?.likeliestOutsideHolder {
      outside = OutsideReference(path: start.path + path.hops, isCertain: start.isCertain)
    }
    if let hold = holdOfTwin(of: object) { return Culprit(.orphaned, state, step: step(of: state), heldBy: hold) }
    let isIdleHolder: (ReplayedObject) -> Bool = { $0.isTestCase || $0.isCoordinator && !replay[$0].use.wasEverActive }
    if outside == nil, let hold = HoldingPath.shortest(to: object, through: candidates.contains, from: isIdleHolder) {
      return Culprit(.retained, state, step: step(of: state), heldBy: hold)
    }
    return Culprit(state, step: step(of: state), heldFrom: outside)
  }
}

extension ReplayedObject {
  /// Whether a hop is a property of this object's type, and not of a namesake's.
  fileprivate func hasType(of hop: Hop) -> Bool {
    guard hop.type == type else { return false }
    // A hop's scope names the type that declares the property, which for an inherited property is a superclass.
    guard hop.declaringType == hop.type, let scope = hop.scope, let qualifiedType else { return true }
    return scope == qualifiedType
  }
}
