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
      // The test sees its own objects go until it closes, and an object must not be freed twice in a trace.
      recording.recordFrees()
      let unwritten = objects.filter { !recording.log.freedInTeardown.contains($0.id) }
      let changes: [Change] = unwritten.compactMap { object in
        if object.isAlive() { return .waited(object.id) }
        return recording.isOpen ? nil : .free(object.id)
      }
      let freedModels: [Change] =
        recording.isOpen ? recording.dependents.takeFrees(among: recording.dependents.all) : []
      recording.log.add(changes + freedModels)
      let hasFrees: Bool = objects.contains { !$0.isAlive() }
      recording.log.write(Step(.update, isSettled: true), amendsLastStep: !hasFrees)
    }
  }
}
