import Testing

struct StateBackOutTests {
  @Test func backingOutKeepsTheOwnerOfARouter() async throws {
    let scratch = try Scratch()
    let output = try await scratch.navviz(
      "record", "--back-out", "--svg", "none", "--", then: Cases.own.xctest("StateRouters"))
    #expect(output.status == 0 && !output.errors.contains("Running it again"), "\(output)")
    #expect(try await scratch.check().verdicts == ["Cases.StateRouters/testLeaky": ["orphaned Page ×1 Reader.pages"]])
  }
}
