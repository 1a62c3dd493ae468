import Foundation
import NavvizAnalysis
import NavvizExport
import NavvizTrace
import NavvizTraceReader
import TestSupport
import Testing

struct ComparisonTests {
  private let sound = Script("a").visit("Profile", leaks: false)
  private let leaky = Script("a").visit("Profile", leaks: true)

  private func compare(_ old: Trace, _ new: Trace) throws -> Comparison {
    try Comparison(old: Report(old), new: Report(new))
  }

  private func standing(_ old: Trace, _ new: Trace) throws -> [String] {
    let result = try compare(old, new)
    let groups = [
      ("new", result.added), ("worse", result.worse), ("fixed", result.fixed), ("unchanged", result.unchanged),
      ("notRun", result.notRun),
    ]
    return groups.flatMap { name, findings in findings.map { _ in name } }
  }

  @Test func eachStanding() throws {
    #expect(try standing(Trace(sound), Trace(leaky)) == ["new"])
    #expect(try standing(Trace(leaky), Trace(sound)) == ["fixed"])
    #expect(try standing(Trace(leaky), Trace(leaky)) == ["unchanged"])
    #expect(try standing(Trace(leaky), Trace(leaky.visit("Profile", leaks: true))) == ["worse"])
    #expect(try standing(Trace(leaky.visit("Profile", leaks: true)), Trace(leaky)) == ["unchanged"])
    #expect(
      try standing(Trace(leaky), Trace(Script("a", field: "flows").visit("Profile", leaks: true))) == ["new", "notRun"])
  }

  @Test func aKnownLeakIsWorseInATestThatWasClean() throws {
    let other = Script("b").visit("Profile", leaks: true)
    #expect(try standing(Trace(sound, other), Trace(leaky, other)) == ["worse"])
    var crashed = sound.test
    crashed.outcome = .crashed
    #expect(try standing(Trace(tests: [crashed, other.test]), Trace(leaky, other)) == ["unchanged"])
  }

  @Test func aTestThatDidNotRunThroughFixesNothing() throws {
    #expect(try standing(Trace(leaky), Trace(Script("b").visit("Profile", leaks: false))) == ["notRun"])
    #expect(try standing(Trace(leaky, Script("b").visit("Profile", leaks: true)), Trace(sound)) == ["notRun"])
    let changes: [(inout TestRecord) -> Void] = [
      { $0.outcome = .crashed }, { $0.outcome = .skipped }, { $0.readsHeap = false },
    ]
    for change in changes {
      var test = sound.test
      change(&test)
      #expect(try standing(Trace(leaky), Trace(tests: [test])) == ["notRun"])
    }
  }

  @Test func onlyACompleteSearchFixesWhatASearchFound() throws {
    func run(_ name: String, of search: String = "explores", leaks: Bool, isComplete: Bool = true) -> Trace {
      var test = Script(name).visit("Profile", leaks: leaks).test
      test.exploration = TestRecord.SearchRun(test: search, isComplete: isComplete)
      return Trace(tests: [test])
    }
    let old = run("leak", leaks: true)
    #expect(try standing(old, run("path", leaks: false)) == ["fixed"])
    #expect(try standing(old, run("path", leaks: false, isComplete: false)) == ["notRun"])
    #expect(try standing(old, run("path", of: "another", leaks: false)) == ["notRun"])
    #expect(try TraceReader.trace(from: Data(TraceWriter.text(of: old).utf8)) == old)
  }

  @Test func movedCodeAndRenamedOrAddedTestsMakeNothingNew() throws {
    let moved = Script("a", file: "Sources/Elsewhere.swift").push("Promo").visit("Profile", leaks: true)
    for new in [
      Trace(moved), Trace(Script("renamed").visit("Profile", leaks: true)),
      Trace(Script("0").visit("Profile", leaks: true, times: 5), leaky),
    ] {
      #expect(try standing(Trace(leaky), new) == ["unchanged"])
    }
  }

  @Test func oneInsertedScreenIsOneDifference() throws {
    let old = Script("a").push("List").visit("Profile", leaks: false).back()
    let new = Script("a").push("List").push("Promo").visit("Profile", leaks: false).back().back()
    let comparison = try compare(Trace(old), Trace(new))
    let divergence = try #require(comparison.divergences.first)
    #expect(divergence.differences.map(\.summary) == ["only in the candidate: push Promo"])
    #expect(divergence.parting == (3, 4))
    #expect((comparison.added + comparison.worse).isEmpty)
    #expect(try compare(Trace(old), Trace(old)).divergences.isEmpty)
  }
}
