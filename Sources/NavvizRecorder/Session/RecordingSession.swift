import CNavvizHooks
import NavvizHeap
import NavvizTrace
import PortableUIKit

/// Decides which test an event belongs to, and holds what the tests of a process share.
final class RecordingSession {
  let configuration: RecorderConfiguration
  let objects = ObjectIndex()
  private(set) lazy var paths = PathTable(heap: heap)
  private(set) lazy var stacks: StackTable? = journal.map { StackTable(journal: $0, heap: heap) }
  let routerCalls = RouterCalls()
  private(set) lazy var functions = FunctionTable { [configuration, heap] in
    configuration.isOptimised ?? heap.isOptimised(moduleOf: $0)
  }
  private(set) lazy var selfTest = SelfTest(heap: heap, journal: journal)
  let controllerCreations = ControllerCreations()
  /// `Timeline` is skipped, or a walk from an `XCTestCase` would enter the recorder through its teardown block.
  let heap = HeapReader(skipping: UIKitObserver.skippedTypes + [Timeline.self], distant: [UIView.self])

  weak var recorder: Recorder?
  var hasTestFramework: Bool = false
  /// The gesture that the driver is making, which the next pop, dismissal or change of tab belongs to.
  var pendingGesture: (kind: Gesture, site: SourceSite?)?

  private let journal: JournalFile?
  private var images: ImageKeeper?
  private var openRecordingCount: Int = 0
  /// The roots that a keeper has given up, until the lock is free.
  private var unneededRoots: [AnyObject] = []
  private var appRecording: TestRecording?
  private weak var newestCoordinator: TrackedObject?

  init(configuration: RecorderConfiguration) {
    self.configuration = configuration
    journal = configuration.journalFolder.map(JournalFile.init)
    images = configuration.journalFolder.map(ImageKeeper.init)
  }

  /// False under `--no-heap`, and if the heap reader has failed its self-test.
  var readsHeap: Bool { configuration.readsHeap && selfTest.canReadHeap }

  /// Tries the reading of the heap and of call stacks, and switches off what fails.
  func checkReading() {
    selfTest.checkReading(readsHeap: configuration.readsHeap)
    functions.readsCallStacks = selfTest.hasPassed(.callStacks)
  }

  // MARK: Tests

  private var isAnyTestRecorded: Bool { configuration.recordsEveryTest || openRecordingCount > 0 }

  func beginRecording(named name: String, lifespan: Timeline.Lifespan, testCase: AnyObject?, isJournaled: Bool)
    -> TestRecording
  {
    openRecordingCount += 1
    var record = TestRecord(name: name.limitedForTrace, readsHeap: configuration.readsHeap)
    images?.keepNewImages()
    if lifespan != .unjudged { selfTest.plantHolders() }
    record.gaps = selfTest.gaps
    record.isRunningApp = lifespan == .process
    if lifespan == .unbounded { record.gaps.append(.failed(.trait)) }
    record.callStacks = !functions.readsCallStacks ? .stripped : configuration.isOptimised == true ? .optimised : .read
    let backsOut: Bool = configuration.backsOut && lifespan == .bounded && isJournaled
    // Unless the hooks see the test's accesses, no app is kept except to back out of it.
    let probes: Bool = lifespan == .bounded && selfTest.hasPassed(.accesses)
    nonisolated(unsafe) weak var made: TestRecording?
    let keeper = AppKeeper(probes: probes) { [weak recorder] source, endApp in
      var counts: [ObjectID: Int] = [:]
      recorder?.handleEvent { counts = Judging(made, in: $0)?.prepareForAppEnd(seenBy: source) ?? [:] }
      endApp()
      recorder?.handleEvent { Judging(made, in: $0)?.recordAppEnd(countsBefore: counts) }
    }
    let test = TestRecording(
      log: StepLog(record: record, lifespan: lifespan, file: isJournaled ? journal : nil), testCase: testCase,
      keeper: lifespan == .bounded ? keeper : nil, isJudgedLive: probes || lifespan == .heldByCaller,
      backsOut: backsOut,
      session: self)
    made = test
    return test
  }

  /// Lets go of some objects once the lock is free, so that the recorder is told of the objects that are then freed.
  func releaseLater(_ objects: [AnyObject]) { if !objects.isEmpty { unneededRoots += objects } }

  func takeUnneededRoots() -> [AnyObject] {
    defer { if !unneededRoots.isEmpty { unneededRoots = [] } }
    return unneededRoots
  }

  func finish(_ test: TestRecording, outcome: TestRecord.Outcome) {
    guard test.isOpen else { return }
    test.log.add(selfTest.gaps)
    test.close(outcome: outcome)
    openRecordingCount -= 1
  }

