import Foundation
import NavvizTrace
import Testing

/// Tests that give navviz no verdict, or opt out of one.
struct NotJudgedTests {
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  @Test(arguments: [
    ("tracksNothing", "no coordinator was in use"), ("hasNoWindow", "is in no window"),
    ("endsUnsettled", "ended before navigation settled"),
  ])
  func aTestThatCannotBeJudgedInPlaceWarns(test: String, reason: String) async throws {
    let output = try await run(Cases.own.testing("NotJudged/\(test)"))
    #expect(output.status == 0, "\(output)")
    #expect((output.text + output.errors).contains("recorded a warning"), "\(output)")
    #expect((output.text + output.errors).contains(reason), "\(output)")
  }

  @Test func aCancelledTestIsSkippedAndAUUIDStaysOutOfAName() async throws {
    try await scratch.navviz(
      "record", "--svg", "none", "--", then: Cases.own.testing("NotJudged/(isCancelled|hasAUUID)"))
    #expect(
      try scratch.trace().tests.map { "\($0.name) \($0.outcome)" } == [
        "Cases.NotJudged/hasAUUID(order:) [Order#7922] passed", "Cases.NotJudged/isCancelled() skipped",
      ])
  }

  @Test func aTeardownCheckPassesUnderBackOutInOneRunAndATestCanOptOut() async throws {
    let command = try await both(Cases.own.xctest("TeardownChecks"), Cases.own.testing("OptingOut"))
    let output = try await scratch.navviz("record", "--svg", "none", "--back-out", "--", then: command)
    #expect(output.status == 0, "\(output)")
    #expect(!output.errors.contains("again"), "\(output)")
    #expect(try scratch.trace().tests.count == 3)
    #expect(
      try await scratch.check().verdicts.keys.sorted() == [
        "Cases.TeardownChecks/testWeakReferenceIsNilInATeardownBlock"
      ])
  }
}
