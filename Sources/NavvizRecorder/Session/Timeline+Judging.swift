import NavvizHeap
import NavvizTrace

// The steps of `Judging`, each under the recorder's lock.

extension Timeline {
  /// Whether anything has outlived its screens, so that the test is to be judged before its teardown.
  package var needsJudging: Bool {
    recorder.withSession { _ in
      guard recording.isOpen, recording.log.phase != .teardown, let judge = recording.judge else { return false }
      return judge.needsLiveApp || judge.hasRemainingSurvivors || recording.dependents.hasCandidates
    }
  }

  /// Writes what is cheap to learn of the survivors.
  ///
  /// - Parameter baseTestCase: The framework's own class of test case, whose properties hold nothing of the app.
  @MainActor
  package func prepareToJudge(baseTestCase: AnyClass) { judging { $0.prepare(baseTestCase: baseTestCase) } }

  /// What is overdue now, once the objects that have gone are written.
  @MainActor
  package var overdue: Set<ObjectID> {
    recorder.withSession { _ in
      recording.recordFrees()
      recording.add(recording.dependents.takeChanges(in: recording.registry))
      recording.flush()
      return Set(recording.judge?.overdue ?? [])
    }
  }

  /// The work of the whole process that may yet free an object. Empty if the heap is not to be read.
  package var pendingWork: Set<PendingWork> { recorder.withSession { $0.readsHeap ? $0.heap.pendingWork() : [] } }

  package func isStillPending(_ work: PendingWork) -> Bool { recorder.withSession { $0.heap.isStillPending(work) } }

  /// Whether a verdict may depend on a wait or a search.
  package var hasSuspects: Bool {
    recorder.withSession { _ in recording.judge.map { $0.needsLiveApp || !$0.heldByTest.isEmpty } ?? false }
  }

  /// The fingerprints that the test's leaks would get if they were judged now.
  package var pendingFingerprints: Set<String> {
    recorder.withSession { _ in recording.judge?.pendingFingerprints ?? [] }
  }

  /// Writes that whatever an earlier `deinit` set off is over.
  @MainActor
  package func recordWait() {
    judging { $0.recording.write(Step(.wait, isSettled: !$0.recording.idle.isDirty), amendsLastStep: false) }
  }

  /// Looks for the holders of what is still unexplained in some tests. They share one search of the heap.
  @MainActor
  package static func searchForHolders(in timelines: [Timeline]) {
    timelines.first?.recorder.withSession { session in
      Judging.search(timelines.map { Judging(recording: $0.recording, session: session) })
    }
  }

  /// Gives the survivors their verdict.
  @MainActor
  package func conclude(waitedFor awaited: Set<ObjectID>) { judging { $0.conclude(waitedFor: awaited) } }

  /// Records what has outlived the test's teardown.
  package func recordEnd(baseTestCase: AnyClass?) { judging { $0.recordEnd(baseTestCase: baseTestCase) } }

  /// Whether the test has a leak that has not had its grace period.
  package var mayHaveLeaksToWatch: Bool {
    recorder.withSession { _ in recording.judge?.hasLeakWithoutGracePeriod == true }
  }

  package func watch(_ objects: Set<ObjectID>) -> LateWatch {
    recorder.withSession { _ in LateWatch(objects, in: recording, recorder: recorder) }
  }

  private func judging(_ body: (Judging) -> Void) {
    recorder.withSession { if let judging = Judging(recording, in: $0) { body(judging) } }
  }
}
