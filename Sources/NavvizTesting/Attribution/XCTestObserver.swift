import Foundation
import NavvizRecorder
import NavvizTrace
import XCTest

/// Gives each XCTest test its timeline.
final class XCTestObserver: NSObject, XCTestObservation {
  nonisolated(unsafe) private static let shared = XCTestObserver()

  /// The running test's waiter.
  fileprivate static let waiter: Locked<ReleaseWaiter> = Locked(.shared)

  static func register() { XCTestObservationCenter.shared.addTestObserver(shared) }

  /// The timeline of a running test, which is made if there is none.
  static func timeline(for testCase: XCTestCase) -> Timeline? {
    Recorder.start()
    Recorder.shared.finishSelfTest()
    if let running = Attribution.serial.withLock({ $0 }) { return running }
    guard let timeline = Recorder.shared.beginTimeline(named: name(of: testCase), testCase: testCase) else {
      return nil
    }
    Attribution.serial.withLock { $0 = timeline }
    waiter.withLock { $0 = .shared }
    // Teardown blocks run after the body and before `tearDown`, which is the one sign of the body's end.
    testCase.addTeardownBlock { endBody(of: timeline) }
    // They run last first, and a test's own may check that its app is gone. So the live app is judged before those.
    nonisolated(unsafe) weak let running: XCTestCase? = testCase
    testCase.runBeforeTeardownBlocks {
      let hasFailed: Bool = running?.testRun?.totalFailureCount ?? 0 > 0
      if hasFailed, !timeline.isInTeardown, timeline.isBodyUndisturbed { timeline.add(.finalFailure) }
      endBody(of: timeline)
    }
    return timeline
  }

  static func endBody(of timeline: Timeline) {
    guard !timeline.isInTeardown || timeline.isDirty else { return }
    timeline.recordBodyEnd()
    let hasWork: Bool = timeline.isDirty || timeline.backsOut || timeline.hasRouters || timeline.needsJudging
    guard hasWork else { return timeline.enter(.teardown) }
    TestEnding.wait { await TestEnding.endBody(of: timeline, waiter: waiter.withLock { $0 }) }
  }

  func testCaseWillStart(_ testCase: XCTestCase) {
    if Recorder.shared.configuration.recordsEveryTest { _ = Self.timeline(for: testCase) }
  }

  func testCaseDidFinish(_ testCase: XCTestCase) {
    guard let timeline = Attribution.serial.withLock({ $0 }) else { return }
    let lateLeaks: Locked<[LateLeaks]?> = Locked(nil)
    if timeline.isDirty || timeline.hasSurvivors {
      TestEnding.wait {
        let found: [LateLeaks] = await TestEnding.recordEnd(of: [timeline])
        lateLeaks.withLock { $0 = found }
      }
    }
    // Either there was nothing to wait for, or the main thread was too busy, which the trace then says.
    if lateLeaks.withLock({ $0 }) == nil { timeline.recordEnd(baseTestCase: nil) }
    timeline.finish(outcome: Self.outcome(of: testCase.testRun))
    for leaks in lateLeaks.withLock({ $0 }) ?? [] { leaks.waitInBackground() }
    Attribution.serial.withLock { $0 = nil }
  }

  /// Nothing promises that a host app ends by `exit`, with its main queue free.
  func testBundleDidFinish(_ testBundle: Bundle) {
    Attribution.finishUntraitedTests()
    LateLeaks.waitForAll()
  }

  private static func outcome(of run: XCTestRun?) -> TestRecord.Outcome {
    if run?.hasBeenSkipped == true { return .skipped }
    return run?.totalFailureCount == 0 ? .passed : .failed
  }

  /// A name such as `ShopTests.ProfileTests/testBack`. XCTest itself says `ProfileTests.testBack` on Linux, and
  /// `-[ProfileTests testBack]` on Apple's platforms.
  private static func name(of testCase: XCTestCase) -> String {
    let method = testCase.name.split { " .]".contains($0) }.last ?? ""
    let module = String(reflecting: type(of: testCase)).prefix { $0 != "." }
    return "\(module).\(type(of: testCase))/\(method)"
  }
}

extension XCTestCase {
  /// Makes the running test fail if it leaks, with or without `navviz record`. Call it in `setUp`, or first in a test.
  ///
  /// The test is judged after its body and before `tearDown`. What its properties hold is no leak.
  ///
  /// ```swift
  /// override func setUp() { failOnNavigationLeak() }
  /// ```
  ///
  /// - Parameters:
  ///   - coordinators: Patterns as for `navviz record --coordinators`. They hold for the rest of the process.
  ///   - file: The file at which a failure is reported.
  ///   - line: The line at which a failure is reported.
  public func failOnNavigationLeak(coordinators: [String] = [], file: StaticString = #filePath, line: UInt = #line) {
    Discovery.shared.add(patterns: coordinators)
    guard let timeline = XCTestObserver.timeline(for: self) else { return }
    XCTestObserver.waiter.withLock { $0 = .forOneTest() }
    addTeardownBlock {
      XCTestObserver.endBody(of: timeline)
      TestEnding.wait { await TestEnding.recordEnd(of: [timeline]).first?.wait() }
      let report = InPlaceReport(of: timeline.snapshot, sourceFile: "\(file)")
      if !report.failures.isEmpty { timeline.add(.finalFailure) }
      for message in report.failures { XCTFail(message, file: file, line: line) }
      // XCTest has no warnings of its own. Xcode and CI logs pick this form up.
      for message in report.warnings { print("\(file):\(line): warning: \(message)") }
    }
  }

  /// Keeps `navviz record --back-out` away from the running test, as for one that checks what is freed or shown. Call
  /// it in `setUp`, or first in a test.
  public func skipBackOut() { Attribution.serial.withLock { $0 }?.setBacksOut(false) }
}
