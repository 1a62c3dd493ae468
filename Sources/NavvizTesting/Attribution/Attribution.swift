import Foundation
import NavvizAnalysis
import NavvizRecorder
import NavvizTrace
import Testing

/// Tells the recorder which test is running.
enum Attribution {
  /// Set by the trait and by the explorer.
  @TaskLocal static var scoped: Timeline?

  // These are guarded by the recorder's lock.
  /// XCTest runs one test at a time, on any number of threads.
  nonisolated(unsafe) static var serial: Timeline?
  nonisolated(unsafe) private static var untraited: [Test.ID: [(identity: TestCaseIdentity, timeline: Timeline)]] = [:]

  static func currentTimeline() -> Timeline? { scoped ?? serial ?? untraitedTimeline() }

  /// The name of the running test.
  static var currentName: String? {
    var timeline: Timeline?
    Recorder.shared.exclusively { timeline = currentTimeline() }
    return timeline?.snapshot.name
  }

  private static func untraitedTimeline() -> Timeline? {
    guard Recorder.shared.recordsEverything, let test = Test.current, let testCase = Test.Case.current else {
      return nil
    }
    let identity = TestCaseIdentity(testCase)
    if let known = untraited[test.id]?.last(where: { $0.identity.matches(identity) }) { return known.timeline }
    if untraited.isEmpty { atexit { Attribution.finishUntraitedTests() } }
    let timeline = Timeline(name: TestCaseIdentity.name(of: testCase, in: test), lifespan: .unbounded)
    untraited[test.id, default: []].append((identity, timeline))
    return timeline
  }

  private static func finishUntraitedTests() {
    var timelines: [Timeline] = []
    Recorder.shared.exclusively { timelines = untraited.values.joined().map(\.timeline) }
    for timeline in timelines where Recorder.shared.backsOut {
      timeline.note("--back-out did nothing here: a Swift Testing test needs the .navviz trait for it.")
    }
    TestEnding.wait { [timelines] in await TestEnding.judgeSurvivors(of: timelines) }
    for timeline in timelines { timeline.finish(outcome: .unknown) }
  }
}

/// Called when the module is loaded.
@_cdecl("navviz_testing_did_load")
package func testingDidLoad() {
  Recorder.shared.attribute(by: Attribution.currentTimeline) { (try? Verdict($0))?.survivingOwners ?? [:] }
  XCTestObserver.register()
}
