import NavvizTrace

/// Gathers changes into steps, and writes the steps to the test's record in memory and to the journal.
final class StepLog {
  let lifespan: Timeline.Lifespan
  var phase: Step.Phase = .body
  private(set) var freedInTeardown: Set<ObjectID> = []
  private(set) var record: TestRecord
  private(set) var hasSteps: Bool = false
  private(set) var isLastStepSettled: Bool = true
  private(set) var wasLastStepAwaited: Bool = false
  /// Whether the last step freed a window or the first coordinator. The rest of the app then goes in the same step.
  private(set) var isTearingDownApp: Bool = false

  /// How many steps have been written since the last that was settled, or a checkpoint.
  private(set) var unsettledStepCount: Int = 0
  /// Nil for a timeline that nobody judges.
  private(set) var judge: RunningJudge?

  private let journal: TestJournal?
  private var unwritten: [Change] = []
  private var isLastStepFinal: Bool = false
  private var hasEnded: Bool = false

  init(record: TestRecord, lifespan: Timeline.Lifespan, file: JournalFile?) {
    judge = lifespan == .unjudged ? nil : RunningJudge(of: record)
    self.record = record
    self.lifespan = lifespan
    journal = file.map { TestJournal(file: $0, test: record) }
  }

  var hasUnwrittenChanges: Bool { !unwritten.isEmpty }

  /// Keeps changes for the next step.
  func add(_ changes: [Change]) {
    if !changes.isEmpty { unwritten += changes }
    guard phase == .teardown else { return }
    for case .free(let id) in changes { freedInTeardown.insert(id) }
  }

  /// Writes a fact about the whole test. A test that has no steps stays out of the journal.
  func add(_ entry: JournalEntry) { if hasSteps { append(entry) } }

  func add(_ gaps: [TestRecord.Gap]) {
    for gap in gaps where !record.gaps.contains(gap) { add(.gap(gap)) }
  }

  /// Says why the call stacks are of no use. A step must follow.
  func recordCallStacks(_ quality: TestRecord.CallStacks) {
    guard record.callStacks == .read else { return }
    append(.callStacks(quality))
    let hasEveryStep: Bool = lifespan != .process || !hasSteps
    guard judge != nil, hasEveryStep else { return }
    judge = RunningJudge(of: record)
    for step in record.steps { judge?.add(step, amendsLastStep: false) }
  }

  /// Frees the steps that are kept in memory. The journal has them.
  func forgetSteps() {
    record.steps = []
    judge = hasEnded || judge == nil ? nil : RunningJudge(of: record)
  }

  func write(_ step: Step, amendsLastStep: Bool) {
    var step = step
    step.phase = phase
    step.changes = unwritten
    unwritten = []
    // The tool shows a running app's step as soon as it is final.
    let amends = amendsLastStep && hasSteps && !isLastStepFinal
    isLastStepFinal = record.isRunningApp && step.isFinalInRunningApp
    unsettledStepCount = step.isFinalInRunningApp ? 0 : unsettledStepCount + (amends ? 0 : 1)
    wasLastStepAwaited = step.wasAwaited || amends && wasLastStepAwaited
    isLastStepSettled = step.isSettled
    isTearingDownApp = false
    hasSteps = true
    judge?.add(step, amendsLastStep: amends)
    append(amends ? .amend(step) : .step(step))
  }

  /// Says that the last step began to free the app.
  func markAppTeardown(isAppGone: @escaping () -> Bool) {
    isTearingDownApp = true
    guard lifespan == .unbounded, let journal else { return }
    journal.file.endingTests.append((journal, { [weak self] in self?.hasEnded == false && isAppGone() }))
  }

  func end(_ outcome: TestRecord.Outcome) {
    if hasSteps { append(.end(outcome)) }
    hasEnded = true
  }

  private func append(_ entry: JournalEntry) {
    // An app may run for hours, and nothing in its process reads the steps.
    if lifespan != .process || entry.step == nil { record.apply(entry) }
    if lifespan == .unbounded { presumeOtherTestsEnded() }
    journal?.append(entry)
  }

  /// Nothing says when a test without the trait ends. Once its whole app has gone and another test has written a step,
  /// it is taken to be over, so that a later crash is not blamed on it.
  private func presumeOtherTestsEnded() {
    while let other = journal?.file.endingTests.popLast() {
      if other.journal !== journal, other.isAppGone() { other.journal.presumeEnded() }
    }
  }
}
