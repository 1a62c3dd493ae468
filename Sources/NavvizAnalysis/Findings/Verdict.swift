import NavvizTrace

/// The leaks of one test.
package struct Verdict: Sendable {
  package let test: TestRecord
  package private(set) var leaks: [Leak] = []
  package private(set) var coverage: Coverage = Coverage()
  package private(set) var flows: FlowMap = FlowMap()
  /// The part of the coverage that an earlier test has counted too.
  private(set) var carriedOver: Coverage = Coverage()
  /// The types of which the test saw an object go, with no leak: after finishing, and at all.
  private(set) var typesGoneAfterFinishing: Set<String> = []
  private(set) var typesGone: Set<String> = []

  private var noteList: NoteList

  package var notes: [Note] { noteList.notes }
  /// How the app crashed, if going back killed the test's process.
  package var crash: Crash? { Crash(in: test) }
  /// Whether nothing kept navviz from judging the whole test.
  package var isFullyJudged: Bool { !notes.contains(where: \.kind.meansNotJudged) }

  package init(_ test: TestRecord) throws(TraceError) {
    self.test = test
    noteList = NoteList(test: test)
    let judge = Judge(of: test)
    let replay: Replay = judge.replay
    var census = HolderCensus(judge: judge)
    var tracer = FlowTracer(replay: replay)
    var settledCoordinators: [LifecycleState] = []
    var newCoordinators: [LifecycleState] = []
    for step in test.steps {
      do {
        try judge.advance(step)
      } catch .inconsistent(let cause) {
        throw .inconsistent("\(cause), at step \(replay.number) of \(test.name)")
      }
      tracer.observe()
      census.observe()
      newCoordinators += replay.effects.tracked.filter { !$0.isInherited }.map { replay[$0] }
      guard step.isSettled, step.phase != .teardown else { continue }
      settledCoordinators += newCoordinators.filter(\.object.isAlive)
      newCoordinators = []
    }
    judge.finish()

    let list = LeakList(judge: judge, census: census, test: test)
    leaks = list.leaks
    flows = tracer.map(marking: leaks)
    let leaked: Set<ObjectID> = Set(leaks.map(\.object))
    noteList.addReleasedLate(judge.survivors.releasedLate.map(\.state) + list.releasedAfterTest)
    noteList.add(judge.survivors.all, leaked: leaked)
    noteList.addNeverShown(
      settledCoordinators.filter { $0.isSubject && !leaked.contains($0.object.id) }, replay: replay)
    noteList.addFlowsGoneBeforeBackOut(replay)
    noteList.addGaps(replay)
    count(judge, leaked: leaked)
    coverage.uncountedTypes = replay.graph.uncountedTypes
  }

  /// The same verdict, with each guessed holder taken as certain that is among the fingerprints of a whole run.
  func confirmingHolders(among fingerprints: Set<String>) -> Verdict {
    var confirmed: Verdict = self
    for index in leaks.indices { confirmed.leaks[index].identity.confirm(ifAmong: fingerprints) }
    return confirmed
  }

  private mutating func count(_ judge: Judge, leaked: Set<ObjectID>) {
    for state in judge.replay.states {
      let isGone: Bool = !state.object.isAlive && judge.survivors[state] == nil && !leaked.contains(state.object.id)
      if isGone { typesGone.insert(state.object.type) }
      if isGone, state.hasEverFinished { typesGoneAfterFinishing.insert(state.object.type) }
      guard state.object.isCoordinator, state.isSubject else { continue }
      let share = Coverage(of: state, isLeaked: leaked.contains(state.object.id))
      coverage = coverage + share
      if state.object.origin == .earlierTest { carriedOver = carriedOver + share }
    }
  }
}
