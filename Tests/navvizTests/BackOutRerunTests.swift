import Foundation
import NavvizTrace
import TestSupport
import Testing

struct BackOutRerunTests {
  /// The status of one run, and the outcomes of its tests `a` and `b`.
  private typealias Run = (status: Int, a: TestRecord.Outcome, b: TestRecord.Outcome)

  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  private func test(_ name: String, _ outcome: TestRecord.Outcome = .passed, leaks: Bool = false) -> TestRecord {
    var test = Script(name).visit("Cart", leaks: leaks).test
    test.outcome = outcome
    return test
  }

  private func record(_ runs: [Run]) async throws -> Output {
    try await record(playing: runs.map { ($0.status, [test("a", $0.a), test("b", $0.b)]) })
  }

  /// Records a command that plays the next run each time, and notes whether that was to back out.
  private func record(playing runs: [(status: Int, tests: [TestRecord])], arguments: [String] = []) async throws
    -> Output
  {
    for (index, planned) in runs.enumerated() {
      try scratch.saveJournal(of: planned.tests, as: "journal\(index + 1)")
      try scratch.write("\(planned.status)", to: "status\(index + 1)")
    }
    let script = """
      echo "${NAVVIZ_BACK_OUT:-0}" >> runs; echo "$2" >> bundles; n=$(grep -c . runs)
      cp journal$n "$NAVVIZ_JOURNAL"; exit $(cat status$n)
      """
    return try await scratch.navviz(
      "record", "--svg", "none", "--back-out", "--", "sh", "-c", script, "sh", then: arguments)
  }

  private func outcomes() throws -> [TestRecord.Outcome] { try scratch.trace().tests.map(\.outcome) }

  @Test func aPassingSuiteRunsOnce() async throws {
    let output: Output = try await record([(0, .passed, .passed)])
    #expect(output.status == 0, "\(output)")
    #expect(try scratch.read("runs") == "1\n")
  }

  @Test func aFailureWithoutBackingOutNeedsNoThirdRun() async throws {
    let output: Output = try await record([(3, .failed, .failed), (4, .failed, .passed)])
    #expect(output.status == 4, "\(output)")
    #expect(try scratch.read("runs") == "1\n0\n")
    #expect(try outcomes() == [.failed, .passed])
  }

  @Test func aFailureThatRepeatsUnderBackingOutIsExcused() async throws {
    let output: Output = try await record([(3, .failed, .passed), (0, .passed, .passed), (3, .failed, .passed)])
    #expect(output.status == 0, "\(output)")
    #expect(output.errors.contains(".navviz(backOut: false) or, in XCTest, skipBackOut()"), "\(output)")
    #expect(try scratch.read("runs") == "1\n0\n1\n")
    #expect(try outcomes() == [.passed, .passed])
  }

  @Test func aFailureThatDoesNotRepeatStands() async throws {
    let output: Output = try await record([(3, .failed, .passed), (0, .passed, .passed), (0, .passed, .passed)])
    #expect(output.status == 3, "\(output)")
    #expect(output.errors.contains("error: a failed in the first run"), "\(output)")
    #expect(try outcomes() == [.failed, .passed])
  }

  @Test func anExcusedFailureDoesNotHideAnother() async throws {
    let output: Output = try await record([(3, .failed, .failed), (0, .passed, .passed), (5, .failed, .passed)])
    #expect(output.status == 3, "\(output)")
    #expect(output.errors.contains("error: b failed in the first run"), "\(output)")
    #expect(try outcomes() == [.passed, .failed])
  }

  @Test func aFailureOutsideTheRecordedTestsStandsUnlessItRepeats() async throws {
    let output: Output = try await record([(3, .passed, .passed), (0, .passed, .passed), (0, .passed, .passed)])
    #expect(output.status == 3, "\(output)")
    #expect(output.errors.contains("error: the command failed in the first run"), "\(output)")
  }

