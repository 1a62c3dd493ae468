import CNavvizHooks
import NavvizHeap
import NavvizTrace
import PortableUIKit

/// Where hooks, UIKit's events and the driver's gestures arrive, from any thread. It passes each to the
/// `RecordingSession` under one lock.
package final class Recorder: Sendable {
  /// A closure that is itself a `Locked`'s state gains two thunks at every access, so the closures are in a struct.
  private struct TestFinder {
    let find: @Sendable () -> Timeline?
    /// The same, but it begins no timeline.
    let findRunning: @Sendable () -> Timeline?
  }

  /// The recorder that the hooks and UIKit report to.
  package static let shared = Recorder(configuration: .fromEnvironment, clock: MainQueueClock())

  private static let installation: Void = {
    if !shared.configuration.disabledHooks.contains(.swizzles) { UIKitObserver.install() }
    WindowObserver.install()
    RuntimeHooks.install()
    navviz_install_sink { Recorder.shared.receive($0.pointee) }
    listenForRouters()
    shared.startSelfTest()
  }()

  package let configuration: RecorderConfiguration
  let clock: any RecorderClock
  private let session: Locked<RecordingSession>
  /// Finds the running test. It is nil in a process that has no test framework.
  private let testFinder: Locked<TestFinder?> = Locked(nil)

  package init(configuration: RecorderConfiguration, clock: any RecorderClock) {
    self.configuration = configuration
    self.clock = clock
    session = Locked(RecordingSession(configuration: configuration))
    session.withLock { $0.recorder = self }
  }

  /// Connects the shared recorder to the hooks and to UIKit. Further calls do nothing.
  package static func start() { installation }

  /// Has the shared recorder remember where routers keep their screens, and nothing else.
  package static func listenForRouters() { navviz_install_router_sink { Recorder.shared.receive(router: $0.pointee) } }

  // MARK: Tests

  /// Gives the recorder a way to tell which test is running.
  package func attribute(
    by findTest: @escaping @Sendable () -> Timeline?,
    running findRunning: @escaping @Sendable () -> Timeline? = { nil }
  ) {
    testFinder.withLock { $0 = TestFinder(find: findTest, findRunning: findRunning) }
    withSession { $0.hasTestFramework = true }
  }

  var runningTimeline: Timeline? { testFinder.withLock { $0 }?.findRunning() }

  /// Starts the timeline of a test.
  ///
  /// - Parameters:
  ///   - testCase: The object whose properties may rightly hold the app after the test.
  ///   - isJournaled: False for a timeline that is kept only in memory.
  /// - Returns: Nil if the recorder's own work led to this call.
  package func beginTimeline(
    named name: String, lifespan: Timeline.Lifespan = .bounded, testCase: AnyObject? = nil, isJournaled: Bool = true
  ) -> Timeline? {
    var timeline: Timeline?
    handleEvent { session in
      let test = session.beginRecording(named: name, lifespan: lifespan, testCase: testCase, isJournaled: isJournaled)
      timeline = Timeline(recording: test, recorder: self)
    }
    return timeline
  }

  /// The timeline that a window's hierarchy belongs to.
  @MainActor
  package func timeline(of window: UIWindow) -> Timeline? {
    var timeline: Timeline?
    handleEventInTest { session, current in
      timeline = session.recording(showing: window, current: current).map { Timeline(recording: $0, recorder: self) }
    }
    return timeline
  }

  /// The timeline of a router, or of the router that an object holds.
  package func timeline(ofRouterIn root: AnyObject) -> Timeline? {
    var timeline: Timeline?
    handleEventInTest { session, current in
      let test: TestRecording? = session.recording(for: [session.router(in: root) ?? root], current: current)
      timeline = test.map { Timeline(recording: $0, recorder: self) }
    }
    return timeline
  }

  package func isOrHoldsRouter(_ object: AnyObject) -> Bool { withSession { $0.router(in: object) != nil } }

  /// Whether any router is alive that no test is recording.
  package var hasUnrecordedRouters: Bool { withSession(\.objects.hasUnattributedRouters) }

  /// Writes a test that was recorded in memory to the journal.
  package func publish(_ test: TestRecord) { withSession { $0.publish(test) } }

  /// Has a launch of an app judged by the clock, until a test takes it over.
  func startTicking(for launch: TestRecording) {
    clock.tick { [weak self] time in
      self?.withSession { session in
        Judging(launch, in: session).map { launch.checkpoints?.tick(at: time, judging: $0) } != nil
      } ?? false
    }
  }

  // MARK: Events

  func receive(_ call: NavvizHookCall) {
    if call.kind == .release { return handleRelease(of: UInt(bitPattern: call.subject)) }
    if let subject = call.subject, !WeakHandle.canRefer(to: subject) { return }
    if let other = call.other, !WeakHandle.canRefer(to: other) { return }
    if call.kind == .track || call.kind == .trackReusable { StatedRouters.shared.stateAll() }
    switch call.kind {
    case .act, .enterCall, .leaveCall: handleEvent { $0.routerCalls.receive(call, objects: $0.objects) }
    default: handleEventInTest { session, current in session.receive(call, current: current) }
    }
  }

  private func receive(router call: NavvizHookCall) {
    guard let router = call.subject, WeakHandle.canRefer(to: router) else { return }
    handleEventInTest { session, current in session.receive(router: call, current: current) }
  }

  @MainActor
  func handle(_ event: NavigationEvent, in container: UIResponder, subject: UIViewController?) {
    guard WeakHandle.canRefer(to: Unmanaged.passUnretained(container).toOpaque()) else { return }
    if let subject, !WeakHandle.canRefer(to: Unmanaged.passUnretained(subject).toOpaque()) { return }
    if case .progress = event { return handleEvent { $0.recording(of: container)?.idle.markDirty() } }
    handleEventInTest { session, current in session.handle(event, in: container, subject: subject, current: current) }
  }

  /// Takes an event about a window, if a running test knows that window.
  @MainActor
  func handle(_ event: NavigationEvent, inKnown window: UIWindow) {
    var isKnown = false
    handleEvent { session in
      let tracked = session.objects.liveObject(at: address(of: window))
      if case .action(.disconnect) = event { tracked?.containment.isDisconnected = true }
      // navviz itself takes a test's windows off the screen at its end.
      isKnown = tracked?.recording.map { $0.isOpen && $0.log.phase != .teardown } ?? false
    }
    if isKnown { handle(event, in: window, subject: nil) }
  }

  /// Called from a controller's initializer.
  func handleCreation(of address: UInt) {
    let stack = CallStack()
    handleEvent { $0.recordCreation(ofControllerAt: address, in: stack) }
    let isFinding: Bool = !configuration.disabledHooks.contains(.discovery)
    if isFinding, let pointer = UnsafeRawPointer(bitPattern: address) { discover(object(at: pointer)) }
  }

  /// Called for a new instance of a class that `Discovery` wants, before its initializer runs.
  func handleAllocation(of object: AnyObject) {
    StatedRouters.shared.stateAll()
    if StatedRouters.shared.has(type(of: object)) { StatedRouters.shared.recordAllocation(of: object) }
    if !(object is UIViewController) { discover(object) }
  }

  private func discover(_ object: AnyObject) {
    let verdict: CoordinatorRule.Verdict? = Discovery.shared.verdict(on: type(of: object))
    let foundReason: String? = verdict?.needsDeed == false ? verdict?.reason : nil
    guard let reason = StatedRouters.shared.isCoordinator(type(of: object)) ? "its places" : foundReason else { return }
    handleEventInTest { session, current in session.discover(object, reason: reason, current: current) }
  }

  /// False too if the recorder's own work has led to the question.
  func hasFinishedInitializer(of object: AnyObject) -> Bool {
    var hasFinished: Bool = false
    handleEvent { hasFinished = !$0.functions.isInitializing(type(of: object)) }
    return hasFinished
  }

  func isRouter(_ object: AnyObject) -> Bool {
    withSession { $0.objects.liveObject(at: address(of: object))?.places.isEmpty == false }
  }

  /// Called from a `deinit`, where UIKit must not be read: the dying object may be leaving one of its arrays.
  func handleRelease(of address: UInt) { handleEvent { $0.objects.byAddress[address]?.recording?.handleRelease() } }

  /// Records what has been freed in the timeline of an object that is still alive.
  package func recordFrees(near object: ObjectIdentifier) { handleRelease(of: UInt(bitPattern: object)) }

  // MARK: The lock

  /// For calls that the recorder's own work cannot lead to.
  func withSession<Result>(_ body: (RecordingSession) -> Result) -> Result {
    // The pool drains, and roots are let go of, outside the lock. So the recorder is told of the objects that then go.
    UIKitObserver.withAutoreleasePool {
      var roots: [AnyObject] = []
      defer { withExtendedLifetime(roots) {} }
      return session.withLock { session in
        defer { roots = session.takeUnneededRoots() }
        return body(session)
      }
    }
  }

  /// Drops an event that the recorder itself caused: reading UIKit can run a getter of the app's, or release the last
  /// reference to an object.
  func handleEvent(_ body: (RecordingSession) -> Void) {
    UIKitObserver.withAutoreleasePool {
      var roots: [AnyObject] = []
      session.withLockUnlessReentered { session in
        body(session)
        roots = session.takeUnneededRoots()
      }
      withExtendedLifetime(roots) {}
    }
  }

  private func handleEventInTest(_ body: (RecordingSession, _ current: TestRecording?) -> Void) {
    let current = testFinder.withLock { $0 }?.find()?.recording
    handleEvent { body($0, current) }
  }
}

/// Called when the module is loaded.
@_cdecl("navviz_recorder_did_load")
package func recorderDidLoad() {
  guard Recorder.shared.configuration.recordsEveryTest else { return }
  Recorder.start()
  // An app makes its first coordinators before any test begins.
  _ = Unmanaged.passRetained(Discovery.Subscription())
}
