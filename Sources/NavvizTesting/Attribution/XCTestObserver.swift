import Foundation
import NavvizRecorder
import NavvizTrace
import XCTest

/// Gives each XCTest test its timeline.
final class XCTestObserver: NSObject, XCTestObservation {
  nonisolated(unsafe) private static let shared: XCTestObserver = XCTestObserver()

  static func register() { XCTestObservationCenter.shared.addTestObserver(shared) }

  /// The timeline of a running test, which is made if there is none.
  static func timeline(for testCase: XCTestCase) -> Timeline? {
    Recorder.shared.start()
    var timeline: Timeline?
    var isNew = false
    Recorder.shared.exclusively {
      isNew = Attribution.serial == nil
      timeline = Attribution.serial ?? Timeline(name: name(of: testCase), lifespan: .bounded, testCase: testCase)
      Attribution.serial = timeline
    }
    // Teardown blocks run after the body and before `tearDown`, which is the one sign of the body's end.
    if isNew, let timeline { testCase.addTeardownBlock { endBody(of: timeline) } }
    return timeline
  }

  static func endBody(of timeline: Timeline) {
    guard timeline.isStirred || Recorder.shared.backsOut else { return timeline.enter(.teardown) }
    TestEnding.wait { await TestEnding.endBody(of: timeline) }
  }

  func testCaseWillStart(_ testCase: XCTestCase) {
    if Recorder.shared.recordsEverything { _ = Self.timeline(for: testCase) }
  }

  func testCaseDidFinish(_ testCase: XCTestCase) {
    var current: Timeline?
    Recorder.shared.exclusively { current = Attribution.serial }
    guard let timeline = current else { return }
    if timeline.isStirred || timeline.hasSurvivors {
      TestEnding.wait { await TestEnding.judgeSurvivors(of: [timeline]) }
    } else {
      timeline.lookAtSurvivors(baseTestCase: nil, as: .end)
    }
    let run = testCase.testRun
    timeline.finish(outcome: run?.hasBeenSkipped == true ? .skipped : run?.totalFailureCount == 0 ? .passed : .failed)
    Recorder.shared.exclusively { Attribution.serial = nil }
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
  public func failOnNavigationLeak(file: StaticString = #filePath, line: UInt = #line) {
    guard let timeline = XCTestObserver.timeline(for: self) else { return }
    addTeardownBlock {
      XCTestObserver.endBody(of: timeline)
      TestEnding.wait { await TestEnding.judgeSurvivors(of: [timeline]) }
      for message in failureMessages(for: timeline.snapshot, sourceFile: "\(file)") {
        XCTFail(message, file: file, line: line)
      }
    }
  }
}
