import NavvizTesting
import Testing

@testable import TestSupport

/// The suite would fail its test, which leaks.
@MainActor @Suite(.navviz(failOnLeak: true))
struct TraitTests {
  private func leak() async throws -> HomeFlow {
    let home = await HomeFlow.launch()
    home.add(UnlinkedFlow(home.stack)).start()
    try await home.user.tapBack()
    return home
  }

  @Test(.navviz(failOnLeak: false)) func aTestOverridesItsSuite() async throws {
    #expect(try await leak().children.count == 1)
  }
}
