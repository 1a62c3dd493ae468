import Foundation
import NavvizTrace
import Testing

/// Runs a scenario of `Tests/EndToEnd/Viewer` on a folder in headless Chromium. Screenshots go to `.build/screenshots`.
func driveViewer(_ scenario: String, folder: String) async throws {
  let output = try await run(["node", "Tests/EndToEnd/Viewer/scenarios.js", scenario, folder, ".build/screenshots"])
  #expect(output.status == 0, "\(output)")
  #expect(output.text == "ok\n", "\(output)")
}

@Suite(.serialized)
struct ViewerTests {
  private func drive(_ scenario: String, _ trace: Trace, render flags: [String] = []) async throws {
    let scratch = try Scratch()
    try scratch.save(trace, as: "out/trace.json")
    try #require(try await scratch.navviz("render", "out", then: flags).status == 0)
    // An artifact is opened somewhere else than it was made.
    try FileManager.default.moveItem(atPath: scratch["out"], toPath: scratch["un zipped#1"])
    try await driveViewer(scenario, folder: scratch["un zipped#1"])
  }

  @Test func aCrowdedApp() async throws { try await drive("crowded", Trace(tests: [await recordCrowdedApp()])) }

  @Test func hostileNamesStayText() async throws {
    try await drive(
      "hostile", Trace(tests: hostileNames.map { Script($0, field: $0, file: $0).visit($0, leaks: true).test }))
  }

  @Test func aThousandTestsLoadNothingUntilOneIsOpened() async throws {
    let tests = (1_000..<2_000).map { Script("Suite/test\($0)").visit("Profile", leaks: $0 == 1_999).test }
    try await drive("large", Trace(tests: tests), render: ["--test", "test1999"])
  }

  @Test func theViewerReachesTheMapOfALeakingFlowUntilItIsReplaced() async throws {
    let scratch = try Scratch()
    try scratch.save(Trace(Script("old").visit("Cart", leaks: false)), as: "old.json")
    try scratch.save(appWithManyFlows, as: "out/trace.json")
    try await scratch.navviz("render", "out")
    try await scratch.navviz("render", "out", "--test", "test20")
    #expect(try scratch.names(in: "out/flows").count == 1)
    try await driveViewer("flows", folder: scratch["out"])
    try await scratch.navviz("merge", "old.json", "-o", "out")
    #expect(try scratch.names(in: "out") == ["flows.svg", "index.html", "snapshots", "trace.json", "viewer"])
  }

  @Test func theViewerShowsSourceHoldersAndFoldedSteps() async throws {
    let scratch = try Scratch()
    try scratch.write(SourceProject.text, to: "project/Sources/Root.swift")
    try scratch.saveJournal(of: SourceProject.tests(naming: "Sources/Root.swift"), as: "project/journal")
    try await require(
      [tool, "record", "-o", "../artifact", "--svg", "leaks"] + playJournal,
      in: scratch.url.appendingPathComponent("project"))
    try FileManager.default.removeItem(atPath: scratch["project"])
    try await driveViewer("source", folder: scratch["artifact"])
  }

  @Test func aCrashLeadsToItsStep() async throws {
    var test = Script("goesBack").push("CartScreen", flow: "Cart").adding(
      Step(.crash, gesture: .backButton, phase: .backOut)
    ).test
    test.outcome = .crashed
    try await drive("crash", Trace(tests: [test]))
  }
}
