import NavvizTrace

/// Finds what is still alive after its test with nothing that may rightly hold it.
struct RetentionRule {
  struct Retention {
    let state: LifecycleState
    /// The cycle, or nil if the object is held from outside.
    let cycle: HoldingPath?
    /// What holds it from outside, if that is known.
    var outside: OutsideReference?
    /// A cycle through the insides of that holder, which the first release reported in its place.
    var supersededCycle: HoldingPath?
  }

  let replay: Replay

  /// Judges the last state of the replay. What the `covered` objects hold is accounted for by their findings.
  func results(excluding covered: Set<LifecycleState>) -> [Retention] {
    let alive = replay.graph.objects.filter(\.isAlive)
    let anchors = alive.filter {
      let isAnchor =
        $0.role == .window && !$0.contents.isDisconnected || $0.role == .root || $0.isInherited || $0.isReusable
      return isAnchor && !$0.isMockRouter && $0.router?.isMockRouter != true
    }
    let anchored = reachable(from: anchors) { !$0.isMockRouter }
    // What a mock router keeps is no leak, but a cycle that does not pass through the mock is one all the same.
    let mocks = alive.filter { $0.isMockRouter || $0.role == .window && $0.router?.isMockRouter == true }
    let survivors = Set(alive.filter { !anchored.contains($0) && !covered.contains(replay[$0]) && !$0.isMockRouter })
    let keptByMocks = reachable(from: mocks) { !anchored.contains($0) }
    var explained = reachable(from: covered.map(\.object).filter(\.isAlive)) { !anchored.contains($0) }.union(
      keptByMocks)

    var results: [Retention] = []
    var reported: Set<LifecycleState> = covered
    for group in components(of: survivors) {
      let members = Set(group)
      let subjects = group.map { replay[$0] }.filter(\.isSubject)
        .sorted {
          ($0.object.isCoordinator ? 0 : 1, $0.object.index) < ($1.object.isCoordinator ? 0 : 1, $1.object.index)
        }
      func cycle(through state: LifecycleState, usesPresentation: Bool) -> Retention? {
        HoldingPath.shortest(
          to: state.object, usesPresentation: usesPresentation, through: members.contains, from: { $0 === state.object }
        ).map { Retention(state: state, cycle: $0) }
      }
      var found = subjects.lazy.compactMap { cycle(through: $0, usesPresentation: false) }.first.map(
        preferringSystemHolder)
      // The real router would have called the completion that breaks a flow's cycle.
      if let flow = found?.state, !hasFinished(flow), keptByMocks.contains(flow.object) { found = nil }
      if found == nil, !explained.contains(group[0]) {
        // A stack that is held from outside shows as the first of its screens.
        let candidates = subjects.isEmpty ? group.flatMap(Self.firstScreens).map { replay[$0] } : subjects
        found = candidates.first { hasFinished($0) || outsideHolder(of: $0.object, among: survivors)?.kind == .cycle }
          .map {
            cycle(through: $0, usesPresentation: true)
              ?? Retention(state: $0, cycle: nil, outside: outsideHolder(of: $0.object, among: survivors))
          }
      }
      if let found, !isFolded(found.state, into: reported, explained: explained) {
        results.append(found)
        reported.insert(found.state)
      }
      explained.formUnion(reachable(from: group) { !explained.contains($0) && !anchored.contains($0) })
    }
    // A screen or a descendant that is held on its own, beside its leaked coordinator, still belongs to that leak.
    return results.filter {
      $0.cycle != nil && $0.state.object.isCoordinator || !$0.state.flowsAbove.contains(where: reported.contains)
    }
    .sorted { $0.state.object.index < $1.state.object.index }
  }

  /// The view models and the like that outlive a finished screen or coordinator. The recorder leaves shared ones out.
  ///
  /// - Parameter others: The other results. A dependent on the path to one of those is the same bug.
  func dependents(besides others: [Retention]) -> [Retention] {
    let hops: [Hop] = others.flatMap { $0.outside?.path ?? [] }
    return replay.graph.objects.filter { $0.role == .dependent && $0.isAlive }.compactMap { object in
      guard let holder = object.formerHolder, hasFinished(replay[holder]), !hops.contains(where: object.hasType(of:))
      else {
        return nil
      }
      if let cycle = object.outgoing.first(where: { $0.target === object }) {
        return Retention(state: replay[object], cycle: HoldingPath(edges: [cycle]))
      }
      return Self.likeliestHolder(of: object).map { Retention(state: replay[object], cycle: nil, outside: $0) }
    }
  }

