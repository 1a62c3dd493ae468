import NavvizTrace
import TestSupport
import Testing

struct StepRangeTests {
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  private func drawn(in folder: String) -> [Int] {
    scratch.files(in: "\(folder)/snapshots").keys.compactMap { $0.firstMatch(of: /(\d+)\.dot$/).flatMap { Int($0.1) } }
      .sorted()
  }

  @Test func aLongTimelineIsDrawnAroundEachBugAndItsNewestSteps() async throws {
    let script = Script("long").visit("Cart", leaks: false, times: 100).visit("Profile", leaks: true)
    let test = script.visit("Cart", leaks: false, times: 300).test
    try scratch.save(Trace(tests: [test]), as: "out/trace.json")
    try await scratch.navviz("render", "out", "--format", "dot")
    let (leak, last) = (script.test.steps.count, test.steps.count)
    #expect(drawn(in: "out") == Array(leak - 20...leak + 5) + Array(last - 99...last))

    try await scratch.navviz("render", "out", "--format", "dot", "-o", "part", "--steps", "7-9", "--steps=1500")
    #expect(drawn(in: "part") == [7, 8, 9, 1_500])
  }

  @Test(arguments: ["0-3", "5-2", "99-100", "a", "1-", "1-99999999999999999999"])
  func aWrongRangeIsRefused(range: String) async throws {
    try scratch.save(Trace(Script("short")), as: "out/trace.json")
    let output = try await scratch.navviz("render", "out", "--steps", range)
    #expect(output.status == 2 && output.errors.contains("the steps are 1 to 2"), "\(output)")
  }

  @Test func aLibraryThatIsMissingIsRefusedBeforeTheCommandRuns() async throws {
    let output = try await scratch.navviz("record", "--load", "libNavvizLoader.so", "--", "touch", "ran")
    #expect(output.status == 2 && output.errors.contains("Build the product NavvizLoader"), "\(output)")
    #expect(try scratch.names(in: ".") == [])
  }
}
