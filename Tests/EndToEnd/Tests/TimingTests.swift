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
    let report = try await scratch.check()
    let leaking = ["test1LeaksBesideATicker", "test2LeaksBesideATickerAgain", "test3LeaksAsItsRequestFails"]
    #expect(report.verdicts.keys.sorted() == leaking.map { "Cases.SlowCleanUpAfterALeak/" + $0 })
    #expect(Set(report.notes.map(\.kind)) == ["released-late"])
    let fullWaits = try scratch.read(".navviz/trace.json").components(separatedBy: #""op":"waited""#).count - 1
    #expect(fullWaits == 1)
  }

  @Test func aHelperThatSchedulesAllWorkDoesNotHideACleanUp() async throws {
    try await scratch.navviz("record", "--svg", "none", "--", then: Cases.own.xctest("SlowCleanUpThroughAHelper"))
    #expect(try await Array(scratch.check().verdicts.keys) == ["Cases.SlowCleanUpThroughAHelper/test1Leaks"])
  }

  @Test func aSlowCleanUpIsNotListedUnderAParallelLeak() async throws {
    try await scratch.navviz("record", "--svg", "none", "--", then: Cases.own.testing("SlowCleanUpBesideALeak"))
    #expect(try await Array(scratch.check().verdicts.keys) == ["Cases.SlowCleanUpBesideALeak/leaks()"])
  }
}
