import NavvizTrace

/// Records one test. For each event it asks its parts what changed, always in one order: what was freed, the
/// hierarchy, the references. The log then writes their changes as a step.
///
/// It is used only with the recorder's lock held.
final class TestRecording: @unchecked Sendable {
  unowned let session: RecordingSession
  let log: StepLog
  private(set) lazy var registry: ObjectRegistry = ObjectRegistry(recording: self, index: session.objects)
  private(set) lazy var references: ReferenceScanner = ReferenceScanner(registry: registry, session: session)
  private(set) lazy var involvements: InvolvementRecorder = InvolvementRecorder(registry: registry, session: session)
  private(set) lazy var dependents: DependentWatcher = DependentWatcher(session: session)
  private(set) lazy var state: StateRecorder = StateRecorder(recording: self, layout: stateLayout)
  private lazy var survivors: SurvivorRecorder = SurvivorRecorder(recording: self)
  private(set) lazy var idle: IdleMonitor = IdleMonitor(recording: self)
  private(set) var isOpen: Bool = true
  var skipsBackOut: Bool = false

  private let stateLayout: StateLayout
  private let hierarchy: HierarchyReader
  private let suspects: SuspectFinder = SuspectFinder()
  private var retainer: RootRetainer?

  init(log: StepLog, testCase: AnyObject?, retainsRoots: Bool, session: RecordingSession) {
    self.log = log
    self.session = session
    stateLayout = StateLayout(index: session.objects)
    hierarchy = HierarchyReader(
      source: StateSource(state: stateLayout, controllers: UIKitSource(names: session.objects)))
    retainer = retainsRoots ? RootRetainer() : nil
    registry.unregisteredTestCase = testCase
  }

  var hasUnexplainedSurvivors: Bool { survivors.hasSuspects || dependents.hasSurvivors }
  var statements: Statements { Statements(recording: self) }
  var hasWindow: Bool { registry.objects.contains { $0.role == .window } }

  /// Whether a transition is running, or callbacks are due, in any known controller.
  @MainActor
  var hasPendingCallbacks: Bool { state.hasPendingCallbacks || hierarchy.hasPendingCallbacks(in: registry.objects) }

  // MARK: Steps

  /// Writes a step for something that the app or the user did. The caller has recorded what was freed before it.
  func record(_ step: Step, subject: AnyObject? = nil) {
    guard isOpen else { return }
    var step = step
    if let subject {
      let tracked = registry.trackedObject(for: subject)
      step.subject = tracked.id
      if let pending = tracked.pendingSite, step.site == nil {
        step.site = pending.stated
        step.callAddress = nil
        step.place(at: pending.call)
      }
      tracked.pendingSite = nil
    }
    if step.action.showsScreens {
      // References matter where a screen gets its owner, and in a settled state. Others wait for the next of those.
      wakeDormantObjectsIfChanged()
      sample()
    } else if [.create, .addChild, .removeChild].contains(step.action) {
      retainer?.update(from: registry)
    } else {
      sample(readsHeap: false)
    }
    write(step, amendsLastStep: false)
    idle.markDirty()
  }

  /// Writes a step for a write to a router's state. That is seen only afterwards, so what it freed comes second.
  func record(stateChange step: Step) {
    var step: Step = step
    session.attributePendingGesture(to: &step)
    sample(readsHeap: step.action.showsScreens && !registry.hasFreedObjects)
    write(step, amendsLastStep: false)
    recordFrees()
    idle.markDirty()
  }

  /// Takes a router for the app's root if it holds the one coordinator that came before it with no screen.
  func recordNewRouter(_ router: TrackedObject) {
    let first: TrackedObject? = registry.objects.first { $0.order == registry.firstCoordinator }
    if let first, first !== router, router.isCoordinator, first.screens.isEmpty,
      router.involvements.coordinators[.madeBy] == nil, references.path(to: first, from: router) != nil
    {
      registry.replaceFirstCoordinator(with: router)
      retainer?.exclude(first)
    }
    retainer?.update(from: registry)
    idle.recordNewRouter()
    idle.markDirty()
  }

