import NavvizTrace

/// Watches some leaks of a test that has ended, for the rest of their grace period.
package final class LateWatch: @unchecked Sendable {
  private let recorder: Recorder
  private let recording: TestRecording
  // Used only with the recorder's lock held.
  private let objects: [(id: ObjectID, isAlive: () -> Bool)]

  init(_ ids: Set<ObjectID>, in recording: TestRecording, recorder: Recorder) {
    self.recorder = recorder
    self.recording = recording
    let watcher: DependentWatcher = recording.dependents
    objects =
      recording.registry.objects.filter { ids.contains($0.id) }.map { tracked in
        (tracked.id, { !tracked.handle.isFreed })
      }
      + watcher.all.filter { ids.contains($0.id) }.map { dependent in (dependent.id, { watcher.isAlive(dependent) }) }
  }

  package var isAnyAlive: Bool { recorder.withSession { _ in objects.contains { $0.isAlive() } } }

  /// Writes which of the objects have gone by themselves, and which have had their time.
  package func finish() {
    recorder.withSession { _ in
      let waited: [Change] = objects.filter { $0.isAlive() }.map { .waited($0.id) }
      let freed: [Change] = objects.filter { !$0.isAlive() }.map { .free($0.id) }
      // While the test is open, it sees its own objects go.
      recording.recordFrees()
      let dependents: DependentWatcher = recording.dependents
      recording.log.add(waited + (recording.isOpen ? dependents.takeFrees(among: dependents.all) : freed))
      recording.log.write(Step(.update, isSettled: true), amendsLastStep: freed.isEmpty)
    }
  }
}
