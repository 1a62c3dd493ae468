import NavvizTrace

/// Records what holds the objects that outlive a test with no known reason, and which of them go after all.
final class SurvivorRecorder {
  private unowned let recording: TestRecording
  private var unexplained: [TrackedObject] = []
  /// Whether any of those is worth a verdict now, to see whether it needs time to go.
  private(set) var hasSuspects: Bool = false

  init(recording: TestRecording) {
    self.recording = recording
  }

  /// - Parameter suspects: The survivors that no search of the app's own objects has explained.
  func recordOutsideHolders(of suspects: [TrackedObject]) -> [Change] {
    unexplained = suspects
    let targets = SuspectFinder.worthAnOutsideSearch(suspects, among: recording.registry.objects)
    hasSuspects = !targets.isEmpty
    guard recording.session.configuration.readsHeap else { return [] }
    let dependents = recording.dependents.liveCandidates()
    guard !targets.isEmpty || !dependents.isEmpty else { return [] }
    let search = OutsideSearch(
      for: targets.map(\.address) + dependents.map(\.object.address), session: recording.session)
    return targets.flatMap(search.changes(for:))
      + recording.dependents.record(dependents, from: search, in: recording.registry)
  }

  /// The frees among those survivors. What a later test does to the rest of a shared app must not change this verdict.
  func takeLateFrees(except kept: Set<ObjectID>) -> [Change] {
    unexplained.removeAll { kept.contains($0.id) }
    let freed = unexplained.filter(\.handle.isFreed)
    unexplained.removeAll(where: \.handle.isFreed)
    // While the test is open, the registry sees its own objects go.
    return (recording.isOpen ? [] : freed.map { Change.free($0.id) }) + recording.dependents.takeFrees(except: kept)
  }

  /// Forgets the survivors whose frees are in the trace already.
  func close() { unexplained.removeAll { $0.recording == nil } }
}
