import Testing

/// Sound code that keeps a screen which has left its container.
struct KeptForLaterTests {
  @Test(
    arguments: Cases.allCases,
    ["dataSourceKeepsAFixedListOfPages", "eachPageHasAFlow", "navigationItemKeepsACancelledSearch"])
  func aScreenThatTheUserCanReturnToIsNoLeak(base: Cases, name: String) async throws {
    let scratch: Scratch = try Scratch()
    let command: [String] = try await base.testing("KeptForLater/\(name)")
    let output: Output = try await scratch.navviz("record", "--svg", "none", "--", then: command)
    try #require(output.status == 0, "\(output)")
    #expect(try scratch.trace().tests.map(\.outcome) == [.passed])
    #expect(try await scratch.check().verdicts == [:])
  }
}
