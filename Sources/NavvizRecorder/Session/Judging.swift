import NavvizHeap
import NavvizJudge
import NavvizTrace

/// The steps by which a test is judged, beside its live app and again after its teardown. The test kit does the waiting
/// in between. It is used only with the recorder's lock held.
struct Judging {
  /// A stack outside a window sends none of these.
  private static let appearanceMethods: [String] = ["viewWillAppear", "viewDidAppear", "viewIsAppearing", "Disappear"]

  let recording: TestRecording
  let session: RecordingSession

  private var registry: ObjectRegistry { recording.registry }
  var finder: HolderFinder { HolderFinder(session: session) }
  var readsHeap: Bool { session.readsHeap }

  // MARK: Beside the live app

  /// Writes what is cheap to learn of the survivors, so that none is waited for that has a reason to be alive.
  func prepare(baseTestCase: AnyClass) {
    recording.references.wakeDormantObjects()
    recording.registerBuilders()
    refresh()
    recording.add(recording.references.unreadTestCase(subclassing: baseTestCase))
    if let stacks = recording.judge?.stacksOutsideWindow, !stacks.isEmpty, !listensForAppearance {
      recording.add(stacks.sorted().map(Change.ignoresAppearance))
    }
    if readsHeap { finder.searchNearby(request(for: recording.judge?.unexplained ?? []) { $0.tracked == nil }) }
    recording.flush()
    recording.judge?.reconsiderAll()
  }

  /// Looks for the holders of what is still unexplained, in several tests at once.
  static func search(_ tests: [Judging]) {
    let tests: [Judging] = tests.filter { $0.readsHeap && $0.recording.isOpen }
    let outside: [HolderFinder.Request] = tests.map { test in
      test.refresh()
      guard let judge = test.recording.judge else { return test.request(for: []) }
      let orphans: [ObjectID] = test.withMoreOwners(than: judge.sampleOfOrphans)
      let unheld: [SearchTarget] = test.searchApp(for: judge.unexplained + test.withMoreOwners(than: judge.heldByTest))
        .targets
      return test.request(for: unheld.map(\.id) + orphans)
    }
    tests.first?.finder.searchOutside(outside)
    for test in tests {
      test.recording.flush()
      test.recording.judge?.reconsiderAll()
    }
  }

  /// Writes the step at which the survivors get their verdict.
  func conclude(waitedFor awaited: Set<ObjectID>) {
    refresh()
    guard let judge = recording.judge, judge.needsLiveApp else { return }
    recording.add(recording.references.unreadPlaces(in: request(for: judge.unexplained).targets.compactMap(\.tracked)))
    recording.add(judge.overdue.filter(awaited.contains).map(Change.waited))
    recording.add(measure(judge.unmeasured(among: judge.overdue)))
    recording.write(Step(.judge, isSettled: true), amendsLastStep: false)
  }

  /// Writes what has changed without an event.
  func refresh() {
    recording.readAll(includesTestCase: true)
    recording.add(recording.dependents.takeAllChanges(in: registry))
    recording.flush()
    recording.judge?.reconsiderAll()
  }

  // MARK: While the test runs

  /// Finds the holders of new survivors at once, in a test that gives navviz no later chance beside its app.
  func searchAtOnce() {
    guard readsHeap, let judge = recording.judge, judge.needsLiveApp else { return }
    let new: HolderFinder.Request = request(for: judge.unexplained) { $0.tracked?.wasSearchedFor == false }
    guard !new.targets.isEmpty else { return }
    for target in new.targets { target.tracked?.wasSearchedFor = true }
    finder.searchApp(new, includesTestCase: false)
    recording.flush()
  }

  /// Writes what has gone before an app that the test has dropped. Returns the strong counts of what is unexplained.
  func prepareForAppEnd(seenBy source: AccessSource) -> [ObjectID: Int] {
    recording.recordFrees()
    // Either step keeps the earlier frees apart from the frees at the app's end.
    if source == .body { recording.write(Step(.update), amendsLastStep: false) } else { recording.recordDrop() }
    let targets: [SearchTarget] = request(for: recording.judge?.unexplained ?? []).targets
    return Dictionary(uniqueKeysWithValues: targets.map { ($0.id, session.heap.strongCount(ofObjectAt: $0.address)) })
  }

