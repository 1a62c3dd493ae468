import NavvizTrace

/// A test as it is shown.
package struct TestPresentation: Sendable {
  package let test: TestRecord
  package private(set) var snapshots: [StepSnapshot] = []
  package private(set) var histories: [ObjectHistory] = []
  package let holdings: [Holding]

  /// Replays a test. Only pictures need the snapshots.
  package init(_ test: TestRecord, leaks: [Leak], hasSnapshots: Bool = true) throws(TraceError) {
    self.test = test
    holdings = HoldingList(of: test, leaks: leaks).holdings
    let judge = Judge(of: test)
    let replay: Replay = judge.replay
    var tally = LeakTally(leaks)
    var shown: [LifecycleState] = []
    var history = HistoryBuilder()
    for step in test.steps {
      try judge.advance(step)
      history.observe(judge)
      guard hasSnapshots else { continue }
      tally.advance(to: replay.number)
      shown += replay.effects.tracked.map { replay[$0] }
      shown.removeAll { state in
        let isGone =
          state.milestones.freedStep.map { $0 < replay.number } == true && !tally.leads.contains(state.object.id)
        return isGone || !state.isActive && tally.isRepeat(state)
      }
      snapshots.append(Self.snapshot(of: replay, flows: shown, leaks: tally.current))
    }
    history.finish(judge)
    let namesakes: Set<ObjectID> = Set(replay.states.filter(\.isCoordinatorInNameOnly).map(\.object.id))
    for index in snapshots.indices where !namesakes.isEmpty {
      snapshots[index].flows.removeAll { namesakes.contains($0.id) }
    }
    let leaksByObject = Dictionary(leaks.map { ($0.object, $0) }) { first, _ in first }
    histories = replay.states.filter { $0.isSubject || $0.object.role == .screen || $0.object.role == .dependent }
      .map { state in
        ObjectHistory(
          id: state.object.id, isCoordinator: state.object.isCoordinator, firstStep: state.milestones.firstStep,
          freedStep: state.milestones.freedStep, leak: leaksByObject[state.object.id],
          events: history.events[state] ?? [], statuses: history.statuses[state] ?? []
        )
      }
  }

  private static func snapshot(of replay: Replay, flows: [LifecycleState], leaks: [(leak: Leak, count: Int)])
    -> StepSnapshot
  {
    let arrived = Set(replay.arrived)
    let members = Set(flows)
    func controller(_ object: ReplayedObject) -> StepSnapshot.Controller {
      let container = replay[object].placement.container
      let canHide = !object.isPresented && (container?.role == .screen || container?.role == .container(.page))
      let children = replay[object].placement.keptChildren.map(\.object) + object.children
      return StepSnapshot.Controller(
        id: object.id, role: object.role, owner: replay[object].owner?.object.id,
        ownerEvidence: replay[object].ownership.decision.map { ($0.rule, $0.explanation(for: object)) },
        isNew: arrived.contains(replay[object]),
        isHidden: canHide && container?.contents.visible.contains(object.id) == false,
        children: children.map(controller), selected: object.contents.selectedTab,
        titles: object.contents.titles, presented: object.presented.map { [controller($0)] } ?? [])
    }
    let roots = replay.graph.roots.filter { !$0.children.isEmpty && !$0.contents.isClosed }
    return StepSnapshot(
      number: replay.number, step: replay.step,
      flows: flows.map { state in
        let parent = [state.parent, state.opener].compactMap(\.self).first(where: members.contains)
        return StepSnapshot.Flow(
          id: state.object.id, name: state.object.name ?? state.object.type, parent: parent?.object.id,
          isParentInferredFromOpener: parent !== state.parent,
          parentEvidence: state.parentage.decision.map { ($0.rule, $0.explanation) }, isInUse: state.isActive,
          isNew: state.milestones.trackedStep == replay.number,
          isFreed: !state.object.isAlive)
      },
      roots: roots.map { controller($0) },
      front: roots.last { $0.role == .window }.map { replay.frontScreen(of: $0).id },
      departed: replay.departed.filter { $0.object.role == .screen && $0.use.exit?.wasDropped == false }.map(
        \.object.id),
      leaks: leaks)
  }
}

/// Follows which leaks show as the steps go by.
private struct LeakTally {
  private let starts: [Int: [Leak]]
  private let ends: [Int: [Leak]]
  private var order: [String] = []
  private var counts: [String: (leak: Leak, count: Int)] = [:]
  private var repeats: Set<ObjectID> = []
  /// The objects that stand for their bug.
  private(set) var leads: Set<ObjectID> = []

  init(_ leaks: [Leak]) {
    starts = Dictionary(grouping: leaks, by: \.shownAt.lowerBound)
    ends = Dictionary(grouping: leaks, by: \.shownAt.upperBound)
  }

  var current: [(leak: Leak, count: Int)] { order.compactMap { counts[$0] } }

  func isRepeat(_ state: LifecycleState) -> Bool {
    sequence(first: state, next: \.parent).contains { repeats.contains($0.object.id) }
  }

  mutating func advance(to number: Int) {
    for leak in ends[number] ?? [] {
      counts[leak.fingerprint]?.count -= 1
      guard let entry = counts[leak.fingerprint], entry.count == 0 else { continue }
      counts[leak.fingerprint] = nil
      leads.remove(entry.leak.object)
    }
    for leak in starts[number] ?? [] {
      if !order.contains(leak.fingerprint) { order.append(leak.fingerprint) }
      if counts[leak.fingerprint] == nil { leads.insert(leak.object) } else { repeats.insert(leak.object) }
      counts[leak.fingerprint, default: (leak, 0)].count += 1
    }
  }
}
