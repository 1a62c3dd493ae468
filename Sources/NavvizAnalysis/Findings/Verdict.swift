import NavvizTrace

/// The leaks of one test.
package struct Verdict: Sendable {
  package let test: TestRecord
  package private(set) var leaks: [Leak] = []
  package private(set) var coverage: Coverage = Coverage()
  package private(set) var flows: FlowMap = FlowMap()
  /// The part of the coverage that an earlier test has counted too.
  private(set) var carriedOver: Coverage = Coverage()

  /// The objects whose verdict no wait can change: the leaks that a cycle or a global holds, and what is on their paths.
  package private(set) var firmlyHeld: Set<ObjectID> = []

  private var noteList: NoteList

  package var notes: [Note] { noteList.notes }
  /// How the app crashed, if going back killed the test's process.
  package var crash: Crash? { Crash(in: test) }
  /// Whether nothing kept navviz from judging the whole test.
  package var isFullyJudged: Bool { !notes.contains(where: \.kind.meansNotJudged) }

  /// Replays a test under every rule. Each object gets the first rule that applies.
  package init(_ test: TestRecord) throws(TraceError) {
    self.test = test
    noteList = NoteList(test: test)
    let replay = Replay(of: test)
    let early = EarlyReleaseRule(replay: replay)
    let orphans = OrphanRule(replay: replay)
    let growth = AccumulationRule(replay: replay)
    let hiddenChildren = HiddenChildRule(replay: replay)
    let exits = ExitObserver(replay: replay)
    let guesses = GuessObserver(replay: replay)
    var tracer = FlowTracer(replay: replay)
    for step in test.steps {
      do {
        try replay.advance(step)
      } catch .inconsistent(let cause) {
        throw .inconsistent("\(cause), at step \(replay.number) of \(test.name)")
      }
      early.observe()
      orphans.observe()
      growth.observe()
      hiddenChildren.observe()
      exits.observe(orphans: orphans)
      guesses.observe()
      tracer.observe()
    }

    addEarlyReleases(early.results + (test.outcome == .crashed ? early.unsettled : []), replay: replay)
    addOrphans(orphans, guesses: guesses, replay: replay)
    var covered = Set(orphans.covered)
    covered.formUnion(addRetained(besides: covered, guesses: guesses, replay: replay))
    for (edge, step) in growth.results(excluding: covered) {
      let milestones = replay[edge.target].milestones
      let start = min(step, milestones.trackedStep == 0 ? milestones.firstStep : milestones.trackedStep)
      leaks.append(
        Leak(.accumulating, of: replay[edge.target], path: edge.path, holder: edge.source, step: start, in: test))
    }
    for (edge, step) in hiddenChildren.results(excluding: covered) {
      leaks.append(
        Leak(.accumulating, of: replay[edge.target], path: edge.path, holder: edge.source, step: step, in: test))
    }
    leaks = leaks.enumerated().sorted { ($0.element.step, $0.offset) < ($1.element.step, $1.offset) }.map(\.element)
    let appModules = leaks.isEmpty ? [] : Self.appModules(in: replay)
    for index in leaks.indices { leaks[index].appModules = appModules }
    noteList.add(exits, leaks: leaks, hasMockRouter: replay.graph.objects.contains(where: \.isMockRouter))
    noteList.addGaps(replay)
    flows = tracer.map(marking: leaks)

    let leaked: Set<ObjectID> = Set(leaks.map(\.object))
    for state in replay.states where state.object.isCoordinator {
      let share: Coverage = Coverage(of: state, isLeaked: leaked.contains(state.object.id))
      coverage = coverage + share
      if state.object.origin == .earlierTest { carriedOver = carriedOver + share }
    }
  }

  /// The modules that declare the test's coordinators, screens and view models. Any other is taken for a library.
  private static func appModules(in replay: Replay) -> Set<String> {
    let types = replay.states.filter { $0.isSubject || $0.object.role == .dependent }.compactMap(\.object.qualifiedType)
    return Set(types.map { String($0.prefix { $0 != "." }) }).subtracting(["HeadlessUIKit", "UIKit", "NavvizRouting"])
  }

  private mutating func addEarlyReleases(_ releases: [EarlyReleaseRule.Release], replay: Replay) {
    let released = Set(releases.map(\.state))
    for release in releases where !release.state.ancestors.contains(where: released.contains) {
      let pointer = release.pointers[0]
      let end =
        replay[pointer.source].use.exit.flatMap { $0.step > release.step ? $0.step : nil } ?? test.steps.count + 1
      var leak = Leak(
        .releasedEarly, of: release.state, path: pointer.path, holder: pointer.source, step: release.cause,
        shownAt: release.cause..<end, in: test)
      leak.strength = pointer.strength
      leaks.append(leak)
    }
  }

  private mutating func addOrphans(_ rule: OrphanRule, guesses: GuessObserver, replay: Replay) {
    for orphan in rule.results() {
      guard !orphan.exit.wasOutsideWindow else {
        noteList.add(
          .noWindow, step: orphan.exit.step,
          "\(orphan.state.object.type) is still held by \(orphan.path.hops[0]), but its stack is in no window, where "
            + "UIKit sends no didShow. Make the stack a window's root to get a verdict.")
        continue
      }
      if let doubt = Self.uncalledCompletion(at: orphan.exit, in: replay) {
        noteList.add(
          .uncalledCompletion, step: orphan.exit.step,
          "\(orphan.state.object.type) is still held by \(orphan.path.hops[0]), but \(doubt)")
        continue
      }
      if let doubt = guesses.doubt(about: orphan.state) {
        noteList.add(
          .guess, step: orphan.exit.step,
          "\(orphan.state.object.type) is still held by \(orphan.path.hops[0]), but \(doubt)")
        continue
      }
      var leak = Leak(
        .orphaned, of: orphan.state, path: orphan.path.hops, holder: orphan.path.holder, step: orphan.exit.step,
        in: test
      )
      leak.delegateChange = orphan.exit.delegateChange
      leak.exitSource = orphan.exit.source
      leaks.append(leak)
    }
  }

  /// Says so if a mock router dropped a screen without the call from which the app would have cleaned up.
  private static func uncalledCompletion(at exit: Exit?, in replay: Replay) -> String? {
    guard let exit, exit.source == .mockRouter else { return nil }
    let screen = replay.states.first { $0.object.hasUncalledCompletion && $0.placement.exit?.step == exit.step }
    return screen.map {
      "the mock router removed \($0.object.type) and did not call its completion. Have the mock call it, as the real router "
        + "does, to get a verdict."
    }
  }

  /// Judges what outlived the test, and returns the objects that this accounts for.
  private mutating func addRetained(besides covered: Set<LifecycleState>, guesses: GuessObserver, replay: Replay)
    -> [LifecycleState]
  {
    let ends = test.steps.filter { $0.action == .end }
    guard ends.contains(where: \.isSettled) else {
      let hasSurvivors = replay.states.contains { $0.isSubject && $0.object.isAlive && !$0.object.isInherited }
      if !ends.isEmpty { noteList.addTimeout(hasSurvivors: hasSurvivors) }
      return []
    }
    let rule = RetentionRule(replay: replay)
    let retentions = rule.results(excluding: covered)
    for retention in retentions + rule.dependents(besides: retentions) {
      if let doubt = doubt(about: retention, guesses: guesses, replay: replay) {
        let step = retention.state.use.exit?.step
        noteList.add(
          doubt.kind, step: step, isUndecided: doubt.kind == .limit, "\(retention.state.object.type) \(doubt.text)")
      } else {
        leaks.append(leak(for: retention, replay: replay))
      }
    }
    let firm: [ReplayedObject] = leaks.filter { !$0.mayBeReleasedLater }.compactMap { replay.graph[$0.object] }
    firmlyHeld = Set(rule.objects(around: firm).map(\.id)).subtracting(leaks.filter(\.mayBeReleasedLater).map(\.object))
    return retentions.map(\.state)
  }

  /// Why something that outlived its test is no finding after all.
  private func doubt(about retention: RetentionRule.Retention, guesses: GuessObserver, replay: Replay)
    -> (kind: Note.Kind, text: String)?
  {
    if let doubt = Self.uncalledCompletion(at: retention.state.use.exit, in: replay) {
      return (.uncalledCompletion, "outlived the test, but \(doubt)")
    }
    let object: ReplayedObject = retention.state.object
    if object.role == .dependent, let global = object.outsideHolders.first(where: { $0.kind == .global }) {
      let path: String = global.path.map(\.label).joined(separator: " → ")
      return (
        .sharedModel,
        "outlived its screen in \(path). What a global holds may be shared. If it is not, capture it weakly."
      )
    }
    guard retention.cycle == nil else { return nil }
    if retention.outside?.kind == .invalidTimer {
      return (.invalidTimer, "is held by a timer that was invalidated. Only on Linux does such a timer keep its block.")
    }
    if replay.graph.objects.contains(where: { $0.role == .root && $0.isAlive && $0.hitLimit }) {
      let text = "outlived the test. The test case may hold it, and its properties were not all read."
      return (test.readsHeap ? .limit : .noHeap, text)
    }
    if test.gaps.contains(.unreadableMemory) { return (.limit, "outlived the test, and its holder could not be read.") }
    return guesses.doubt(about: retention.state).map { (.guess, "outlived the test, but \($0)") }
  }

  private func leak(for retention: RetentionRule.Retention, replay: Replay) -> Leak {
    let state = retention.state
    let flow = state.object.formerHolder.map { replay[$0] } ?? state
    let step = flow.use.exit.flatMap { flow.isFinished && !$0.wasDropped ? $0.step : nil } ?? test.steps.count
    var leak = Leak(
      .retained, of: state, path: retention.cycle?.hops ?? retention.outside?.path ?? [],
      holder: retention.cycle?.holder,
      outside: retention.outside, step: step, in: test)
    leak.openingSite = leak.openingSite ?? flow.openingSite(in: test)
    if let cycle = retention.supersededCycle {
      leak.identity = BugIdentity(
        kind: .retained, subject: state.object, path: leak.path, outside: leak.outside, cycle: cycle.hops)
    }
    if leak.path.isEmpty { leak.unreadPaths = state.object.unreadPaths }
    let members = retention.cycle?.edges.map(\.source) ?? [state.object]
    let holders = members.flatMap(\.outsideHolders) + [retention.outside].compactMap(\.self)
    let isProven = retention.cycle != nil || retention.outside?.isCertain == true
    leak.mayBeReleasedLater = !isProven || holders.contains { $0.kind != .global && $0.kind != .cycle }
    return leak
  }
}
