import Foundation
import NavvizAnalysis
import NavvizTrace
import Testing

struct CallStackTests {
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  @Test(arguments: Cases.allCases) func eachStepPointsToTheAppsOwnLine(base: Cases) async throws {
    try await scratch.navviz("record", "--svg", "none", "--", then: base.testing("CallSites"))
    let file = repository.appendingPathComponent("Tests/EndToEnd/Cases/Tests/Cases/CallSites.swift")
    let lines = try String(contentsOf: file, encoding: .utf8).components(separatedBy: "\n")
    let expected = lines.enumerated().compactMap { index, line in
      line.firstMatch(of: /site: (.+)$/).map { "\($0.1) at CallSites.swift:\(index + 1)" }
    }
    let steps = try scratch.trace().tests.flatMap(\.steps)
    let found = steps.compactMap { step in
      step.site.map { "\(step.summary) at \($0.description.split(separator: "/").last ?? "")" }
    }
    #expect(expected.count == 6)
    #expect(expected.filter { !found.contains($0) } == [], "\(found)")
    #expect(steps.allSatisfy { $0.callAddress == nil })

    let shown = try await scratch.navviz("show", ".navviz", "--test", "plainCalls", "--step", "\(pushStep(in: steps))")
    #expect(shown.text.contains("DetailScreen#1  Guest#1 (made by its method)"), "\(shown)")
  }

  private func pushStep(in steps: [Step]) -> Int { (steps.firstIndex { $0.action == .push } ?? 0) + 1 }

  @Test(.enabled(if: !isMac)) func aStrippedBuildSaysWhatWasLostAndStillFindsALinkedLeak() async throws {
    var command = try await Cases.own.testing("Leaks/(closureMakesACycle|unlinkedScreenIsPresented)")
    try #require(try await run(["strip", "-o", scratch["stripped"], command[0]]).status == 0)
    command[0] = scratch["stripped"]
    let output = try await scratch.navviz("record", "--svg", "none", "--", then: command)
    #expect(output.text.contains("The build is stripped"), "\(output)")
    #expect(try scratch.trace().tests.allSatisfy { $0.callStacks == .stripped })
    let report = try await scratch.check()
    #expect(report.findings?.map(\.kind) == ["retained"])
    #expect(report.notes.map(\.kind).filter { $0 != "self-test" } == ["guess"])
    #expect(report.notes.contains { $0.kind == "self-test" && $0.message.contains("list globals") })
  }
}
