import Foundation
import NavvizTrace
import TestSupport
import Testing

struct DrawingTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.save(Trace(Script("old").visit("Cart", leaks: false)), as: "old.json")
    try FileManager.default.createDirectory(atPath: scratch["temporary"], withIntermediateDirectories: true)
  }

  /// Leaking tests with enough steps that a signal finds the tool still drawing.
  private func longTests() -> [TestRecord] {
    (0..<100).map { Script("test\($0)").visit("Cart", leaks: true, times: 25).test }
  }

  /// Runs the tool, and signals it once its first picture is staged.
  private func interrupt(_ arguments: [String], with signal: Int32) async throws -> Output {
    let wait: String = "until [ -d out/.navviz-staging-*/snapshots ] || ! kill -0 $$; do sleep 0.01; done"
    let script: String = #"(\#(wait); kill -\#(signal) $$) & exec "$@""#
    // The outer shell turns death by a signal into a status.
    let shells: [String] = ["bash", "-c", #""$@"; exit $?"#, "bash", "bash", "-c", script, "bash", tool]
    return try await run(shells + arguments, in: scratch.url, environment: ["TMPDIR": scratch["temporary"]])
  }

  @Test(arguments: [SIGINT, SIGTERM, SIGHUP]) func anInterruptKeepsTheTraceAndTheFindings(signal: Int32) async throws {
    try await scratch.navviz("merge", "old.json", "-o", "out")
    try scratch.saveJournal(of: longTests(), as: "journal")
    let output: Output = try await interrupt(["record", "-o", "out"] + playJournal, with: signal)
    #expect(output.status == 128 + signal, "\(output)")
    #expect(output.text.contains("Cart is still held by Root.children"), "\(output)")
    #expect(output.errors.contains("The trace and the findings are kept in out"), "\(output)")
    #expect(try scratch.trace("out").tests.count == 100)
    #expect(try scratch.names(in: "out") == ["index.html", "source.js", "trace.json"])
    #expect(try scratch.names(in: "temporary") == [])
  }

  @Test(arguments: ["render new.json -o out", "diff old.json new.json -o out"])
  func anInterruptLeavesEarlierPicturesAsTheyWere(command: String) async throws {
    try await scratch.navviz("render", "old.json", "-o", "out")
    let before: [String: Data] = scratch.files(in: "out")
    try scratch.save(Trace(tests: longTests()), as: "new.json")
    let output: Output = try await interrupt(command.components(separatedBy: " "), with: SIGTERM)
    #expect(output.status == 128 + SIGTERM, "\(output)")
    #expect(output.errors.contains("Nothing in out was replaced"), "\(output)")
    #expect(scratch.files(in: "out") == before)
    #expect(try scratch.names(in: "out") == ["flows.svg", "index.html", "snapshots", "viewer"])
  }

  @Test func aGraphvizFailureKeepsTheTraceAndTheFindings() async throws {
    try await scratch.navviz("merge", "old.json", "-o", "out")
    try scratch.saveJournal(of: [Script("new").visit("Cart", leaks: true).test], as: "journal")
    let withoutPlugins: [String: String] = ["GVBINDIR": scratch["missing"], "TMPDIR": scratch["temporary"]]
    let output: Output = try await scratch.navviz("record", "-o", "out", then: playJournal, environment: withoutPlugins)
    #expect(output.status == 2, "\(output)")
    #expect(output.text.contains("Cart is still held by Root.children"), "\(output)")
    #expect(output.errors.contains("Graphviz could not draw"), "\(output)")
    #expect(output.errors.contains("The trace and the findings are kept in out"), "\(output)")
    #expect(try scratch.trace("out").tests.map(\.name) == ["new"])
    #expect(try scratch.names(in: "out") == ["index.html", "source.js", "trace.json"])
    #expect(try scratch.names(in: "temporary") == [])
  }

  @Test func oneTestIsRenderedWithoutAMap() async throws {
    try scratch.save(appWithManyFlows, as: "large.json")
    try await scratch.navviz("render", "large.json", "--test", "test20", "-o", "out")
    #expect(try scratch.names(in: "out") == ["index.html", "snapshots", "viewer"])
    #expect(try scratch.names(in: "out/snapshots").count == 1)
  }
}