  /// Takes a coordinator for a root if the test has made it, and it holds a router. Backing out of that router without
  /// it would skip its clean-up.
  func retainIfRoot(_ coordinator: TrackedObject) {
    guard let retainer, coordinator.involvements.coordinators[.madeBy] == nil,
      state.routers.contains(where: { references.path(to: $0.tracked, from: coordinator) != nil })
    else { return }
    retainer.include(coordinator)
  }

  /// Brings the references up to date, for the next step.
  func readReferences() {
    recordFrees()
    sample()
  }

  /// Records that a screen will arrive in a container once a transition ends.
  func expect(_ screen: AnyObject, in container: AnyObject, site: SourceSite?) {
    wakeDormantObjectsIfChanged()
    let tracked = registry.trackedObject(for: screen)
    tracked.pendingSite = (site, involvements.recordShowing(of: tracked))
    add([.expect(tracked.id, container: registry.trackedObject(for: container).id)])
    // This is written now, since which coordinators exist at this moment decides who will own the screen.
    sample()
    write(Step(.update), amendsLastStep: !log.isLastStepSettled)
    idle.markDirty()
  }

  /// Records a presentation that UIKit has refused as one that began and ended at once, so that its flow has finished.
  func recordRefusal(of modal: AnyObject, label: String?) {
    let tracked = registry.trackedObject(for: modal)
    var step = Step(.present, subject: tracked.id, label: label, site: session.routerCalls.site)
    step.place(at: involvements.recordShowing(of: tracked))
    sample()
    add([.layout(tracked.id, tracked.placement.layout)])
    write(step, amendsLastStep: false)
    tracked.placement.recordRefusal()
    add([.refused(tracked.id)])
    step.action = .refuse
    write(step, amendsLastStep: false)
    idle.markDirty()
  }

  /// Samples with no action to name. What is found joins the last step, unless that one had settled.
  func recordState(isSettled: Bool, wasAwaited: Bool = false) {
    guard isOpen, !registry.objects.isEmpty else { return }
    recordFrees()
    sample()
    if isSettled, log.phase != .teardown { searchForHolders(of: suspects.inSettledState(registry.objects)) }
    let changesLastStep = isSettled != log.isLastStepSettled || wasAwaited && !log.wasLastStepAwaited
    guard log.hasUnwrittenChanges || changesLastStep else { return }
    let step = Step(.update, isSettled: isSettled, wasAwaited: wasAwaited)
    write(step, amendsLastStep: !log.isLastStepSettled || !log.hasUnwrittenChanges)
  }

  /// Writes the objects that have been freed. This reads nothing of UIKit, so it is safe in a `deinit`.
  func recordFrees() {
    guard isOpen, registry.hasFreedObjects else { return }
    state.dropScreensOfFreedRouters()
    references.wakeDormantObjects(ifHeldByAnyOf: registry.freedObjects)
    let freed = registry.freedObjects
    let coordinators = freed.filter(\.isCoordinator)
    if !coordinators.isEmpty { idle.recordFreedCoordinator() }
    add(references.readLastPointers(to: coordinators))
    let wasTearingDownApp = log.isTearingDownApp
    let tearsDownApp = wasTearingDownApp || freed.contains(where: registry.isMainstayOfApp)
    if !tearsDownApp, log.phase != .teardown { dependents.watch(objectsOf: freed, staying: registry.objects) }
    add(registry.remove(freed))

    // A screen freed during a transition belongs to that transition's step. A coordinator gets a step of its own.
    let belongsToTransition = coordinators.isEmpty && !log.isLastStepSettled
    let subject = coordinators.first ?? freed.first { $0.role == .screen } ?? freed[0]
    write(Step(.free, subject: subject.id), amendsLastStep: belongsToTransition || wasTearingDownApp)
    if tearsDownApp {
      log.markAppTeardown { [weak registry] in registry?.objects.allSatisfy(\.handle.isFreed) ?? false }
    }
    // A test without the trait stays open until the process ends, when only its survivors are looked at.
    if log.lifespan == .unbounded, registry.objects.isEmpty, !references.hasDormantObjects, !dependents.hasSurvivors {
      log.forgetSteps()
    }
  }

