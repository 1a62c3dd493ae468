import Foundation
import NavvizTrace
import Testing

/// Runs that must not pass, and text that must not be published, with real test processes.
struct GateTests {
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  private func backOut(_ command: [String]) async throws -> Output {
    try await scratch.navviz("record", "--svg", "none", "--back-out", "--", then: command)
  }

  @Test func aCrashOnTheBackButtonFailsTheRun() async throws {
    let output = try await backOut(Cases.own.xctest("CrashesOnBack"))
    #expect(output.status != 0, "\(output)")
    let report = try await scratch.check()
    #expect(report.crashes.map { "\($0.test) \($0.gesture)" } == ["Cases.CrashesOnBack/testSecondCrashes back button"])
    #expect(report.crashes.first?.stepsBefore.contains { $0.contains("push FragileScreen, at ") } == true)
    #expect(
      report.notes.filter { $0.kind == "no-back-out" }.map(\.test) == ["Cases.CrashesOnBack/testThirdComesTooLate"])
  }

  @Test func ofManyTestsAtOnceOnlyTheOneThatCrashesIsBlamed() async throws {
    #expect(try await backOut(Cases.own.testing("OneOfManyCrashes")).status != 0)
    #expect(try await scratch.check().crashes.map(\.test) == ["Cases.OneOfManyCrashes/opens(number:) [7]"])
    #expect(try scratch.trace().tests.count == 20)
  }

  @Test func aTestThatNavvizFailsStaysFailed() async throws {
    let output = try await backOut(Cases.own.testing("FailsOnBack"))
    #expect(output.status == 1, "\(output)")
    #expect(try scratch.trace().tests.map(\.outcome) == [.failed])
  }

  @Test(arguments: [false, true]) func aTestWithNoTraitIsJudgedUnlessTheHookFails(hookFails: Bool) async throws {
    try await scratch.navviz(
      "record", "--svg", "none", "--back-out", "--", then: Cases.own.testing("argumentsLookAlike"),
      environment: ["NAVVIZ_DISABLE_HOOKS": hookFails ? "trait" : ""])
    let junit = try await scratch.navviz("check", "--format", "junit").text
    #expect(junit.contains("<skipped message=\"Not fully judged.") == hookFails, "\(junit)")
    #expect(junit.contains("Add the trait .navviz") == hookFails)
    #expect(try scratch.trace().tests.allSatisfy { $0.outcome == (hookFails ? .unknown : .passed) })
  }

  @Test func aLaterTestErasesNoLeak() async throws {
    try await scratch.navviz("record", "--svg", "none", "--", then: Cases.own.xctest("LaterTestOverwrites"))
    #expect(try await scratch.check().findings?.map(\.subject) == ["Child", "Slotted"])
  }

  @Test func anArgumentIsInNoFileAndNoFolderName() async throws {
    try await scratch.navviz("record", "--", then: Cases.own.testing("SignIn"), environment: ["PASSWORD": "hunter2"])
    let files = scratch.files(in: ".navviz")
    #expect(files.keys.contains { $0.hasSuffix("0001.svg") })
    #expect(
      files.filter { $0.contains("hunter2") || String(decoding: $1, as: UTF8.self).contains("hunter2") }.keys.sorted()
        == [])
  }

  @Test(arguments: [
    ("echo Keys.swift > .gitignore", false), ("echo Sources/ >> .git/info/exclude", false),
    ("echo Sources > .gitignore && git init -q Sources", false),
    ("git init -q Sources && echo '*.swift' > Sources/.gitignore", false),
    ("echo Keys.swift > .gitignore && git add -f Sources", true), ("git init -q Sources", true), ("true", true),
  ])
  func aFileThatGitIgnoresIsNotCopied(setUp: String, isShown: Bool) async throws {
    func filesWithSource() -> [String] {
      scratch.files(in: ".navviz").filter { String(decoding: $1, as: UTF8.self).contains("let line11") }.keys.sorted()
    }
    try scratch.write(SourceProject.text, to: "Sources/Keys.swift")
    try scratch.saveJournal(of: SourceProject.tests(naming: "Sources/Keys.swift"), as: "journal")
    try await scratch.navviz("record", then: playJournal)
    try await require(["sh", "-ec", "git init -q; \(setUp)"], in: scratch.url)

    // The first command starts from a recording that has a copy.
    for command in [["merge", ".navviz", "-o", ".navviz"], ["record"] + playJournal] {
      let output = try await scratch.navviz(then: command)
      #expect(output.text.contains("let line11") == isShown, "\(output)")
      #expect(output.text.contains("is ignored by git") != isShown, "\(output)")
      #expect(filesWithSource() == (isShown ? ["index.html", "source.js"] : []))
    }
  }
}