  func publish(_ test: TestRecord) {
    guard let journal else { return }
    let share = TestJournal(file: journal, test: test)
    if let search = test.exploration {
      share.append(.exploration(.init(test: search.test.limitedForTrace, isComplete: search.isComplete)))
    }
    for entry in test.steps.map(JournalEntry.step) + [.end(test.outcome)] { share.append(entry) }
  }

  // MARK: Which test

  func recording(of object: AnyObject) -> TestRecording? { objects.liveObject(at: address(of: object))?.recording }

  /// Finds the test for a container, and makes the container and everything around it known there.
  @MainActor
  func recording(showing container: UIResponder, current: TestRecording?) -> TestRecording? {
    let chain = UIKitSource.chain(downTo: container)
    guard let test = recording(for: chain, current: current) else { return nil }
    test.recordFrees()
    for object in chain { _ = test.registry.trackedObject(for: object) }
    return test
  }

  /// An object if it is a router, or else the nearest router that it holds.
  func router(in root: AnyObject) -> AnyObject? {
    let isRouter: (UInt) -> Bool = { [objects] in objects.liveObject(at: $0)?.places.isEmpty == false }
    guard !isRouter(address(of: root)) else { return root }
    let held: [HeapReference] = heap.scan(address(of: root), .near, to: TrackedAddresses(contains: isRouter)).references
    return held.first.flatMap { objects.liveObject(at: $0.target)?.handle.object }
  }

  /// The test for an event about some objects. Tests interleave, so the objects' own test outranks the running test.
  func recording(for subjects: [AnyObject], current: TestRecording?) -> TestRecording? {
    let home = subjects.lazy.compactMap(recording(of:)).first
    if let home, home.isOpen, ![.unbounded, .process].contains(home.log.lifespan) { return home }
    guard let running = running(current) else { return home?.isOpen == true ? home : nil }
    guard let home, home !== running else { return running }
    // Nothing ends a host app's timeline, or that of a test without the trait. So a test that has no window of its own
    // is taken to be the next user of a shared window.
    if home.isOpen, running.hasWindow { return home }
    finish(home, outcome: .unknown)
    return running
  }

  /// The test of the coordinator whose method is running. Swift Testing knows no test inside `DispatchQueue.async`.
  private func recordingOfCaller() -> TestRecording? {
    guard openRecordingCount > 0 else { return nil }
    let callers = functions.appFrames(of: CallStack()).lazy.compactMap { frame -> TestRecording? in
      guard let receiver = self.objects.liveObject(at: frame.receiver), receiver.recording?.isOpen == true,
        let type = self.functions.coordinatorClass(of: frame.call)
      else { return nil }
      return receiver.lineage.contains { $0 === type } ? receiver.recording : nil
    }
    return callers.first
  }

  private func running(_ current: TestRecording?) -> TestRecording? {
    if hasTestFramework { return current?.isOpen == true ? current : nil }
    if let appRecording { return appRecording }
    let launch: TestRecording = beginRecording(
      named: configuration.appTimelineName, lifespan: .process, testCase: nil, isJournaled: true)
    appRecording = launch
    recorder?.startTicking(for: launch)
    return launch
  }

  // MARK: Events

  /// Passes on what the app says through `Navviz`.
  func receive(_ call: NavvizHookCall, current: TestRecording?) {
    let text = call.text.map { String(cString: $0).limitedForTrace }
    guard let subject = call.subject.map(object(at:)) else {
      let test = running(current)
      test?.recordFrees()
      test?.record(Step(.mark, label: text, site: call.site))
      return
    }
    switch call.kind {
    case .track, .trackReusable:
      let description = CoordinatorDescription(name: text, isReusable: call.kind == .trackReusable)
      track(subject, as: description, site: call.site, current: current)
    case .children:
      let children = UnsafeBufferPointer(start: call.children, count: call.childCount)
      recording(for: [subject], current: current)?.statements.state(children, of: subject, site: routerCalls.site)
    case .assign, .link:
      guard let other = call.other.map(object(at:)), let test = recording(for: [subject, other], current: current)
      else { return }
      test.statements.state(call.kind == .assign ? .owner : .link, between: subject, and: other)
    default:
      break
    }
  }

  /// Keeps the call stack of a controller's initializer until a test shows the controller.
  func recordCreation(ofControllerAt address: UInt, in stack: CallStack) {
    guard isAnyTestRecorded else { return }
    let companion = newestCoordinator?.recording?.involvements.companion(ofControllerMadeIn: stack)
    controllerCreations.add(
      .init(stack: stack, order: objects.nextOrder(), companion: companion), ofControllerAt: address)
  }

