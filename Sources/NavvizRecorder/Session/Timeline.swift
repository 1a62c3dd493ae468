import CNavvizRuntimeHooks
import NavvizHeap
import NavvizTrace
import PortableUIKit

/// A test framework's handle on the recording of one test. It can be used from any thread.
package final class Timeline: @unchecked Sendable {
  package enum Lifespan: Sendable {
    /// The test framework says when the test ends.
    case bounded
    /// The explorer holds the app until it has been judged.
    case heldByCaller
    /// A driver needs a router's places, in a test that is not recorded.
    case unjudged
    /// A Swift Testing test without the trait, which is over at some time before the process exits.
    case unbounded
    /// An app with no test framework in its process.
    case process
  }

  private static let cleanUpChainLimit: Int = 16

  /// Used only with the recorder's lock held.
  let recording: TestRecording
  let recorder: Recorder

  init(recording: TestRecording, recorder: Recorder) {
    self.recording = recording
    self.recorder = recorder
  }

  /// The steps so far.
  package var snapshot: TestRecord { recorder.withSession { _ in recording.log.record } }

  package var isInTeardown: Bool { recorder.withSession { _ in recording.log.phase == .teardown } }

  /// Whether something has happened since navigation last settled.
  package var isDirty: Bool { recorder.withSession { _ in recording.isOpen && recording.idle.isDirty } }

  /// Whether any object is alive, other than the test case.
  package var hasSurvivors: Bool { recorder.withSession { _ in recording.hasSurvivors } }

  /// How many of the test's objects are alive, not counting the dormant objects of a mass leak.
  package var liveObjectCount: Int { recorder.withSession { _ in recording.registry.objects.count } }

  /// The live windows that the test has used, hidden or not.
  @MainActor
  package var windows: [UIWindow] { windows { _, _ in true } }

  /// The windows that a person could still see, and the windows that were never shown, as many tests leave theirs.
  @MainActor
  package var visibleWindows: [UIWindow] {
    windows { window, tracked in !window.isHidden || !tracked.containment.wasVisible }
  }

  /// Writes a fact about the whole test, such as a note or a gap.
  package func add(_ entry: JournalEntry) {
    recorder.withSession { _ in if recording.isOpen { recording.log.add(entry) } }
  }

  /// Records the settled state once `wait` has returned.
  @MainActor
  package func settle(after wait: () async -> Void) async {
    recording.accesses.recordBodyTask()
    recorder.withSession { _ in
      recording.idle.beginWaiting()
      recording.state.readAll(isAwaited: true)
    }
    await wait()
    // A view's clean-up may close another screen, which has a clean-up of its own.
    for _ in 0..<Self.cleanUpChainLimit {
      guard readState() else { break }
      await wait()
    }
    recorder.withSession { session in
      session.routerCalls.forgetNextActor()
      recording.idle.endWaiting()
    }
  }

  /// Gives the step that `body` causes to the user. A tap is a step of its own, since the app decides what follows.
  @MainActor
  package func perform(_ gesture: Gesture, label: String?, site: SourceSite?, _ body: () -> Void) {
    recorder.withSession { session in
      recording.recordFrees()
      if gesture == .tap {
        recording.record(Step(.tap, gesture: .tap, label: label?.limitedForTrace, site: site))
      } else {
        session.pendingGesture = (gesture, site)
      }
    }
    body()
    recorder.withSession { session in
      recording.state.readAll(isAwaited: true)
      session.pendingGesture = nil
    }
  }

  /// Makes a window known, in a timeline that no test framework has begun.
  @MainActor
  package func add(_ window: UIWindow) {
    recorder.withSession { _ in
      _ = recording.registry.trackedObject(for: window)
      recording.readAll()
    }
  }

  // MARK: Routers whose screens are state

  package var hasRouters: Bool { recorder.withSession { _ in !recording.state.routers.isEmpty } }

  /// The live routers that are inside no other.
  package var rootRouters: [AnyObject] {
    recorder.withSession { _ in recording.state.routers.filter(\.hasWindow).compactMap(\.object) }
  }

  /// Reads every router's screens, and says whether a view's clean-up is now due.
  @MainActor @discardableResult
  package func readState() -> Bool {
    recorder.withSession { _ in
      recording.state.readAll(isAwaited: true)
      return recording.state.hasPendingCallbacks
    }
  }

  /// Makes a root of a router, or of the router that an object holds, and returns what it showed at the last reading.
  @MainActor @discardableResult
  package func drive(_ root: AnyObject) -> VisibleState? {
    recorder.withSession { _ in recording.state.drive(root)?.outermostNode.flatMap { VisibleState([$0]) } }
  }

  /// What the routers showed at the last reading that are inside some controllers.
  @MainActor
  package func visibleState(in controllers: @autoclosure () -> [UIViewController]) -> VisibleState? {
    guard hasRouters else { return nil }
    let addresses: [UInt] = controllers().map(address(of:))
    return recorder.withSession { _ in
      VisibleState(addresses.flatMap { recording.state.layout.controllerNodes[$0]?.children ?? [] })
    }
  }

  // MARK: Accesses

  /// Called before the test's code makes an access, on any thread, while some test keeps its app or watches a router.
  func recordAccess(_ access: NavvizAccess, at address: UInt) {
    let isOfProperty: Bool = access == .read || access == .write
    if isOfProperty, let router = recording.accessWatch.router(around: address), !HeapReader.isPropertyBeingAccessed {
      recorder.handleEvent { _ in recording.state.willAccess(routerAt: router, isWrite: access == .write) }
    }
    guard let keeper = recording.keeper, keeper.hasLostAnOwner else { return }
    let source: AccessSource = recording.accesses.source(of: access)
    if source == .deinitializer {
      if access == .write { recorder.handleEvent { _ in recording.recordDrop() } }
      return
    }
    // The recorder itself runs the app's getters, and must not free the app in the middle of a reading.
    var isRecorderIdle: Bool = false
    recorder.handleEvent { _ in isRecorderIdle = true }
    if isRecorderIdle { keeper.probe(before: access, by: source) }
  }

  // MARK: The end of the test

  /// Says that the test's body has returned. Call it at once, from any thread.
  package func recordBodyEnd() {
    recording.keeper?.stopProbing()
    recorder.withSession { _ in recording.recordBodyEnd() }
  }

  /// Starts a later phase. What was freed before now belongs to the phase that ends.
  package func enter(_ phase: Step.Phase) { recorder.withSession { _ in recording.enter(phase) } }

  /// Whether `--back-out` applies to this test.
  package var backsOut: Bool { recorder.withSession { _ in recording.backsOut } }

  package func setBacksOut(_ backsOut: Bool) { recorder.withSession { _ in recording.setBacksOut(backsOut) } }

  /// Whether nothing of an app has been seen.
  package var isEmpty: Bool {
    recorder.withSession { _ in !recording.log.hasSteps && recording.registry.objects.isEmpty }
  }

  /// Whether nothing that navviz did can have changed what the test's body saw.
  package var isBodyUndisturbed: Bool {
    recorder.withSession { session in
      session.selfTest.hasPassed(.accesses) && recording.isJudgedLive
        && !recording.registry.objects.contains { $0.origin != .thisTest }
    }
  }

  package func finish(outcome: TestRecord.Outcome) { recorder.withSession { $0.finish(recording, outcome: outcome) } }

  @MainActor
  private func windows(where predicate: (UIWindow, TrackedObject) -> Bool) -> [UIWindow] {
    recorder.withSession { _ in
      recording.registry.objects.compactMap { tracked in
        guard tracked.role == .window, let window = tracked.handle.object as? UIWindow else { return nil }
        return predicate(window, tracked) ? window : nil
      }
    }
  }
}
