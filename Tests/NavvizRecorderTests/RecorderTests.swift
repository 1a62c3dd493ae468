import NavvizTesting
import NavvizTrace
import PortableUIKit
import Testing

@testable import NavvizRecorder
@testable import TestSupport

/// A recorder of its own, with no hooks, whose turns pass when the test says so.
@MainActor
struct RecorderTests {
  private final class ManualClock: RecorderClock {
    private let queued: Locked<[@Sendable () -> Void]> = Locked([])

    func afterTurn(_ work: @escaping @Sendable () -> Void) { queued.withLock { $0.append(work) } }

    func tick(_ work: @escaping @Sendable (Double) -> Bool) {}

    func turn() {
      let due = queued.withLock { queued in
        defer { queued = [] }
        return queued
      }
      for work in due { work() }
    }
  }

  private let clock = ManualClock()

  private func begin(_ configure: (inout RecorderConfiguration) -> Void = { _ in }) throws -> (Recorder, Timeline) {
    var configuration = RecorderConfiguration()
    configure(&configuration)
    let recorder = Recorder(configuration: configuration, clock: clock)
    let timeline = try #require(recorder.beginTimeline(named: "test"))
    recorder.attribute { [weak timeline] in timeline }
    return (recorder, timeline)
  }

  private func show(_ screen: UIViewController, in window: UIWindow, to recorder: Recorder) {
    window.rootViewController = screen
    recorder.handle(.action(.setRoot), in: window, subject: screen)
  }

  @Test func navigationSettlesAfterThreeQuietTurns() async throws {
    let (recorder, timeline) = try begin()
    let window = UIWindow()
    for _ in 0..<2 { show(UIViewController(), in: window, to: recorder) }
    await NavigationDriver(window: window).settle()
    for _ in 0..<2 { clock.turn() }
    #expect(timeline.isDirty)
    clock.turn()
    #expect(timeline.snapshot.steps.last?.isSettled == true)
    withExtendedLifetime(window) {}
  }

  @Test(arguments: [true, false]) func onlyAHeapReadingSeesAScreensReference(readsHeap: Bool) throws {
    let (recorder, timeline) = try begin { $0.readsHeap = readsHeap }
    let window = UIWindow()
    let first = OwnScreen()
    let second = OwnScreen()
    second.held = first
    for screen in [first, second] { show(screen, in: window, to: recorder) }
    let references = timeline.snapshot.steps.flatMap(\.changes).compactMap { change -> String? in
      guard case .reference(let reference) = change else { return nil }
      return reference.path.last?.description
    }
    #expect(references.contains("OwnScreen.held") == readsHeap)
  }

  @Test(arguments: [true, false]) func anOptimisedBuildSaysSo(isOptimised: Bool) throws {
    let (_, timeline) = try begin { $0.isOptimised = isOptimised }
    #expect(timeline.snapshot.callStacks == (isOptimised ? .optimised : .read))
  }

  @Test func aHostedTestThatDrivesTheAppsWindowTakesTheAppOver() async throws {
    let recorder = Recorder(configuration: RecorderConfiguration(), clock: clock)
    let (window, first) = (UIWindow(), OwnScreen())
    show(first, in: window, to: recorder)
    let launch = try #require(recorder.timeline(of: window))
    #expect(launch.snapshot.isRunningApp)

    let test = try #require(recorder.beginTimeline(named: "test"))
    recorder.attribute { [weak test] in test }
    let second = OwnScreen()
    second.held = first
    show(second, in: window, to: recorder)
    await test.settle { await NavigationDriver(window: window).settle() }
    #expect(test.snapshot.steps.first?.action == .setRoot)
    #expect(recorder.timeline(of: window)?.recording === test.recording && !launch.recording.isOpen)
  }

  @Test func aFinishedTestIsFreed() async throws {
    weak var recording: TestRecording?
    var kept: Recorder?
    do {
      let (recorder, timeline) = try begin()
      do {
        let user = NavigationDriver(window: UIWindow())
        show(UIViewController(), in: user.window, to: recorder)
        await user.settle()
      }
      recording = timeline.recording
      kept = recorder
      timeline.finish(outcome: .passed)
    }
    for _ in 0..<5 { clock.turn() }
    #expect(recording == nil)
    withExtendedLifetime(kept) {}
  }
}