  @Test func aCrashOnGoingBackIsReportedInEveryFormat() async throws {
    var crashed = Script("b").push("CartScreen", flow: "Cart").adding(Step(.crash, gesture: .swipeDown)).test
    crashed.outcome = .crashed
    let output = try await record(playing: [(132, [test("a"), crashed]), (0, [test("a"), test("b"), test("c")])])
    #expect(output.status == 132, "\(output)")
    #expect(try outcomes() == [.passed, .crashed, .passed])
    #expect(try scratch.trace().tests.map(\.gaps) == [[], [], [.lostBackOut]])
    for format in ["text", "json", "markdown", "junit", "github"] {
      for command in [["check"], ["diff", ".navviz", ".navviz"]] {
        let report = try await scratch.navviz(then: command + ["--format", format])
        #expect(report.status == 1, "\(report)")
        let text = report.text.replacing("\\", with: "")
        for part in ["crashed on going back, by the swipe down", "push CartScreen"] {
          #expect(text.contains(part), "\(format): \(report)")
        }
        #expect(text.contains(format == "json" ? #""test" : "b""# : "b, step 6"), "\(format): \(report)")
        #expect(
          text.contains(format == "json" ? #""notJudged" : 2"# : "2 tests not fully judged"), "\(format): \(report)")
      }
    }
  }

  @Test func aCrashThatNoGestureExplainsIsNotExcusedEither() async throws {
    let output = try await record([(9, .crashed, .crashed), (0, .passed, .passed)])
    #expect(output.status == 9, "\(output)")
    #expect(try scratch.trace().tests.map(\.gaps) == [[.lostBackOut], [.lostBackOut]])
    #expect(try await scratch.navviz("check").status == 2)
  }

  @Test(arguments: [false, true]) func aFailureOfNavvizItselfIsNeverExcused(besideAnother: Bool) async throws {
    var leaky = test("a", .failed, leaks: true)
    leaky.isFailureFinal = true
    let backedOut = (status: 1, tests: [leaky, test("b", besideAnother ? .failed : .passed)])
    let output = try await record(playing: [backedOut, (0, [test("a"), test("b")]), backedOut])
    #expect(output.status == 1, "\(output)")
    #expect(try outcomes() == [.failed, .passed])
    #expect(try scratch.read("runs") == (besideAnother ? "1\n0\n1\n" : "1\n"))
  }

  @Test(arguments: [0, 64], [2, 3]) func aRerunThatCannotStartLosesNothing(status: Int, failingRun: Int) async throws {
    let runs = [(65, [test("a", .failed), test("b", leaks: true)]), (0, [test("a"), test("b")])]
    let output = try await record(playing: runs.prefix(failingRun - 1) + [(status, [])])
    #expect(output.status == 65, "\(output)")
    #expect(output.errors.contains("The first run's results stand"), "\(output)")
    #expect(try outcomes() == [.failed, .passed])
    #expect(try await scratch.check().verdicts.keys.sorted() == ["b"])
  }

  @Test func aTestThatTheRerunLacksIsKept() async throws {
    let first = (status: 65, tests: [test("a", .failed), test("b", .failed, leaks: true)])
    let output = try await record(playing: [first, (0, [test("a")]), first])
    #expect(output.status == 65, "\(output)")
    #expect(try outcomes() == [.passed, .failed])
    #expect(try await scratch.check().verdicts.keys.sorted() == ["b"])
  }

  @Test func aRerunHasAResultBundleOfItsOwn() async throws {
    let runs = [(65, [test("a", .failed)]), (65, [test("a", .failed)])]
    _ = try await record(playing: runs, arguments: ["-resultBundlePath", "Run.xcresult"])
    let bundles = try scratch.read("bundles").split(separator: "\n")
    #expect(bundles.count == 2 && bundles[0] == "Run.xcresult" && bundles[1].hasSuffix("/rerun.xcresult"))
  }
}
