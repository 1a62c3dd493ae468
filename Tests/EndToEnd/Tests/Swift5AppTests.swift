import Testing

/// An app with a scene delegate, `import UIKit` and no actor annotations, recorded and judged by the real tool.
struct Swift5AppTests {
  @Test func itBuildsAndItsOneLeakIsFound() async throws {
    let scratch: Scratch = try Scratch()
    let command: [String] = try await Cases.library.testing(#"Swift5AppTests\.LibraryTests"#)
    let output: Output = try await scratch.navviz("record", "--svg", "none", "--back-out", "--", then: command)
    try #require(output.status == 0, "\(output)")
    #expect(try scratch.trace().tests.map(\.outcome) == [.passed, .passed, .passed])
    let leak: String = "orphaned SettingsCoordinator ×1 LibraryCoordinator.children"
    #expect(try await scratch.check().verdicts == ["Swift5AppTests.LibraryTests/leavesSettingsOpen()": [leak]])
  }
}
