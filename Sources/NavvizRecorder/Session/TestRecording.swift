import NavvizJudge
import NavvizTrace

/// Records one test. For each event it asks its parts what changed, always in one order: what was freed, the
/// hierarchy, the references. The log then writes their changes as a step.
///
/// It is used only with the recorder's lock held.
final class TestRecording: @unchecked Sendable {
  unowned let session: RecordingSession
  let log: StepLog
  let registry: ObjectRegistry
  let references: ReferenceScanner
  let idle: IdleMonitor
  private(set) lazy var involvements = InvolvementRecorder(
    testName: log.record.name, registry: registry, references: references, writer: self, session: session)
  private(set) lazy var dependents = DependentWatcher(heap: session.heap, paths: session.paths)
  private(set) lazy var state = StateRecorder(
    layout: stateLayout, accessWatch: accessWatch, log: log, registry: registry, involvements: involvements, idle: idle,
    matcher: FlowMatcher(registry: registry, references: references, session: session), writer: self, session: session)
  /// Nil unless this is a launch of an app.
  let checkpoints: Checkpoints?
  private(set) var isOpen: Bool = true
  private(set) var hasBodyEnded: Bool = false
  /// Whether `--back-out` applies to this test.
  private(set) var backsOut: Bool
  // These three are asked without the recorder's lock.
  let accesses: AccessClassifier
  /// Nil if the app cannot be kept past the test's body.
  let keeper: AppKeeper?
  let accessWatch = AccessWatch()

  private var discovery: Discovery.Subscription?
  private let stateLayout: StateLayout
  private let hierarchy: HierarchyReader
  private let roots = RootFinder()
  private var danglingPointers = DanglingPointerFinder()
  private var builders = AppBuilders()
  /// Whether the last settled state left anything to be judged beside the live app.
  private var needsLiveApp: Bool = false
  /// Whether a `drop` step has been written since navigation last settled.
  private var isDropping: Bool = false
  /// Whether the test will be judged beside its live app.
  private(set) var isJudgedLive: Bool

  init(
    log: StepLog, testCase: AnyObject?, keeper: AppKeeper?, isJudgedLive: Bool, backsOut: Bool,
    session: RecordingSession
  ) {
    self.keeper = keeper
    checkpoints = log.record.isRunningApp ? Checkpoints(grace: session.configuration.grace) : nil
    accesses = AccessClassifier(testName: log.record.name)
    self.isJudgedLive = isJudgedLive
    self.backsOut = backsOut
    self.log = log
    self.session = session
    stateLayout = StateLayout(index: session.objects)
    hierarchy = HierarchyReader(
      source: StateSource(state: stateLayout, controllers: UIKitSource(names: session.objects)))
    registry = ObjectRegistry(
      index: session.objects, functions: session.functions, isTestBounded: log.lifespan == .bounded)
    references = ReferenceScanner(registry: registry, session: session)
    idle = IdleMonitor(recorder: session.recorder)
    registry.delegate = self
    idle.delegate = self
    registry.unregisteredTestCase = testCase
    if findsCoordinators { discovery = Discovery.Subscription() }
  }

