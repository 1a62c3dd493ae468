import NavvizTrace

/// Follows the survivors of a test from the step at which they finish to the step at which they go.
///
/// A survivor is looked at again only when a reference on its path changes, so that a test in which every round leaks
/// is still judged in linear time.
package final class SurvivorList {
  private let replay: Replay
  package let testCode: TestCode
  private var survivors: [LifecycleState: Survivor] = [:]
  private var aliveByType: [String: [LifecycleState: Survivor]] = [:]
  /// For each object, the survivors whose path runs through it.
  private var heldThrough: [ReplayedObject: [LifecycleState]] = [:]
  private var changed: Set<LifecycleState> = []
  private var finishedSinceSettling: Set<LifecycleState> = []
  /// The last step that freed a window, or a coordinator that was still open.
  private var appEndStep: Int = 0
  /// The last step at which the test's variables may have begun to go.
  private var dropStep: Int = 0
  /// The last step by which all that an earlier `deinit` set off was over.
  private var waitStep: Int = 0
  private var hasBodyEnded: Bool = false
  /// The objects that went by themselves, though only after navigation had settled.
  package private(set) var releasedLate: [Survivor] = []

  init(replay: Replay, testName: String) {
    testCode = TestCode(testName: testName)
    self.replay = replay
  }

  package subscript(state: LifecycleState) -> Survivor? { survivors[state] }

  /// Oldest first.
  package var all: [Survivor] { survivors.values.sorted { $0.object.index < $1.object.index } }
  var isEmpty: Bool { survivors.isEmpty }

  func alive(ofTypeOf object: ReplayedObject) -> some Collection<Survivor> {
    aliveByType[object.uniqueTypeName, default: [:]].values
  }

  /// Whether an object is a survivor that has no reason to be alive.
  package func isUnexcused(_ object: ReplayedObject) -> Bool { survivors[replay[object]]?.status.isExpected == false }

  package func isKeptOnPurpose(_ object: ReplayedObject) -> Bool {
    let state: LifecycleState = replay[object]
    // A flow that only runs children is kept for its own sake, and not for that of a child that it forgot.
    guard !state.isScreenless, case .expected(let exemption) = survivors[state]?.status else { return false }
    return exemption.coversWhatItHolds
  }

  func add(_ survivor: Survivor) {
    survivors[survivor.state] = survivor
    if survivor.object.isAlive { aliveByType[survivor.object.uniqueTypeName, default: [:]][survivor.state] = survivor }
    changed.insert(survivor.state)
  }

  /// Returns the live survivors whose status may have changed since the last call, oldest first.
  func takeChanged() -> [Survivor] {
    defer { changed = [] }
    return changed.compactMap { survivors[$0] }.filter(\.object.isAlive).sorted { $0.object.index < $1.object.index }
  }

  /// Finds the path to a survivor from something in use.
  func updateHold(of survivor: Survivor) {
    // What was kept on purpose by something that has gone has some other holder now.
    if survivor.status.isExpected, survivor.hold?.holder?.isAlive == false { survivor.hold = nil }
    guard survivor.holderExitStep == nil, replay.step.phase != .teardown else { return }
    survivor.hold = HoldingPath.shortest(
      to: survivor.object, avoiding: { testCode.holds(by: $0.path) },
      through: { !$0.belongsToTest && !isKeptOnPurpose($0) },
      from: { $0 !== survivor.object && isHolderInUse($0) })
    for reference in survivor.hold?.edges ?? [] { heldThrough[reference.source, default: []].append(survivor.state) }
  }

  /// A flow that only runs children still answers for them while it runs none.
  private func isHolderInUse(_ object: ReplayedObject) -> Bool {
    let state: LifecycleState = replay[object]
    return state.isActive || state.isScreenless && survivors[state]?.status.isOverdue != true
  }

  // MARK: Steps

  func observe() {
    recordDepartures()
    recordFrees()
    if replay.step.phase != .teardown, !survivors.isEmpty { markChangedPaths() }
    for state in replay.newSurvivors {
      add(Survivor(state, since: replay.number, wasSeenSettled: replay.step.isSettled))
    }
    for model in replay.effects.leftBehind where model.isAlive { addModel(replay[model]) }
    if [.wait, .judge].contains(replay.step.action) { waitStep = replay.number }
    if replay.step.action == .drop { dropStep = replay.number }
    if replay.step.action == .bodyEnd {
      hasBodyEnded = true
      restoreWhatWentWithDrop()
      forgiveLocalVariables()
    }
    guard replay.step.isSettled || replay.step.action == .checkpoint, replay.step.phase != .teardown else { return }
    finishedSinceSettling = []
  }

  private func addModel(_ model: LifecycleState) {
    remove(model)
    guard let holder = model.object.formerHolder.map({ replay[$0] }), holder.hasEverFinished else { return }
    add(Survivor(model, since: replay.number, leftBehindBy: holder))
  }

  private func remove(_ state: LifecycleState) {
    guard survivors.removeValue(forKey: state) != nil else { return }
    aliveByType[state.object.uniqueTypeName]?[state] = nil
  }

  private func recordDepartures() {
    for state in replay.departed where state.object.isCoordinator && replay.step.phase != .teardown {
      if replay.hasFinishedWithinTest(state) { finishedSinceSettling.insert(state) }
    }
    let freed: [LifecycleState] = replay.effects.freed.map { replay[$0] }
    for holder in replay.departed.filter({ !$0.isScreenless }) + freed {
      for state in heldThrough[holder.object] ?? [] {
        guard let survivor = survivors[state], survivor.hold?.holder === holder.object else { continue }
        survivor.holderExitStep = survivor.holderExitStep ?? replay.number
      }
    }
  }

  private func recordFrees() {
    let freed: [LifecycleState] = replay.effects.freed.map { replay[$0] }
    let endsApp: Bool = freed.contains { state in
      state.object.role == .window && !replay.hasWindow
        || state.object.isCoordinator && state.use.exit?.wasDropped == true
    }
    if endsApp {
      appEndStep = replay.number
      // A service that the app shared may well outlive the app.
      for model in survivors.values where model.isModel && model.status.isExpected { model.isJudged = true }
    }
    for state in freed {
      aliveByType[state.object.uniqueTypeName]?[state] = nil
      if let survivor = survivors[state] {
        if replay.isRunningApp {
          recordFree(inRunningAppOf: survivor)
        } else if !survivor.isJudged || survivor.status.isExpected {
          recordFree(of: survivor)
        }
      } else if finishedSinceSettling.contains(state), endsApp, state.use.exit?.step != replay.number {
        add(Survivor(state, since: replay.number, because: .neverSettled))
      }
    }
  }

  private func recordFree(of survivor: Survivor) {
    let wasHeldToTheEnd: Bool = survivor.holderExitStep != nil || replay.step.phase == .teardown
    if survivor.status.isExpected || survivor.status == .unknown(.noScreenOfItsOwn) && survivor.hold == nil {
      remove(survivor.state)
    } else if wasLetGoAfterAppEnd(survivor) {
      if waitStep > appEndStep { recordLateRelease(of: survivor) } else { survivor.wentWithOwner = true }
    } else if let hold = survivor.hold, wasHeldToTheEnd {
      // A list of children is a verdict by itself. A closure may be the completion of a request that was still running.
      // Nor has a child in a list had its time, if the app went as the body was returning.
      let mayHaveLetGo: Bool = hold.hops.hasClosure && replay.hasBodyEnd || dropStep > replay.lastSettled
      survivor.wentWithOwner = wasAppDropped(under: survivor) && mayHaveLetGo
    } else if survivor.hold == nil, ownerEndStep(of: survivor) > waitStep {
      survivor.wentWithOwner = true
    } else {
      recordLateRelease(of: survivor)
    }
  }

  /// Whether its holder let go of it in the grace period. A test may drop its window and keep that holder.
  private func wasLetGoAfterAppEnd(_ survivor: Survivor) -> Bool {
    let isInGracePeriod: Bool = hasBodyEnded && replay.step.phase != .teardown
    return isInGracePeriod && wasAppDropped(under: survivor) && survivor.hold?.holder?.isAlive == true
  }

  /// Whether a survivor's holder went out of use with the whole app.
  private func wasAppDropped(under survivor: Survivor) -> Bool {
    survivor.holderExitStep.map { $0 <= appEndStep } ?? false
  }

  private func recordLateRelease(of survivor: Survivor) {
    remove(survivor.state)
    releasedLate.append(survivor)
  }

  /// A verdict is withdrawn if its object goes by itself after all. Going with its holder mends nothing.
  private func recordFree(inRunningAppOf survivor: Survivor) {
    let wentWithHolder: Bool = survivor.hold != nil && survivor.holderExitStep != nil
    if survivor.isJudged, wentWithHolder { return }
    guard survivor.isJudged || !survivor.wasSeenSettled else { return recordFree(of: survivor) }
    remove(survivor.state)
    if survivor.isJudged { releasedLate.append(survivor) }
  }

  /// The last step that freed the app, or a flow that was above a survivor and went on without it. Zero if none has.
  private func ownerEndStep(of survivor: Survivor) -> Int {
    let owners: [LifecycleState] = survivor.flowsAbove.filter { $0.use.exit?.step ?? .max > survivor.since }
    let step: Int = owners.compactMap(\.milestones.freedStep).reduce(appEndStep, max)
    return step > survivor.since ? step : 0
  }

  /// A part of the app that navviz did not keep may have emptied a list as it went, which mends nothing.
  private func restoreWhatWentWithDrop() {
    guard dropStep > replay.lastSettled else { return }
    for survivor in releasedLate where survivor.state.milestones.freedStep ?? 0 > dropStep {
      guard let hold = survivor.hold else { continue }
      survivor.wentWithOwner = hold.hops.hasClosure
      add(survivor)
    }
    releasedLate.removeAll { survivors[$0.state] != nil }
  }

  /// What goes as the body returns, and had outlived its owner until then, was in a local variable of the test.
  private func forgiveLocalVariables() {
    func wentWithBody(_ survivor: Survivor) -> Bool {
      survivor.hold == nil && survivor.state.milestones.freedStep ?? 0 > replay.lastSettled
    }
    releasedLate.removeAll(where: wentWithBody)
    for survivor in survivors.values where survivor.wentWithOwner && wentWithBody(survivor) {
      // A task that the owner's `deinit` has cancelled lets go a moment later too, but a search finds such a task.
      let hasNoOtherHolder: Bool =
        survivor.object.wasSearchedFor && survivor.object.outsideHolders.allSatisfy(testCode.isOwnFrame)
      let outlivedOwner: Bool = survivor.state.milestones.freedStep ?? 0 > ownerEndStep(of: survivor)
      if ownerEndStep(of: survivor) <= replay.lastSettled || outlivedOwner && hasNoOtherHolder {
        remove(survivor.state)
      }
    }
  }

  // MARK: Keeping paths up to date

  private func markChangedPaths() {
    let activated: [LifecycleState] = replay.started + replay.arrived
    for state in activated {
      remove(state)
      changed.formUnion(heldThrough.removeValue(forKey: state.object) ?? [])
    }
    for reference in replay.effects.removedEdges where reference.strength == .strong && reference.target.isAlive {
      changed.formUnion(heldThrough[reference.target] ?? [])
      changed.insert(replay[reference.target])
    }
    for (container, _) in replay.effects.laidOut where !replay[container].isActive {
      changed.formUnion(heldThrough[container] ?? [])
    }
    let newlyHeld: [ReplayedObject] = replay.effects.addedEdges.filter { $0.strength == .strong }.map(\.target)
    markAllHeld(by: newlyHeld + activated.flatMap(\.object.strongTargets))
  }

  /// Marks the survivors that are held through some objects, unless a path to them is known.
  private func markAllHeld(by objects: [ReplayedObject]) {
    var pending: [ReplayedObject] = objects
    var seen: Set<ReplayedObject> = []
    while let object = pending.popLast() {
      let state: LifecycleState = replay[object]
      let endsSearch: Bool = state.isActive || object.role == .window || object.role == .root
      guard !endsSearch, survivors[state]?.hold == nil, seen.insert(object).inserted else { continue }
      changed.insert(state)
      pending += object.strongTargets
    }
  }
}
