import Testing

/// No verdict depends on which tests ran before, or in the same process.
struct OrderTests {
  private static let tests = [
    "Requests/testEndless", "Requests/testShort", "Requests/testShortAgain", "WithTeardown/testLeaky",
    "ForwardOnly/testLeakyFlowStaysOpen", "LocalApps/testNobodyHoldsTheChildOfAKeptApp", "SoundXCTests/testNeverWaits",
  ]
  private static let patterns = [
    "timerHoldsIt", "staticArrayHoldsIt", "observerHoldsIt", "requestOutlivesTheTest", "closureMakesACycle",
    "childStaysInArray", "requestInTheAppHoldsItForAWhile", "nobodyHoldsTheDelegate",
  ]

  private func verdicts(shards: [(tests: [String], patterns: [String])]) async throws -> [String: [String]] {
    let scratch = try Scratch()
    var command = ["true"]
    for shard in shards {
      if !shard.tests.isEmpty {
        command = try await both(command, Cases.own.xctest(shard.tests.joined(separator: ",Cases.")))
      }
      guard !shard.patterns.isEmpty else { continue }
      command = try await both(command, Cases.own.testing(shard.patterns.joined(separator: "|")) + ["--no-parallel"])
    }
    let output = try await scratch.navviz("record", "--svg", "none", "--", then: command)
    try #require(output.status == 0, "\(output)")
    return try await scratch.check().verdicts
  }

  @Test(arguments: seeds(2)) func shuffledShardsGiveEachTestTheSameVerdict(seed: Int) async throws {
    var random = SeededGenerator(seed: seed)
    let tests = Self.tests.shuffled(using: &random)
    let patterns = Self.patterns.shuffled(using: &random)
    let cut = 1 + random.below(5)
    let whole = try await verdicts(shards: [(Self.tests, Self.patterns)])
    let sharded = try await verdicts(shards: [
      (Array(tests[..<cut]), Array(patterns[..<cut])), (Array(tests[cut...]), Array(patterns[cut...])),
    ])
    #expect(sharded == whole)
    #expect(whole.keys.filter { $0.contains("equest") } == ["Cases.Requests/testEndless"])
  }

  @Test func aLaterTestThatBlocksTheMainThreadUsesUpNoGrace() async throws {
    let scratch = try Scratch()
    let command = try await Cases.own.xctest(
      "Requests/testEndless", "Requests/testShort", "Requests/testThenBlocksTheMainThread")
    try await scratch.navviz("record", "--svg", "none", "--grace", "1", "--", then: command)
    #expect(try await scratch.check().verdicts.keys.sorted() == ["Cases.Requests/testEndless"])
  }

  @Test func aTeamCanSetTheGracePeriod() async throws {
    let scratch = try Scratch()
    try await scratch.navviz(
      "record", "--svg", "none", "--grace", "0", "--", then: Cases.own.xctest("Requests/testShort"))
    #expect(try await scratch.check().findings?.map(\.kind) == ["retained"])
  }
}
