import NavvizJudge
import NavvizTrace

/// The leaks of one test.
package struct Verdict: Sendable {
  package let test: TestRecord
  package private(set) var leaks: [Leak] = []
  package private(set) var coverage = Coverage()
  package private(set) var flows = FlowMap()
  /// The part of the coverage that an earlier test has counted too.
  private(set) var carriedOver = Coverage()
  /// The types of which the test saw an object go, with no leak: after finishing, and at all.
  package private(set) var typesGoneAfterFinishing: Set<String> = []
  package private(set) var typesGone: Set<String> = []

  /// The test as it is shown with no pictures. Nil unless it was asked for, and for a test whose leaks are part of it.
  package private(set) var presentation: TestPresentation?

  private var noteList: NoteList

  package var notes: [Note] { noteList.notes }
  /// How the app crashed, if going back killed the test's process.
  package var crash: Crash? { Crash(in: test) }
  /// Whether nothing kept navviz from judging the whole test.
  package var isFullyJudged: Bool { !notes.contains(where: \.kind.meansNotJudged) }

  /// - Parameter presents: Whether to gather `presentation` too, which saves a second replay.
  package init(_ test: TestRecord, presents: Bool = false) throws(TraceError) {
    let trial = Trial(of: test)
    let presenter: Presenter? = presents ? Presenter(following: trial.judge) : nil
    for step in test.steps {
      try trial.advance(step)
      presenter?.observe(step, takesSnapshot: false)
    }
    let judge: Judge = trial.judge
    let replay: Replay = judge.replay
    judge.finish()

    self.test = test
    noteList = NoteList(test: test)
    let list = LeakList(judge: judge, census: trial.census, test: test)
    leaks = list.leaks
    presenter?.finish()
    presentation = leaks.isEmpty ? presenter.map { TestPresentation(test, from: $0) } : nil
    flows = trial.tracer.map(marking: leaks)
    let leaked: Set<ObjectID> = Set(leaks.map(\.object))
    noteList.addReleasedLate(judge.survivors.releasedLate.map(\.state) + list.releasedAfterTest)
    noteList.add(judge.survivors.all, leaked: leaked)
    noteList.addNeverShown(
      trial.settledCoordinators.filter { $0.isSubject && !leaked.contains($0.object.id) }, replay: replay)
    noteList.addFlowsGoneBeforeBackOut(replay)
    noteList.addGaps(replay)
    count(judge, leaked: leaked)
    coverage.uncountedTypes = replay.graph.uncountedTypes
  }

  /// The leaks of an app that is still running, and nothing else. A test has none until it ends.
  package init(soFar test: TestRecord, in trial: Trial) {
    self.test = test
    noteList = NoteList(test: test)
    guard test.isRunningApp else { return }
    leaks = LeakList(judge: trial.judge, census: trial.census, test: test).leaks
    noteList.addReleasedLate(trial.judge.survivors.releasedLate.map(\.state))
  }

  /// Works out the advice again, with what is known of the source by now.
  package mutating func advise(by source: SourceFacts) {
    for index in leaks.indices { leaks[index].advise(by: source) }
  }

  /// The same verdict, with each guessed holder taken as certain that is among the fingerprints of a whole run.
  func confirmingHolders(among fingerprints: Set<String>) -> Verdict {
    var confirmed: Verdict = self
    for index in leaks.indices { confirmed.leaks[index].identity.confirm(ifAmong: fingerprints) }
    return confirmed
  }

  /// A new verdict, if a leak that got no grace period went with its app, while that bug's objects do not.
  /// Its holder may have been a request that ended at that moment.
  func judgedAgain(besideLastingBugs lasting: Set<String>) -> Verdict? {
    let unlike: [Leak] = leaks.filter { leak in
      leak.hasGone && !leak.hasHadGracePeriod && leak.outside != nil && lasting.contains(leak.fingerprint)
    }
    guard !unlike.isEmpty else { return nil }
    var compared: TestRecord = test
    compared.unlikeTheirBug = Set(unlike.map(\.object))
    return try? Verdict(compared)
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
