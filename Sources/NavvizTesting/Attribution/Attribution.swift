import Foundation
import NavvizRecorder
import NavvizTrace
import Testing

/// Tells the recorder which test is running.
enum Attribution {
  /// Set by the trait and by the explorer.
  @TaskLocal static var scoped: Timeline?
  /// The running XCTest test. XCTest runs one at a time, on any number of threads.
  static let serial: Locked<Timeline?> = Locked(nil)

  private static let untraited: Locked<[TestCaseIdentity: Timeline]> = Locked([:])

  static func runningTimeline() -> Timeline? { scoped ?? serial.withLock { $0 } }
  static func currentTimeline() -> Timeline? { runningTimeline() ?? untraitedTimeline() }

  private static func untraitedTimeline() -> Timeline? {
    guard Recorder.shared.configuration.recordsEveryTest, let test = Test.current, let testCase = Test.Case.current
    else { return nil }
    let identity = TestCaseIdentity(testCase, in: test)
    if let known = untraited.withLock({ $0[identity] }) { return known }
    let name = TestCaseIdentity.name(of: testCase, in: test)
    guard let made = Recorder.shared.beginTimeline(named: name, lifespan: .unbounded) else { return nil }
    return untraited.withLock { timelines in
      if timelines.isEmpty { atexit { Attribution.finishUntraitedTests() } }
      // Another thread of the same test may have been first.
      let timeline = timelines[identity] ?? made
      timelines[identity] = timeline
      return timeline
    }
  }

  static func finishUntraitedTests() {
    let timelines: [Timeline] = untraited.withLock { timelines in
      defer { timelines = [:] }
      return Array(timelines.values)
    }
    guard !timelines.isEmpty else { return }
    for timeline in timelines where Recorder.shared.configuration.backsOut { timeline.add(.gap(.skippedBackOut)) }
    TestEnding.wait {
      let waits: [Task<Void, Never>] = await TestEnding.recordEnd(of: timelines).map { leaks in
        Task { await leaks.wait() }
      }
      for wait in waits { await wait.value }
    }
    for timeline in timelines { timeline.finish(outcome: .unknown) }
  }
}

/// Called when the module is loaded.
@_cdecl("navviz_testing_did_load")
package func testingDidLoad() {
  Recorder.shared.attribute(by: Attribution.currentTimeline, running: Attribution.runningTimeline)
  Recorder.shared.record(MechanismCheck(.accesses) { RuntimeHookProof.holds })
  Recorder.listenForRouters()
  DefaultTrait.install()
  XCTestObserver.register()
}