  @MainActor
  func handle(_ event: NavigationEvent, in container: UIResponder, subject: UIViewController?, current: TestRecording?)
  {
    guard let test = recording(showing: container, current: current) else { return }
    let frames: [AppFrame] = event.mayShowScreen && pendingGesture == nil ? functions.appFrames(of: CallStack()) : []
    test.statements.trackCallers(in: frames)
    guard case .action(let action) = event else {
      guard let subject else { return }
      if case .refusal = event {
        test.recordRefusal(of: subject, label: UIKitSource.label(of: subject, for: .present, names: objects))
      } else {
        test.expect(subject, in: container, site: routerCalls.site)
      }
      return
    }
    var step = Step(action, label: UIKitSource.label(of: subject, for: action, names: objects), site: routerCalls.site)
    if let actor = routerCalls.actor, actor.recording === test, [.push, .setStack, .present].contains(action) {
      step.actor = actor.id
    }
    attributePendingGesture(to: &step)
    if step.gesture == nil, action.showsScreens, let subject {
      step.place(
        at: test.involvements.recordShowing(
          of: test.registry.trackedObject(for: subject), in: frames.isEmpty ? nil : frames))
    } else if step.gesture == nil {
      step.place(at: test.involvements.currentSite())
    }
    test.record(step, subject: subject)
  }

  /// Gives a step to the user, if it can be the result of the gesture that the driver is making.
  func attributePendingGesture(to step: inout Step) {
    guard let gesture = pendingGesture, gesture.kind.causes(step.action) else { return }
    step.gesture = gesture.kind
    step.site = gesture.site
    step.callAddress = nil
    step.stack = nil
    pendingGesture = nil
  }

  /// Takes a router's places. They are kept even if no test is recorded, since a driver may yet ask for them.
  func receive(router call: NavvizHookCall, current: TestRecording?) {
    guard let router = call.subject.map(object(at:)) else { return }
    let statement = RouterStatement(call, about: router, session: self)
    statement.printWarnings()
    if let test = recording(forNew: router, current: current) {
      test.statements.track(router: router, statement)
    } else {
      let role = Role(of: router)
      let isFixture: Bool = statement.description == nil && role == .coordinator
      objects.addUnattributed(router, role: isFixture ? .root : role, as: statement.description).add(statement)
    }
  }

  /// Tracks a new object whose class counts as a coordinator. Its initializer has not run, or not ended.
  func discover(_ object: AnyObject, reason: String, current: TestRecording?) {
    guard isAnyTestRecorded, (running(current) ?? recordingOfCaller())?.findsCoordinators ?? true else { return }
    let frames: [AppFrame] = functions.appFrames(of: CallStack())
    let initializer: AppCall? = frames.first.flatMap { $0.call.isInitializer ? $0.call : nil }
    let mayFail: Bool = initializer?.mayFail != false && !(object is UIViewController)
    // Even a weak load retains for a moment, and another thread may make a load just as the initializer fails.
    guard !mayFail || MainThread.isCurrent else { return }
    recording(forNew: object, current: current)?.statements.trackCallers(in: Array(frames.outsideInitializers))
    let description = CoordinatorDescription(name: nil, isReusable: false, discoveryReason: reason)
    if mayFail {
      let known: TrackedObject = objects.addUnattributed(object, role: .coordinator, as: nil)
      known.fallibleInitializer = initializer?.isAsync == false ? .synchronous : .unseen
    }
    track(object, as: description, site: nil, current: current)
  }

  private func recording(forNew object: AnyObject, current: TestRecording?) -> TestRecording? {
    // A test that has the host app open a flow takes that app over.
    if let current, let launch = appRecording, launch.isOpen, !current.hasWindow, recordingOfCaller() === launch {
      finish(launch, outcome: .unknown)
    }
    return recording(of: object).flatMap { $0.isOpen ? $0 : nil } ?? running(current) ?? recordingOfCaller()
  }

  private func track(
    _ object: AnyObject, as description: CoordinatorDescription, site: SourceSite?, current: TestRecording?
  ) {
    let known = objects.liveObject(at: address(of: object))
    // The library tracks whatever it is handed, with no site. Its call must not undo a name or a lifetime that the app
    // gave.
    guard known?.description == nil || site != nil else { return }
    if let test = recording(forNew: object, current: current) {
      test.statements.track(object, as: description, site: site)
      newestCoordinator = objects.liveObject(at: address(of: object))
    } else if isAnyTestRecorded {
      objects.addUnattributed(object, role: Role(of: object), as: description).lineage = functions.lineage(of: object)
    }
  }
}

extension Gesture {
  /// Whether a step with this action can be the gesture's own.
  fileprivate func causes(_ action: Step.Action) -> Bool {
    switch self {
    case .swipePage: action == .embed
    case .closeScene: action == .disconnect
    default: [.pop, .dismiss, .selectTab].contains(action)
    }
  }
}

extension NavigationEvent {
  fileprivate var mayShowScreen: Bool { if case .action(let action) = self { action.showsScreens } else { true } }
}
