import NavvizTrace

/// The leaks of one test.
package struct Verdict: Sendable {
  package let test: TestRecord
  package private(set) var leaks: [Leak] = []
  package private(set) var notes: [Note] = []
  package private(set) var coverage: Coverage = Coverage()
  package private(set) var flows: FlowMap = FlowMap()
  /// The owner of each screen that outlived the test.
  package private(set) var survivingOwners: [ObjectID: ObjectID] = [:]

  /// Replays a test under every rule. Each object gets the first rule that applies.
  package init(_ test: TestRecord) throws(TraceError) {
    self.test = test
    let replay = Replay()
    let (early, orphans) = (EarlyReleaseRule(replay: replay), OrphanRule(replay: replay))
    let piles = AccumulationRule(replay: replay)
    var tracer = FlowTracer(replay: replay)
    for step in test.steps {
      do {
        try replay.advance(step)
      } catch .inconsistent(let cause) {
        throw .inconsistent("\(cause), at step \(replay.number) of \(test.name)")
      }
      early.observe()
      orphans.observe()
      piles.observe()
      tracer.observe()
    }

    addEarlyReleases(early.results + (test.outcome == .crashed ? early.unsettled : []), replay: replay)
    addOrphans(orphans)
    var covered = Set(orphans.covered)
    if test.steps.contains(where: { $0.action == .end && $0.isSettled }) {
      covered.formUnion(addRetained(RetentionRule(replay: replay).results(excluding: covered), replay: replay))
    }
    for (edge, step) in piles.results(excluding: covered) {
      let life = replay[edge.target]
      let start = min(step, life.trackedStep == 0 ? life.firstStep : life.trackedStep)
      leaks.append(Leak(.accumulating, of: life, path: edge.path, holder: edge.source, step: start, in: test))
    }
    leaks = leaks.enumerated().sorted { ($0.element.step, $0.offset) < ($1.element.step, $1.offset) }.map(\.element)
    addNotes(replay)
    flows = tracer.map(marking: leaks)

    for life in replay.lives where life.entity.isAlive { survivingOwners[life.entity.id] = life.owner?.entity.id }
    for life in replay.lives where life.entity.isCoordinator {
      coverage.tracked += 1
      if life.wasEverActive { coverage.inUse += 1 }
      if life.cameBack || life.isFinished && life.exit?.wasDropped == false { coverage.finished += 1 }
    }
  }

  private mutating func note(_ kind: Note.Kind, step: Int? = nil, _ message: String) {
    if !notes.contains(where: { $0.message == message }) {
      notes.append(Note(kind: kind, test: test.name, step: step, message: message))
    }
  }

  private mutating func addEarlyReleases(_ releases: [EarlyReleaseRule.Release], replay: Replay) {
    let released = Set(releases.map(\.life))
    for release in releases where !release.life.ancestors.contains(where: released.contains) {
      let pointer = release.pointers[0]
      let end = replay[pointer.source].exit.flatMap { $0.step > release.step ? $0.step : nil } ?? test.steps.count + 1
      var leak = Leak(
        .releasedEarly, of: release.life, path: pointer.path, holder: pointer.source, step: release.cause,
        shownAt: release.cause..<end, in: test)
      leak.strength = pointer.strength
      leaks.append(leak)
    }
  }

  private mutating func addOrphans(_ rule: OrphanRule) {
    for orphan in rule.results() {
      guard !orphan.exit.wasUnderStandIn else {
        note(
          .noWindow, step: orphan.exit.step,
          "\(orphan.life.entity.type) is still held by \(orphan.path.hops[0]), but its stack is in no window, where "
            + "UIKit sends no didShow. Make the stack a window's root to get a verdict.")
        continue
      }
      var leak = Leak(
        .orphaned, of: orphan.life, path: orphan.path.hops, holder: orphan.path.holder, step: orphan.exit.step, in: test
      )
      leak.delegateChange = orphan.exit.delegateChange
      leaks.append(leak)
    }
    for life in rule.releasedLate {
      note(.releasedLate, step: life.freedStep, "\(life.entity.type) was released late, but it was freed by itself.")
    }
    for life in rule.unjudged where life.entity.isCoordinator && test.outcome != .crashed {
      note(
        .unsettled, step: life.exit?.step,
        "\(life.entity.type) finished, but the test ended before navigation settled. Await settle() to get a verdict.")
    }
  }

  private mutating func addRetained(_ retentions: [RetentionRule.Retention], replay: Replay) -> [Life] {
    let isFixtureUnread = replay.scene.entities.contains { $0.kind == .testCase && $0.isAlive && $0.hitLimit }
    for retention in retentions {
      let life = retention.life
      guard retention.cycle != nil || !isFixtureUnread else {
        note(
          test.readsHeap ? .limit : .noHeap, step: life.exit?.step,
          "\(life.entity.type) outlived the test. The test case may hold it, and its properties were not all read.")
        continue
      }
      let step = life.exit.flatMap { life.isFinished && !$0.wasDropped ? $0.step : nil } ?? test.steps.count
      var leak = Leak(
        .retained, of: life, path: retention.cycle?.hops ?? [], holder: retention.cycle?.holder, step: step, in: test)
      if retention.cycle == nil { leak.unreadPaths = life.entity.unreadPaths }
      leaks.append(leak)
    }
    return retentions.map(\.life)
  }

  private mutating func addNotes(_ replay: Replay) {
    for message in test.notes { note(.recorder, message) }
    for entity in replay.scene.entities where entity.hitLimit && test.readsHeap {
      note(.limit, "\(entity.type) holds more than the heap walk reads, so a leak through it could be missed.")
    }
    if test.outcome == .crashed {
      note(.crashed, step: test.steps.count, "The process died before the end of this test was recorded.")
    }
  }
}