  /// Some objects, what they hold, and what holds them.
  func objects(around starts: [ReplayedObject]) -> Set<ReplayedObject> {
    var holders = Set(starts)
    var pending: [ReplayedObject] = starts
    while let object = pending.popLast() {
      pending += object.strongIncoming.map(\.source).filter { holders.insert($0).inserted }
    }
    return holders.union(reachable(from: starts) { _ in true })
  }

  /// On Linux a timer can be read, so an object that keeps its own timer is in a cycle with it. The timer says more.
  private func preferringSystemHolder(_ retention: Retention) -> Retention {
    let holder = retention.state.object.outsideHolders.first { [.timer, .invalidTimer, .observer].contains($0.kind) }
    guard let holder, retention.cycle?.hops.contains(where: { $0.module == "Foundation" }) == true else {
      return retention
    }
    return Retention(state: retention.state, cycle: nil, outside: holder, supersededCycle: retention.cycle)
  }

  /// The nearest outside holder of an object, or of a survivor that holds it, with the whole path from there.
  private func outsideHolder(of object: ReplayedObject, among survivors: Set<ReplayedObject>) -> OutsideReference? {
    if let own = Self.likeliestHolder(of: object) { return own }
    let path = HoldingPath.shortest(to: object, through: survivors.contains) { !$0.outsideHolders.isEmpty }
    guard let path, let start = path.holder.flatMap(Self.likeliestHolder) else { return nil }
    return OutsideReference(path: start.path + path.hops, isCertain: start.isCertain)
  }

  /// An invalid timer would not hold the object on Apple's platforms, so any other holder comes first.
  private static func likeliestHolder(of object: ReplayedObject) -> OutsideReference? {
    object.outsideHolders.first { $0.kind != .invalidTimer && $0.isCertain } ?? object.outsideHolders.first
  }

  private static func firstScreens(in container: ReplayedObject) -> [ReplayedObject] {
    container.children.flatMap {
      $0.role == .screen && $0.router == nil || $0.isCoordinator ? [$0] : firstScreens(in: $0)
    }
  }

  private func hasFinished(_ state: LifecycleState) -> Bool { state.isFinished && state.use.exit?.wasDropped == false }

  private func isFolded(_ state: LifecycleState, into reported: Set<LifecycleState>, explained: Set<ReplayedObject>)
    -> Bool
  {
    explained.contains(state.object) && state.flowsAbove.contains(where: reported.contains)
  }

  private func reachable(from starts: [ReplayedObject], through canEnter: (ReplayedObject) -> Bool) -> Set<
    ReplayedObject
  > {
    var seen = Set(starts)
    var pending = starts
    while let object = pending.popLast() {
      for target in object.strongTargets where canEnter(target) && seen.insert(target).inserted {
        pending.append(target)
      }
    }
    return seen
  }

  /// The groups of objects that all reach one another, each before the groups that it holds (Kosaraju's algorithm).
  private func components(of objects: Set<ReplayedObject>) -> [[ReplayedObject]] {
    var finished: [ReplayedObject] = []
    var seen: Set<ReplayedObject> = []
    for start in objects.sorted(by: { $0.index > $1.index }) {
      var stack: [(object: ReplayedObject, isExpanded: Bool)] = [(start, false)]
      while let (object, isExpanded) = stack.popLast() {
        if isExpanded {
          finished.append(object)
        } else if seen.insert(object).inserted {
          stack.append((object, true))
          stack += object.strongTargets.filter(objects.contains).sorted { $0.index < $1.index }.map { ($0, false) }
        }
      }
    }
    var unassigned = objects
    return finished.reversed().compactMap { start in
      guard unassigned.remove(start) != nil else { return nil }
      var group = [start]
      var next = 0
      while next < group.count {
        group += group[next].strongIncoming.map(\.source).filter { unassigned.remove($0) != nil }
        next += 1
      }
      return group
    }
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
