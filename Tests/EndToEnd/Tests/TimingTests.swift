import Testing

/// Verdicts that must not depend on how busy the machine is, or on the tests that ran before.
struct TimingTests {
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  @Test func anAppIsKeptWhileItsTestIsQueued() async throws {
    try await scratch.navviz("record", "--svg", "none", "--back-out", "--", then: Cases.own.testing("BusyPool"))
    let orphan = ["orphaned Child ×1 Parent.childCoordinators"]
    #expect(
      try await scratch.check().verdicts == [
        "Cases.BusyPool/leavesAnOrphan()": orphan, "Cases.BusyPool/neverAwaits()": orphan,
      ])
  }

  @Test func aSlowCleanUpIsNotListedUnderAnEarlierLeak() async throws {
    try await scratch.navviz("record", "--svg", "none", "--", then: Cases.own.xctest("SlowCleanUpAfterALeak"))
    #expect(try await Array(scratch.check().verdicts.keys) == ["Cases.SlowCleanUpAfterALeak/testFirstLeaks"])
  }
}
