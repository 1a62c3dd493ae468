import NavvizJudge
import NavvizTrace

/// Takes a test's steps one by one, and gathers what its `Verdict` is made from.
package final class Trial {
  let judge: Judge
  private(set) var census: HolderCensus
  private(set) var tracer: FlowTracer
  /// The coordinators that were alive at some settled step.
  private(set) var settledCoordinators: [LifecycleState] = []

  private let testName: String
  private var newCoordinators: [LifecycleState] = []
  /// For each object of a running app that has its verdict, its type and its holders.
  private var bugs: [ReplayedObject: Set<[String]>] = [:]
  /// How many objects each bug has.
  package private(set) var bugCounts: [Set<[String]>: Int] = [:]

  package init(of test: TestRecord) {
    testName = test.name
    judge = Judge(of: test)
    census = HolderCensus(judge: judge)
    tracer = FlowTracer(replay: judge.replay)
  }

  package func advance(_ step: Step) throws(TraceError) {
    let replay: Replay = judge.replay
    do {
      try judge.advance(step)
    } catch .inconsistent(let cause) {
      throw .inconsistent("\(cause), at step \(replay.number) of \(testName)")
    }
    tracer.observe()
    census.observe()
    if replay.isRunningApp { countBugs(in: replay) }
    newCoordinators += replay.effects.tracked.filter { !$0.isInherited }.map { replay[$0] }
    guard step.isSettled, step.phase != .teardown else { return }
    settledCoordinators += newCoordinators.filter(\.object.isAlive)
    newCoordinators = []
  }

  private func countBugs(in replay: Replay) {
    for object in replay.effects.freed + (replay.started + replay.arrived).map(\.object) {
      guard let bug = bugs.removeValue(forKey: object) else { continue }
      bugCounts[bug] = bugCounts[bug].flatMap { $0 > 1 ? $0 - 1 : nil }
    }
    let wentWithHolder: [ReplayedObject] = replay.effects.freed.filter(judge.survivors.isUnexcused)
    for object in replay.effects.waited + wentWithHolder where bugs[object] == nil {
      let bug: Set<[String]> = judge.knownHolders(of: object.id).union([[object.uniqueTypeName]])
      bugs[object] = bug
      bugCounts[bug, default: 0] += 1
    }
  }
}
