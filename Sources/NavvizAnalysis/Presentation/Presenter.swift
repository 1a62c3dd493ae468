import NavvizJudge
import NavvizTrace

/// Takes a test's steps one by one, and gathers what there is to show of them.
package final class Presenter {
  let judge: Judge
  private var tally: LeakTally
  private var leaksByObject: [ObjectID: Leak]
  private var history = HistoryBuilder()
  private var holdings = HoldingList()
  /// The coordinators that a picture of the last step would have.
  private var shown: [LifecycleState] = []
  private var taken: [StepSnapshot] = []
  private var replay: Replay { judge.replay }

  package convenience init(of test: TestRecord, leaks: [Leak] = []) {
    self.init(following: Judge(of: test), leaks: leaks)
  }

  init(following judge: Judge, leaks: [Leak] = []) {
    self.judge = judge
    tally = LeakTally(leaks, at: 0)
    leaksByObject = Self.byObject(leaks)
  }

  package func advance(_ step: Step, takesSnapshot: Bool) throws(TraceError) {
    try judge.advance(step)
    observe(step, takesSnapshot: takesSnapshot)
  }

  /// Takes in a step that the judge has just been given.
  func observe(_ step: Step, takesSnapshot: Bool) {
    history.observe(judge)
    holdings.observe(step, number: replay.number) { leaksByObject[$0]?.step }
    tally.advance(to: replay.number)
    shown += replay.effects.tracked.map { replay[$0] }
    shown.removeAll(where: isOutOfPictures)
    if takesSnapshot { taken.append(StepSnapshot(of: replay, flows: shown, leaks: tally.current)) }
  }

  /// Call it once the judge has finished.
  func finish() { history.finish(judge) }

  /// Takes the leaks that a running app has by now, which may have begun some steps ago.
  package func update(leaks: [Leak]) {
    let new: [ObjectID: Leak] = Self.byObject(leaks)
    for id in Set(new.keys).symmetricDifference(leaksByObject.keys) {
      if let object = replay.graph[id] { history.changed.insert(replay[object]) }
    }
    let oldLeads: Set<ObjectID> = tally.leads
    leaksByObject = new
    tally = LeakTally(leaks, at: replay.number)
    for (leak, _) in tally.current where !oldLeads.contains(leak.object) {
      for index in taken.indices where taken[index].number >= leak.step { taken[index].leaks.append((leak, 1)) }
    }
  }

  /// Forgets what has changed, and all but the newest snapshots.
  package func beginPart(keepingSnapshots count: Int) {
    history.changed = []
    holdings.changed = []
    taken = taken.suffix(count)
  }

  var snapshots: [StepSnapshot] {
    let namesakes: Set<ObjectID> = Set(taken.flatMap(\.flows).map(\.id)).filter { id in
      replay.graph[id].map { replay[$0].isCoordinatorInNameOnly } == true
    }
    guard !namesakes.isEmpty else { return taken }
    return taken.map { snapshot in
      var snapshot: StepSnapshot = snapshot
      snapshot.flows.removeAll { namesakes.contains($0.id) }
      return snapshot
    }
  }

  var changedHoldings: [Holding] { holdings.changed.sorted().map { holdings.holdings[$0] } }

  var changedHistories: [ObjectHistory] {
    let states: [LifecycleState] = history.changed.filter {
      $0.isSubject || $0.object.role == .screen || $0.object.role == .dependent
    }
    return states.sorted { $0.object.index < $1.object.index }.map { state in
      ObjectHistory(
        id: state.object.id, isCoordinator: state.object.isCoordinator, firstStep: state.milestones.firstStep,
        freedStep: state.milestones.freedStep, leak: leaksByObject[state.object.id],
        events: history.events[state] ?? [], statuses: history.statuses[state] ?? [])
    }
  }

  private static func byObject(_ leaks: [Leak]) -> [ObjectID: Leak] {
    Dictionary(leaks.map { ($0.object, $0) }) { first, _ in first }
  }

  /// A picture has the first leak of each bug, and only counts the others.
  private func isOutOfPictures(_ state: LifecycleState) -> Bool {
    if let freedStep = state.milestones.freedStep, freedStep < replay.number, !tally.leads.contains(state.object.id) {
      return true
    }
    guard !state.isActive else { return false }
    // A running app's leaks are counted only now and then.
    let hasVerdict: Bool = replay.isRunningApp && judge.survivors[state]?.isJudged == true
    return tally.isRepeat(state) || hasVerdict && !tally.isLead(state)
  }
}
