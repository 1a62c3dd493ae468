import NavvizTrace

/// Replays a test, and gives each coordinator, screen and view model one `Status`.
///
/// This is the only place that decides what has leaked. The recorder asks it what to wait for and where to search, and
/// a `Verdict` asks it for the results.
package final class Judge {
  package let replay: Replay
  package let survivors: SurvivorList
  package let earlyReleases: EarlyReleaseRule
  package let growth: GrowthRule
  /// The leaks that nothing in use holds, as they were when each was judged.
  package private(set) var retentions: [Culprit] = []
  /// The survivors whose status was worked out in the last step.
  package private(set) var reconsidered: [Survivor] = []
  /// The last settled step that ended the test.
  package private(set) var endStep: Int?

  private let guesses: GuessTracker
  private let unstarted: UnstartedFlows
  private let unseenEnds: UnseenEnds
  /// The live survivors that have no reason to be alive, and no verdict yet.
  private(set) var pending: Set<LifecycleState> = []

  package init(of test: TestRecord) {
    replay = Replay(of: test)
    survivors = SurvivorList(replay: replay, testName: test.name)
    earlyReleases = EarlyReleaseRule(replay: replay)
    growth = GrowthRule(replay: replay)
    guesses = GuessTracker(replay: replay)
    unstarted = UnstartedFlows(replay: replay)
    unseenEnds = UnseenEnds(replay: replay)
  }

  /// The status of an object that is alive.
  package func status(of state: LifecycleState) -> Status {
    if let survivor = survivors[state] { return survivor.status }
    if state.isActive { return .expected(.inUse) }
    guard let exit = state.use.exit else { return .expected(.notShownYet) }
    return exit.wasDropped ? .expected(.openAtEnd) : .expected(.leaving)
  }

  package func advance(_ step: Step) throws(TraceError) {
    try replay.advance(step)
    reconsidered = []
    guesses.observe()
    earlyReleases.observe()
    growth.observe()
    survivors.observe()
    let doubted: [Survivor] = unseenEnds.observe() + earlyReleases.takeDoubted()
    for survivor in unstarted.observe() + doubted where survivors[survivor.state] == nil { survivors.add(survivor) }
    for state in replay.started + replay.arrived + replay.effects.freed.map({ replay[$0] }) where !pending.isEmpty {
      pending.remove(state)
    }

    if step.action == .end, step.isSettled {
      endStep = replay.number
      addWhatOutlivesTheTest()
      judgeSurvivors()
    } else if step.action == .judge {
      judgeSurvivors()
    } else if step.action == .checkpoint {
      reconsider(survivors.takeChanged().filter { !$0.isJudged })
      giveVerdicts(to: replay.effects.waited.compactMap { survivors[replay[$0]] }.filter { !$0.isJudged })
    } else if step.isSettled, step.phase != .teardown {
      reconsider(survivors.takeChanged().filter { !$0.isJudged })
    }
  }

  /// Gives a last status to the survivors that were never judged. Call it after the last step.
  package func finish() {
    if replay.isRunningApp { addWhatWasCutShort() }
    for survivor in survivors.all where !survivor.isJudged && !survivor.status.isExpected {
      if survivor.object.isReusable {
        survivor.status = .expected(.reusable)
      } else if survivor.object.isAlive {
        let evidence: Evidence = evidence(of: survivor)
        evidence.hasRecordingEnded = true
        survivor.status = evidence.status
      } else if survivor.status.isOverdue, survivor.wentWithOwner {
        survivor.status = .unknown(.wentWithOwner)
      }
    }
  }

  /// An app may be killed at any moment: just as a flow has finished, or a coordinator has gone before its screen.
  private func addWhatWasCutShort() {
    let leaving: [Survivor] = replay.leaving.map { Survivor($0, since: replay.number) }
    let released: [Survivor] = earlyReleases.results.filter { !$0.isJudged }.map {
      Survivor($0.state, since: $0.step, because: .screenMayRemain)
    }
    for survivor in leaving + released where survivors[survivor.state] == nil { survivors.add(survivor) }
    for survivor in leaving { survivors.updateHold(of: survivor) }
  }

  /// Works out the status of every live survivor afresh, as after a search.
  package func reconsiderAll() { reconsider(unjudged) }

  /// Whether a survivor's status is more than a first impression. In a running app, that takes its grace period, or
  /// else its holder's end.
  package func hasVerdict(_ state: LifecycleState) -> Bool {
    guard replay.isRunningApp else { return true }
    return survivors[state].map { $0.isJudged || !$0.object.isAlive } ?? false
  }

  var unjudged: [Survivor] { survivors.all.filter { $0.object.isAlive && !$0.isJudged } }

  func evidence(of survivor: Survivor) -> Evidence {
    Evidence(of: survivor, in: survivors, guesses: guesses, replay: replay)
  }

  private func reconsider(_ group: [Survivor]) {
    guard !group.isEmpty else { return }
    reconsidered = group
    let before: [Bool] = group.map(\.status.isOverdue)
    for survivor in group { update(survivor) }
    // What is excused no longer counts as a holder, and may excuse what it holds.
    let hasNewExcuse: Bool = zip(group, before).contains { $0.status.isOverdue != $1 }
    guard hasNewExcuse, group.count > 1 else { return }
    for survivor in group where !survivor.status.isExpected { update(survivor) }
  }

  private func update(_ survivor: Survivor) {
    survivors.updateHold(of: survivor)
    survivor.status = evidence(of: survivor).status
    if survivor.status.isExpected { pending.remove(survivor.state) } else { pending.insert(survivor.state) }
  }

  private func judgeSurvivors() {
    // Teardown may take a model's other users, and leave the model.
    let isAfterTeardown: Bool = replay.step.phase == .teardown
    let group: [Survivor] = unjudged.filter { !(isAfterTeardown && $0.isModel && $0.status.isExpected) }
    giveVerdicts(to: group)
    pending = []
  }

  private func giveVerdicts(to group: [Survivor]) {
    reconsider(group)
    retentions += RetentionRule(survivors: survivors, replay: replay).culprits(among: group)
    // An excuse may end with the test's teardown, so an expected object is looked at again then.
    for survivor in group where !survivor.status.isExpected {
      survivor.isJudged = true
      pending.remove(survivor.state)
    }
  }

  /// A flow that was still open when its test ended has leaked if it is in a cycle.
  private func addWhatOutlivesTheTest() {
    let anchored: Set<ReplayedObject> = replay.objectsThatMayOutliveTest(countingTestCase: false)
    for state in replay.states where state.isSubject && state.object.isAlive && survivors[state] == nil {
      guard !state.isActive, !anchored.contains(state.object) else { continue }
      let survivor = Survivor(state, since: replay.number)
      let hasFinished: Bool = state.use.exit?.wasDropped == false
      if hasFinished || evidence(of: survivor).isInCycle { survivors.add(survivor) }
    }
  }
}