  /// The judge, with every step that has been written.
  var judge: Judge? { log.judge?.current }
  /// Whether anything of the app may be alive.
  var hasSurvivors: Bool {
    registry.objects.contains { $0.role != .root && !$0.handle.isFreed } || dependents.hasUnusedDependents
  }
  var findsCoordinators: Bool { log.lifespan != .unjudged }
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
      // References matter where a screen gets its owner, and in a settled state. Other steps do not read the heap.
      wakeDormantObjectsIfChanged()
      sample()
    } else if [.create, .addChild, .removeChild].contains(step.action) {
      updateKeptRoots()
    } else {
      sample(readsHeap: false)
    }
    if step.action.showsScreens { registry.recordShowing(isInState: false) }
    write(step, amendsLastStep: false)
    idle.markDirty()
  }

  /// Writes a step for a write to a router's state. A write is seen only afterwards, so what it freed comes second.
  func record(stateChange step: Step) {
    var step: Step = step
    session.attributePendingGesture(to: &step)
    sample(readsHeap: step.action.showsScreens && !registry.hasFreedObjects)
    if step.action.showsScreens { registry.recordShowing(isInState: true) }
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
      roots.exclude(first)
    }
    updateKeptRoots()
    idle.recordNewRouter()
    idle.markDirty()
  }

  func recordNewCoordinator(_ coordinator: TrackedObject) {
    state.recordNewCoordinator()
    if keeper != nil, isJudgedLive, let object = coordinator.handle.object, !RuntimeHooks.hearCode(of: type(of: object))
    {
      // The test could see the app's own code find a root alive that the test has dropped.
      isJudgedLive = false
      log.add([.failed(.accesses)])
    }
    guard keeper != nil, coordinator.involvements.coordinators[.madeBy] == nil else { return }
    builders.add(initializing: coordinator.involvements.creationFrames, testName: log.record.name, heap: session.heap)
    // The test has made it. If it holds a router, keeping that router without it would skip its clean-up.
    if state.routers.contains(where: { references.path(to: $0.tracked, from: coordinator) != nil }) {
      roots.include(coordinator)
    }
  }

  /// Brings the references up to date, for the next step.
  func readAll(includesTestCase: Bool) {
    recordFrees()
    sample(includesTestCase: includesTestCase)
  }

  /// Writes the changes that wait for a step, so that the judge knows of them.
  func flush() {
    add([])
    guard log.hasUnwrittenChanges || !log.isLastStepSettled && !idle.isDirty && log.phase != .teardown else { return }
    write(Step(.update, isSettled: !idle.isDirty && log.phase != .teardown), amendsLastStep: true)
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

  /// Records a presentation that UIKit has refused as a modal that began and ended at once, so that its flow has
  /// finished.
  func recordRefusal(of modal: AnyObject, label: String?) {
    let tracked = registry.trackedObject(for: modal)
    var step = Step(.present, subject: tracked.id, label: label, site: session.routerCalls.site)
    step.place(at: involvements.recordShowing(of: tracked))
    sample()
    add([.layout(tracked.id, tracked.containment.layout)])
    write(step, amendsLastStep: false)
    tracked.containment.recordRefusal()
    add([.refused(tracked.id)])
    step.action = .refuse
    write(step, amendsLastStep: false)
    idle.markDirty()
  }

  /// Samples with no action to name. What is found joins the last step, unless the last step had settled.
  func recordState(isSettled: Bool, wasAwaited: Bool = false) {
    guard isOpen, !registry.objects.isEmpty else { return }
    recordFrees()
    sample()
    if isSettled, log.phase != .teardown {
      add(dependents.takeChanges(in: registry))
      let screens: [TrackedObject] = state.routers.isEmpty ? [] : registry.objects
      add(danglingPointers.takeChanges(among: screens, heap: session.heap))
    }
    let changesLastStep = isSettled != log.isLastStepSettled || wasAwaited && !log.wasLastStepAwaited
    guard log.hasUnwrittenChanges || changesLastStep else { return }
    let step = Step(.update, isSettled: isSettled, wasAwaited: wasAwaited)
    write(step, amendsLastStep: !log.isLastStepSettled || !log.hasUnwrittenChanges)
  }

  /// Writes the settled state, and starts to judge what that state leaves overdue.
  func settle(wasAwaited: Bool) {
    recordState(isSettled: true, wasAwaited: wasAwaited)
    state.settle()
    involvements.settle()
    guard isOpen, log.phase != .teardown else { return }
    builders.settle()
    isDropping = false
    let judging = Judging(recording: self, session: session)
    if let checkpoints {
      checkpoints.startWaiting(judging)
    } else if !isJudgedLive {
      judging.searchAtOnce()
    }
    needsLiveApp = keeper != nil && judge?.needsLiveApp == true
    updateKeptRoots()
    if !hasBodyEnded { references.suspendScanningOfMassLeaks { checkpoints?.isWaiting(for: $0.id) != true } }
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
    if !tearsDownApp, log.phase != .teardown {
      dependents.watch(objectsOf: freed, lastReadingOrder: references.lastReadingOrder)
      if session.readsHeap { add(danglingPointers.add(coordinators)) }
    }
    add(registry.remove(freed))

    // A screen freed during a transition belongs to that transition's step. A coordinator gets a step of its own.
    let belongsToTransition = coordinators.isEmpty && !log.isLastStepSettled
    let subject = coordinators.first ?? freed.first { $0.role == .screen } ?? freed[0]
    write(Step(.free, subject: subject.id), amendsLastStep: belongsToTransition || wasTearingDownApp)
    if tearsDownApp {
      log.markAppTeardown { [weak registry] in registry?.objects.allSatisfy(\.handle.isFreed) ?? false }
    }
    // A test without the trait stays open until the process ends, when only its survivors are looked at.
    if log.lifespan == .unbounded, registry.objects.isEmpty, !references.hasDormantObjects, dependents.all.isEmpty,
      judge?.hasSurvivors != true
    {
      dependents = DependentWatcher(heap: session.heap, paths: session.paths)
      log.forgetSteps()
    }
  }

  /// Called from the `deinit` of a coordinator or a controller.
  func handleRelease() { if !log.isTearingDownApp { recordFrees() } }

  /// Keeps changes for the next step, after the changes that introduce the objects which they name.
  func add(_ changes: [Change]) {
    log.add(registry.takeChanges() + changes + (checkpoints?.stays(endedBy: changes) ?? []))
  }

  private func sample(readsHeap: Bool = true, includesTestCase: Bool = false) {
    MainThread.ifCurrent {
      let update = hierarchy.read(registry)
      idle.record(update)
      add(update.changes)
    }
    if readsHeap {
      while !references.read(includesTestCase: includesTestCase, into: add) { recordFrees() }
    }
    if backsOut { updateKeptRoots() }
  }

  func write(_ step: Step, amendsLastStep: Bool) {
    add([])
    if registry.hasOptimisedCoordinator { log.recordCallStacks(.optimised) }
    session.routerCalls.forgetNextActor()
    log.write(step, amendsLastStep: amendsLastStep)
  }

  private func wakeDormantObjectsIfChanged() { if references.wakeDormantObjectsIfChanged() { recordFrees() } }

  // MARK: Keeping the app

  /// Keeps the app's roots while a verdict or backing out may need them, and lets go of them otherwise.
  private func updateKeptRoots() {
    guard let keeper else { return }
    // With no symbols, nothing tells the test's accesses from navviz's own, and so the keeper could not probe.
    let canKeepUnseen: Bool = isJudgedLive && log.record.callStacks != .stripped
    let mayBeNeeded: Bool = backsOut || canKeepUnseen && (needsLiveApp || state.hasNewCoordinator)
    // Once the body has returned, nothing else may hold the app.
    let isWanted: Bool = hasBodyEnded ? keeper.isKeeping : mayBeNeeded
    guard isWanted, isOpen, log.phase != .teardown else { return session.releaseLater(keeper.keep([])) }
    let judge: Judge? = log.judge?.lastKnown
    let live: [TrackedObject] = roots.roots(in: registry, routers: state.routers).filter {
      judge?.hasFinished($0.id) != true && !mayStillFail($0)
    }
    session.releaseLater(keeper.keep(live.compactMap(\.handle.object) + builders.objects))
  }

  private func mayStillFail(_ tracked: TrackedObject) -> Bool {
    guard let initializer = tracked.fallibleInitializer, let object = tracked.handle.object else { return false }
    let hasReturned: Bool =
      switch initializer {
      case .synchronous: MainThread.isCurrent && !session.functions.isInitializing(type(of: object))
      case .unseen: !idle.isDirty && judge?.isInUse(tracked.id) == true
      }
    if hasReturned { tracked.fallibleInitializer = nil }
    return !hasReturned
  }

  /// Makes the app's builders known, since they may hold what the test has looked at.
  func registerBuilders() {
    for builder in builders.objects where session.objects.liveObject(at: address(of: builder)) == nil {
      add([.builder(registry.trackedObject(for: builder, role: .root).id)])
    }
  }

  func setBacksOut(_ backsOut: Bool) {
    self.backsOut = backsOut
    updateKeptRoots()
  }

  // MARK: The end of the test

  /// Writes that what is freed next may be going with the test's variables, and not by itself.
  func recordDrop() {
    guard isOpen, !hasBodyEnded, !isDropping else { return }
    isDropping = true
    recordFrees()
    write(Step(.drop), amendsLastStep: false)
    idle.markDirty()
  }

  /// Writes what went with the test's local variables. This reads nothing of UIKit off the main thread.
  func recordBodyEnd() {
    guard isOpen, !hasBodyEnded else { return }
    hasBodyEnded = true
    accessWatch.watch([])
    guard log.hasSteps, log.phase == .body else { return }
    references.wakeDormantObjects()
    recordFrees()
    guard keeper?.isKeeping == true || judge?.needsLiveApp == true || judge?.hasSurvivors == true else { return }
    // What the test case holds tells what would have outlived the body, had no root been kept.
    sample(includesTestCase: true)
    add(dependents.takeFrees(among: dependents.all))
    write(Step(.bodyEnd, isSettled: !idle.isDirty && MainThread.isCurrent), amendsLastStep: false)
  }

  /// Starts a later phase.
  func enter(_ phase: Step.Phase) {
    guard isOpen, log.phase != .teardown else { return }
    references.wakeDormantObjects()
    recordState(isSettled: log.isLastStepSettled && !idle.isDirty)
    log.phase = phase
    updateKeptRoots()
  }

  /// Stops recording. The survivors stay in the index, so that a later test knows them for older than itself.
  func close(outcome: TestRecord.Outcome) {
    log.end(outcome)
    references.wakeDormantObjects()
    isOpen = false
    discovery = nil
    session.releaseLater(keeper?.keep([]) ?? [])
    state.close()
    registry.close()
    involvements.settle()
    log.forgetSteps()
  }
}
