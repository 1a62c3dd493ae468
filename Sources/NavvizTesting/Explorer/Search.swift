import NavvizAnalysis
import NavvizRecorder
import NavvizTrace
import Testing

/// One breadth-first search. An app cannot be copied, so each move is tried by building it and repeating the way there.
@MainActor
final class Search {
  /// A known way to a state, and a move to try there.
  private struct Plan {
    var path: [Move] = []
    /// The states before the path and after each of its moves. Without them no round trip is repeated.
    var states: [NavigationState] = []
    var move: Move?
  }

  private struct Run {
    /// The moves that were made.
    var moves: [Move] = []
    /// The states at the end of the plan's path and after its move, if the run got that far.
    var start: NavigationState?
    var end: NavigationState?
    var record = TestRecord(name: "")
    var verdict: Verdict?
  }

  /// `accumulating` needs a count to rise three times, and a round trip's first pass may only make the first object.
  private static let extraRounds: Int = 3

  private let explorer: NavigationExplorer
  private let budget: NavigationExplorer.Budget
  /// The explorer makes hundreds of runs, and a test cannot add a wait to any of them.
  private let patientWaiter = ReleaseWaiter(grace: min(1, Recorder.shared.configuration.grace))
  private let quickWaiter = ReleaseWaiter(grace: 0)
  private var runCount: Int = 0
  private var hasReplayError: Bool = false
  private var shortest: [String: (finding: Exploration.Finding, record: TestRecord)] = [:]
  private var seenMoves: Set<FlowMap.Transition> = []
  private var newMoveRuns: [(way: String, record: TestRecord)] = []
  private var coordinatorTypes: Set<String> = []

  init(explorer: NavigationExplorer, budget: NavigationExplorer.Budget) {
    self.explorer = explorer
    self.budget = budget
  }

  func run() async -> Exploration {
    Recorder.start()
    let first = await attempt(Plan())
    await keepResults(of: first, shortestPrefix: 0)
    var queue: [Plan] = first.start.map { [Plan(states: [$0])] } ?? []
    var seen = Set(queue.flatMap(\.states))
    var next = 0
    let hasMoves = first.start?.moves.isEmpty == false
    var isComplete = hasMoves
    search: while next < queue.count {
      var plan = queue[next]
      next += 1
      for move in plan.states.last?.moves ?? [] {
        guard runCount < budget.runs else {
          isComplete = false
          break search
        }
        plan.move = move
        let run = await attempt(plan)
        if run.start != plan.states.last {
          isComplete = false
          hasReplayError = true
        }
        await keepResults(of: run, shortestPrefix: plan.path.count + 1)
        guard let reached = run.end, seen.insert(reached).inserted, isWithinBudget(reached) else { continue }
        queue.append(Plan(path: plan.path + [move], states: plan.states + [reached]))
      }
    }
    let found = shortest.values.sorted {
      ($0.finding.moves.count, $0.finding.fingerprint) < ($1.finding.moves.count, $1.finding.fingerprint)
    }
    publish(found, isComplete: isComplete)
    let warnings = warnings(hasMoves: hasMoves)
    for warning in warnings { Self.warnInPlace(warning) }
    return Exploration(
      findings: found.map(\.finding), stateCount: seen.count, runCount: runCount, isComplete: isComplete,
      coordinatorTypeCount: coordinatorTypes.count, warnings: warnings)
  }

  private func warnings(hasMoves: Bool) -> [String] {
    let nothingToDo =
      "The explorer found nothing to do on the first screen. Give it a NavigationAction for what a person can do there."
    let noCoordinator =
      "The explorer saw no coordinator in use, so nothing was checked. Call Navviz.track(coordinator: self) in yours."
    let replayError =
      "The explorer could not repeat a way that it had found. The app must behave the same each time that it is built."
    return (hasMoves ? [] : [nothingToDo]) + (coordinatorTypes.isEmpty ? [noCoordinator] : [])
      + (hasReplayError ? [replayError] : [])
  }

  private static func warnInPlace(_ message: String) {
    guard Test.current != nil else { return print("warning: navviz: \(message)") }
    Issue.record(Comment(rawValue: "navviz: \(message)"), severity: .warning)
  }

  private func isWithinBudget(_ state: NavigationState) -> Bool {
    Dictionary(grouping: state.controllers, by: \.self).values.allSatisfy { $0.count <= budget.repeats }
  }