  /// Called from the `deinit` of a coordinator or a controller.
  func handleRelease() { if !log.isTearingDownApp { recordFrees() } }

  /// Keeps changes for the next step, after those of the objects that they may name for the first time.
  func add(_ changes: [Change]) { log.add(registry.takeChanges() + changes) }

  private func sample(readsHeap: Bool = true, includesTestCase: Bool = false) {
    MainThread.ifCurrent {
      let update = hierarchy.read(registry)
      idle.record(update)
      add(update.changes)
    }
    if readsHeap {
      while !references.read(includesTestCase: includesTestCase, into: add) { recordFrees() }
    }
    retainer?.update(from: registry)
  }

  private func searchForHolders(of suspects: SuspectFinder.Suspects?, includesTestCase: Bool = false) {
    guard let suspects, session.configuration.readsHeap else { return }
    let sources = registry.objects.filter { !$0.isState && (!$0.isFixture || includesTestCase) }
    DeepSearch(heap: session.heap, index: session.objects).extendScans(of: sources, toFind: suspects)
    sample(includesTestCase: includesTestCase)
    add(suspects.objects.filter { $0.recording === self }.map { .searched($0.id) })
  }

  private func write(_ step: Step, amendsLastStep: Bool) {
    add([])
    session.routerCalls.forgetNextActor()
    log.write(step, amendsLastStep: amendsLastStep)
  }

  private func wakeDormantObjectsIfChanged() { if references.wakeDormantObjectsIfChanged() { recordFrees() } }

  // MARK: The end of the test

  /// Starts a later phase, and returns the retainer of the app's roots once it is no longer needed.
  func enter(_ phase: Step.Phase) -> RootRetainer? {
    guard isOpen, log.phase != .teardown else { return nil }
    references.wakeDormantObjects()
    recordState(isSettled: log.isLastStepSettled && !idle.isDirty)
    log.phase = phase
    if phase == .backOut, !log.wasLastStepAwaited, log.hasSteps {
      // What the test case holds tells what would have outlived the body, had no root been retained.
      sample(includesTestCase: true)
      let step = Step(.mark, label: "the body ends", isSettled: log.isLastStepSettled, wasAwaited: true)
      write(step, amendsLastStep: false)
    }
    return phase == .teardown ? stopRetainingRoots() : nil
  }

  func recordSurvivors(baseTestCase: AnyClass?) {
    guard isOpen, log.hasSteps else { return }
    references.wakeDormantObjects()
    recordFrees()
    let hasSurvivors = registry.objects.contains { $0.role != .root } || dependents.hasSurvivors
    sample(includesTestCase: hasSurvivors)
    if hasSurvivors {
      searchForHolders(of: suspects.atEndOfTest(registry.objects), includesTestCase: true)
      let unexplained = suspects.atEndOfTest(registry.objects)?.objects ?? []
      add(references.unreadPlaces(in: unexplained))
      add(survivors.recordOutsideHolders(of: unexplained))
      if let baseTestCase { add(references.unreadTestCase(subclassing: baseTestCase)) }
    }
    write(Step(.end, isSettled: !idle.isDirty && MainThread.isCurrent), amendsLastStep: false)
  }

  /// Writes the survivors that have gone by themselves since the end, also once the recording is closed.
  func recordLateFrees(except kept: Set<ObjectID>) {
    recordFrees()
    let frees = survivors.takeLateFrees(except: kept)
    guard !frees.isEmpty else { return }
    log.add(frees)
    log.write(Step(.update, isSettled: true), amendsLastStep: false)
  }

  /// Stops keeping the app's roots alive, and returns what kept them.
  func stopRetainingRoots() -> RootRetainer? {
    defer { retainer = nil }
    return retainer
  }

  /// Stops recording. The survivors stay in the index, so that a later test knows them for older than itself.
  func close(outcome: TestRecord.Outcome) {
    log.end(outcome)
    references.wakeDormantObjects()
    survivors.close()
    dependents.close()
    isOpen = false
    retainer = nil
    state.close()
    registry.close()
    involvements.settle()
    log.forgetSteps()
  }
}
