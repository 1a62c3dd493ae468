import Foundation
import NavvizTrace
import Testing

/// The case fixtures, run as UIKit is expected to behave and compared with the headless default.
struct EmulationTests {
  /// What a recording says of one test.
  private struct Result: Equatable {
    let outcome: TestRecord.Outcome
    let findings: [String]
  }

  private static let swiftTestingPattern: String =
    #"Cases\.(Leaks|Sound|Windows|KeptForLater|Interleaving)/|Swift5AppTests\."#
  private static let xctestNames: [String] = [
    "WithTeardown", "SoundXCTests", "SharedWindow", "SharedApp", "ForwardOnly", "LocalApps", "LongLivedWindows",
    "Misbehaving/testHeldUnowned", "Misbehaving/testFailsInPlaceOnALeak", "Misbehaving/testPassesInPlaceWhenSound",
    "Misbehaving/testChecksItsOwnTeardown",
  ]
  private static let childInArray: String = "orphaned Child ×1 Parent.childCoordinators"

  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  @Test(arguments: Cases.allCases, [false, true])
  func verdictsAreTheSameAsByDefault(base: Cases, backsOut: Bool) async throws {
    let command: [String] = try await both(
      base.testing(Self.swiftTestingPattern), base.xctest(Self.xctestNames.joined(separator: ",Cases.")))
    let flags: [String] = backsOut ? ["--back-out"] : []
    async let emulatedRun = record(command, flags: flags, emulating: "windows,autorelease,signals,gestures")
    let expected: [String: Result] = try await record(command, flags: flags, emulating: "")
    let emulated: [String: Result] = try await emulatedRun

    var knownIssues: [String: Comment] = [
      "Cases.LocalApps/testAlertCapturesTheRoot": "UIKit has no public way to tap an alert's button.",
      "Cases.Windows/explorerLetsGoOfItsWindows() / path: Open, cancelled swipe down":
        "A replayed swipe down that is cancelled is no step, so the flow map needs no run for it.",
    ]
    if backsOut {
      knownIssues["Cases.LocalApps/testLeaksUnderAnAlertThatCapturesTheRoot"] = "Backing out cannot leave an alert."
    }
    compare(emulated, with: expected, knownIssues: knownIssues)

    // The comparison means something only if the default run is right.
    let failed: [String] = expected.filter { $0.value.outcome != .passed }.map(\.key)
    #expect(failed == ["Cases.Misbehaving/testFailsInPlaceOnALeak"])
    var windowFindings: [String: [String]] = [
      "cycleIsOnScreenAtTheEnd": ["retained Child ×1 Child.screen DetailScreen.onDone closure"],
      "cleanUpInWillDismiss": ["released-early Child ×1 DetailScreen.weakDelegate"],
      "embeddedFlowIsRemoved": [Self.childInArray],
    ]
    if backsOut { windowFindings["windowIsNeverShown"] = [Self.childInArray] }
    for (test, result) in expected where test.hasPrefix("Cases.Windows/") && !test.contains("explorer") {
      let bug = windowFindings.first { test == "Cases.Windows/\($0.key)(mended:) [false]" }
      #expect(result.findings == bug?.value ?? [], "\(test)")
      if let bug { windowFindings[bug.key] = nil }
    }
    #expect(windowFindings.isEmpty, "these cases did not run")
  }

  /// A weak reference that is set after the last look is cleared before it can be read.
  @Test func theBugThatObjectiveCHidesIsNotFullyJudged() async throws {
    let hidden: String = "Cases.Leaks/delegateIsSetAfterThePush(mended:) [false]"
    let command: [String] = try await Cases.library.testing(#"Cases\.Leaks/"#)
    async let emulated = record(command, flags: [], emulating: "zeroing,opaque")
    var expected: [String: Result] = try await record(command, flags: [], emulating: "")
    #expect(expected[hidden]?.findings == ["released-early Child ×1 DetailScreen.weakDelegate"])
    expected[hidden] = Result(outcome: .passed, findings: [])
    try await compare(emulated, with: expected, knownIssues: [:])
    #expect(try await scratch.check("emulated").notes.map { "\($0.kind) \($0.test)" } == ["unseen-end \(hidden)"])
  }

  /// These are the conformance tests that a simulator runs, and there every gesture is replayed.
  @Test func theConformanceTestsPassWithReplayedGestures() async throws {
    let name = "navvizPackageTests.xctest"
    let ownTests = try await build(repository, as: "unit-tests", products: [name]).appendingPathComponent(name)
    let command: [String] = try await TestProduct(url: ownTests)
      .swiftTestingCommand(filter: #"^PortableUIKitTests\.(?!RecognizerTests)"#)
    let output: Output = try await run(command, environment: ["NAVVIZ_EMULATE": "windows,autorelease,gestures"])
    #expect(output.status == 0, "\(output)")
    #expect((output.text + output.errors).contains("aCancelledSwipeRestoresTheStack() passed"), "\(output)")
  }

  @Test func anUnknownModeIsNamed() async throws {
    let command: [String] = try await Cases.library.xctest("SoundXCTests/testNeverWaits")
    let output: Output = try await run(command, environment: ["NAVVIZ_EMULATE": "window"])
    #expect(output.status == 0 && output.errors.contains(#"has no mode "window". The modes are: windows,"#))
  }

  private func record(_ command: [String], flags: [String], emulating modes: String) async throws -> [String: Result] {
    let folder: String = modes.isEmpty ? "default" : "emulated"
    try await scratch.navviz(
      "record", "--svg", "none", "-o", folder, then: flags + ["--"] + command, environment: ["NAVVIZ_EMULATE": modes])
    let verdicts: [String: [String]] = try await scratch.check(folder).verdicts
    return try scratch.trace(folder).tests.reduce(into: [:]) { results, test in
      results[test.name] = Result(outcome: test.outcome, findings: verdicts[test.name] ?? [])
    }
  }

  /// Expects the same result for each test. A known issue that no longer occurs fails too.
  private func compare(_ emulated: [String: Result], with expected: [String: Result], knownIssues: [String: Comment]) {
    for test in Set(expected.keys).union(emulated.keys).union(knownIssues.keys).sorted() {
      withKnownIssue(knownIssues[test]) {
        #expect(emulated[test] == expected[test], "\(test)")
      } when: {
        knownIssues[test] != nil
      }
    }
  }
}
