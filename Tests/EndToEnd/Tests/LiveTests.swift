import Foundation
import NavvizTrace
import Testing

/// `record --live`, and timelines of an hour.
@Suite(.serialized)
struct LiveTests {
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  /// The scenario makes the files that the app waits for.
  @Test func theViewerFollowsARunningApp() async throws {
    let gate = { (number: Int) in "until:\(scratch["gate\(number)"])" }
    let commands = [gate(1), "sound:2", gate(2), "global", gate(3), "sound:200", "slowRequest", gate(4)]
    let app = try await Apps.path("LinkedApp")
    let folder = scratch["out"]
    async let recording = run(
      [tool, "record", "--live", "--grace", "0.3", "-o", folder, "--", app] + commands, in: Apps.package)
    try await driveViewer("live", folder: folder)
    for number in 1...4 { try scratch.write("", to: "gate\(number)") }

    let output = try await recording
    #expect(output.text.matches(of: /warning: DetailCoordinator is held by static/).count == 2, "\(output)")
    #expect(try await scratch.check("out").findings?.count == 1)
    #expect(try scratch.names(in: "out/viewer").count == 1)
  }

  @Test func aFindingIsPrintedAndWithdrawnBeforeCtrlCLeavesARecording() async throws {
    let script = """
      '\(tool)' record --live --grace 0.2 -- '\(try await Apps.path("LinkedApp"))' cycle slowRequest wait:60 > log &
      while ! grep -q withdrawn: log && kill -0 $!; do sleep 0.1; done; cp log early; kill -TERM $!; wait
      """
    try await run(["sh", "-c", script], in: scratch.url)
    let early = try scratch.read("early")
    #expect(
      early.contains("kept alive by a cycle")
        && early.contains("withdrawn: DetailCoordinator is held by a sleeping task"), "\(early)")
    #expect(try await scratch.navviz("check").status == 1)
    #expect(try await scratch.navviz("diff", ".navviz", ".navviz").status == 0)
  }

  @Test func itFollowsTestsAndOpensOnATerminal() async throws {
    let tests = try await Cases.own.testing("Leaks/childStaysInArray").map { "'\($0)'" }.joined(separator: " ")
    try scratch.write("#!/bin/sh\ncp .navviz/live.js opened.js\n", to: "browser")
    try scratch.write(
      "\(tests); for _ in $(seq 300); do [ -f opened.js ] && grep -q orphaned .navviz/live.js || sleep 0.1; done",
      to: "tests.sh")
    let command = "chmod +x browser; BROWSER=./browser '\(tool)' record --live -- sh tests.sh"
    let output = try await run(inPseudoterminal(command), in: scratch.url)
    #expect(try scratch.read("opened.js").contains(#""state":"running""#), "\(output)")
    #expect(output.text.matches(of: /is still held by/).count == 2, "\(output)")
  }

  @Test func aLongTimelineHasOnlyTheRowsInViewAndSomePictures() async throws {
    let script = Script("long").visit("Cart", leaks: false, times: 200).visit("Profile", leaks: true)
    try scratch.save(Trace(script.visit("Cart", leaks: false, times: 300)), as: "out/trace.json")
    try #require(try await scratch.navviz("render", "out", "--steps", "600-609").status == 0)
    try await driveViewer("long", folder: scratch["out"])
  }

  @Test func theSampleLeaks() async throws {
    let sample = try await build(
      repository.appendingPathComponent("samples/Tapper"), as: "tapper", products: ["Tapper"])
    try await scratch.navviz(
      "record", "--live", "--grace", "0.5", "--", sample.appendingPathComponent("Tapper").path, "2")
    #expect(try await scratch.check().findings?.map(\.subject) == ["ChatCoordinator"])
  }
}