  /// Keeps what a run adds. A finding that came with the repeats of a round trip may need fewer of them.
  private func keepResults(of run: Run, shortestPrefix: Int) async {
    guard let verdict = run.verdict else { return }
    coordinatorTypes.formUnion(verdict.flows.screens.values.compactMap(\.self))
    if run.moves.isEmpty || !seenMoves.isSuperset(of: verdict.flows.moves.keys) {
      seenMoves.formUnion(verdict.flows.moves.keys)
      let way = Self.describe(run.moves.prefix(shortestPrefix))
      newMoveRuns.append((run.moves.count > shortestPrefix ? way + ", and round again" : way, run.record))
    }
    func beatsKnown(_ leak: Leak, with length: Int) -> Bool {
      length < shortest[leak.fingerprint]?.finding.moves.count ?? .max
    }
    for length in min(shortestPrefix, run.moves.count)...run.moves.count
    where verdict.leaks.contains(where: { beatsKnown($0, with: length) }) {
      let shorter =
        length == run.moves.count ? run : await attempt(Plan(path: Array(run.moves.prefix(length))))
      for leak in shorter.verdict?.leaks ?? [] where beatsKnown(leak, with: shorter.moves.count) {
        shortest[leak.fingerprint] = (Exploration.Finding(leak: leak, moves: shorter.moves), shorter.record)
      }
    }
  }

  /// Waiting for late clean-up means judging after every move, so it is done only where a quick run left a new leak.
  private func attempt(_ plan: Plan) async -> Run {
    runCount += 1
    let quick = await attempt(plan, isPatient: false)
    let fingerprints: [String] = quick.verdict?.leaks.map(\.fingerprint) ?? []
    guard !patientWaiter.knownFingerprints.isSuperset(of: fingerprints) else { return quick }
    let patient = await attempt(plan, isPatient: true)
    patientWaiter.recordAsKnown(patient.verdict?.leaks.map(\.fingerprint) ?? [])
    return patient
  }

  /// Runs the app in a timeline of its own, and judges it.
  private func attempt(_ plan: Plan, isPatient: Bool) async -> Run {
    guard let timeline = Recorder.shared.beginTimeline(named: "", lifespan: .heldByCaller, isJournaled: false) else {
      return Run()
    }
    // Under XCTest, what the app does on other threads belongs to this run too.
    let outer = Attribution.serial.withLock { $0 }
    if outer != nil { Attribution.serial.withLock { $0 = timeline } }
    var run = await Attribution.$scoped.withValue(timeline) {
      let run = await drive(plan, isPatient: isPatient, in: timeline)
      let lateLeaks: LateLeaks? = await TestEnding.recordEnd(of: [timeline]).first
      if isPatient { await lateLeaks?.wait(patientWaiter.grace) }
      return run
    }
    run.record = timeline.snapshot
    run.verdict = try? Verdict(run.record)
    timeline.finish(outcome: .passed)
    if outer != nil { Attribution.serial.withLock { $0 = outer } }
    return run
  }

  private func drive(_ plan: Plan, isPatient: Bool, in timeline: Timeline) async -> Run {
    let session = await explorer.start()
    session.user.givesCallSites = false
    session.user.settlesBeforeGestures = false
    var run = Run()
    var objectCounts: [Int] = [timeline.liveObjectCount]
    func make(_ moves: [Move]) async -> Bool {
      for move in moves {
        guard (try? await session.make(move)) != nil else { return false }
        if isPatient { await patientWaiter.judge(timeline) }
        run.moves.append(move)
        objectCounts.append(timeline.liveObjectCount)
      }
      return true
    }
    if await make(plan.path) { run.start = session.state }
    if run.start != nil, let move = plan.move, await make([move]) { run.end = session.state }
    // A round trip that has left nothing behind cannot add to a pile.
    if let start = plan.states.lastIndex(where: { $0 == run.end }), objectCounts[run.moves.count] > objectCounts[start]
    {
      _ = await make(Array(repeatElement(run.moves[start...], count: Self.extraRounds).joined()))
    }
    await quickWaiter.judge(timeline)
    timeline.enter(.teardown)
    withExtendedLifetime(session) {}
    return run
  }

  /// Writes the reproductions to the journal, and enough other runs for the flow map to have every move. Each is named
  /// by its moves, so that a diff compares like with like.
  private func publish(_ found: [(finding: Exploration.Finding, record: TestRecord)], isComplete: Bool) {
    let test = Attribution.currentTimeline()?.snapshot.name ?? "Exploration"
    let named =
      found.map { ("leak \($0.subject) \($0.fingerprint): \(Self.describe($0.moves[...]))", $1) }
      + newMoveRuns.map { ("path: \($0.way)", $0.record) }
    for (name, record) in named {
      var run = record
      run.name = "\(test) / \(name)"
      run.exploration = .init(test: test, isComplete: isComplete)
      run.outcome = .passed
      if hasReplayError { run.gaps.append(.replayError) }
      Recorder.shared.publish(run)
    }
  }

  private static func describe(_ moves: ArraySlice<Move>) -> String {
    moves.isEmpty ? "start" : moves.map(\.description).joined(separator: ", ")
  }
}