  /// Writes what has gone with the app. An overdue object that has lost no owner may be the test's own, so its holders
  /// are searched for.
  func recordAppEnd(countsBefore: [ObjectID: Int]) {
    recording.recordFrees()
    guard readsHeap else { return }
    let untouched: HolderFinder.Request = request(for: countsBefore.keys.sorted()) {
      session.heap.strongCount(ofObjectAt: $0.address) == countsBefore[$0.id]
    }
    recording.add(untouched.targets.map { .searched($0.id) })
    finder.searchOutside([untouched])
    recording.flush()
  }

  // MARK: After teardown

  /// Records what is still alive, and what holds it.
  func recordEnd(baseTestCase: AnyClass?) {
    guard recording.isOpen, recording.log.hasSteps else { return }
    recording.references.wakeDormantObjects()
    recording.recordFrees()
    let hasSurvivors: Bool = recording.hasSurvivors
    recording.readAll(includesTestCase: hasSurvivors)
    if hasSurvivors {
      recording.add(recording.dependents.takeAllChanges(in: registry))
      recording.flush()
      let unexplained: [ObjectID] = recording.judge?.unexplainedAfterTeardown ?? []
      if readsHeap { finder.searchOutside([searchApp(for: unexplained)]) }
      recording.add(recording.references.unreadPlaces(in: request(for: unexplained).targets.compactMap(\.tracked)))
      recording.add(measure(recording.judge?.unmeasured(among: unexplained) ?? []))
      if let baseTestCase { recording.add(recording.references.unreadTestCase(subclassing: baseTestCase)) }
    }
    recording.write(Step(.end, isSettled: !recording.idle.isDirty && MainThread.isCurrent), amendsLastStep: false)
  }

  // MARK: Searching

  /// Searches the app's own objects, and returns the targets that this leaves unexplained.
  func searchApp(for ids: [ObjectID]) -> HolderFinder.Request {
    finder.searchApp(request(for: ids), includesTestCase: true)
    recording.flush()
    guard let judge = recording.judge else { return request(for: []) }
    judge.reconsiderAll()
    return request(for: ids.filter(judge.needsOutsideSearch))
  }

  /// The objects whose strong count is above the number of references that the trace knows.
  func withMoreOwners(than references: [(id: ObjectID, referenceCount: Int)]) -> [ObjectID] {
    let known: [ObjectID: Int] = Dictionary(uniqueKeysWithValues: references)
    return request(for: known.keys.sorted()) { session.heap.strongCount(ofObjectAt: $0.address) > known[$0.id] ?? 0 }
      .targets.map(\.id)
  }

  /// The sizes of what has leaked, and of what it holds.
  func measure(_ ids: [ObjectID]) -> [Change] {
    guard readsHeap, !ids.isEmpty else { return [] }
    let meter = FootprintMeter(heap: session.heap) { [index = session.objects] in index.liveObject(at: $0) != nil }
    return request(for: ids) { $0.tracked?.isState != true }.targets.map { target in
      let (objects, bytes): (Int, Int) = meter.measure(target.address)
      return .size(target.id, Footprint(objects: objects, bytes: bytes))
    }
  }

  private var listensForAppearance: Bool {
    registry.controllerClasses.values.contains {
      session.heap.mayDeclareMethod(containingAnyOf: Self.appearanceMethods, in: $0)
    }
  }

  func request(for ids: [ObjectID], where isWanted: (SearchTarget) -> Bool = { _ in true })
    -> HolderFinder.Request
  {
    guard !ids.isEmpty else { return HolderFinder.Request(recording: recording, targets: []) }
    let wanted: Set<ObjectID> = Set(ids)
    let objects: [SearchTarget] = registry.objects.filter { !$0.handle.isFreed }.map {
      SearchTarget(id: $0.id, address: $0.address, tracked: $0)
    }
    let dependents: [SearchTarget] = recording.dependents.all.map {
      SearchTarget(id: $0.id, address: $0.object.address)
    }
    return HolderFinder.Request(
      recording: recording, targets: (objects + dependents).filter { wanted.contains($0.id) && isWanted($0) })
  }
}

extension Judging {
  init?(_ recording: TestRecording?, in session: RecordingSession) {
    guard let recording, recording.isOpen else { return nil }
    self.init(recording: recording, session: session)
  }
}
