import Foundation
import NavvizAnalysis
import NavvizRecorder
import TestSupport
import Testing

/// Plants, in random apps, holders that die with the app, holders that cannot be read, and holds by the test.
@MainActor
struct RandomHolderTests {
  private enum TestHold: CaseIterable { case none, variable, array, closure }
  private enum Ending: CaseIterable { case returns, checksTheFlow, dropsTheApp }

  @MainActor
  private struct Scenario {
    let seed: Int
    let hold: AppService.Hold
    let testHold: TestHold
    let ending: Ending

    init(seed: Int) {
      var random = SeededGenerator(seed: seed + 1_000_000)
      self.seed = seed
      hold = random.pick(AppService.Hold.allCases)
      testHold = random.pick(TestHold.allCases)
      ending = random.pick(Ending.allCases)
    }

    var isRequest: Bool { hold == .requestInTask || hold == .requestInList }

    /// Whether the flow outlives every request while its app lives, when the test does not hold it.
    func leaks() async throws -> Bool {
      let user = await launch {}
      weak let flow = try await visit(with: user)
      for _ in 0..<5 where flow != nil { try await Task.sleep(for: .milliseconds(10)) }
      return withExtendedLifetime(user) { flow != nil }
    }

    /// The test's body. It returns what its assertions would see.
    func run() async throws -> [Bool] {
      let isServiceFreed = Locked(false)
      var user: RandomUser? = await launch { isServiceFreed.withLock { $0 = true } }
      weak let root = user?.root
      var variable: RandomFlow? = try await visit(with: #require(user))
      weak let flow = variable
      let array = testHold == .array ? [variable] : []
      let closure = { [captured = testHold == .closure ? variable : nil] in captured != nil }
      if testHold != .variable { variable = nil }
      var seen: [Bool] = []
      if ending == .checksTheFlow, !isRequest { seen.append(flow == nil) }
      if ending == .dropsTheApp {
        user = nil
        seen += [root == nil, isServiceFreed.withLock { $0 }]
      }
      return withExtendedLifetime((user, variable, array, closure)) { seen }
    }

    private func launch(onServiceDeinit: @escaping @Sendable () -> Void) async -> RandomUser {
      let user = await RandomUser(random: SeededGenerator(seed: seed))
      user.root.service = AppService(onDeinit: onServiceDeinit)
      return user
    }

    private func visit(with user: RandomUser) async throws -> RandomFlow {
      try await user.wander()
      await user.open(BuggyFlow.self, bug: nil)
      let flow = try #require(user.frontFlow)
      (user.root.service as? AppService)?.hold(flow, by: hold)
      try await user.leave()
      return flow
    }
  }

  /// Each search reads the whole heap, so only a few apps live at once.
  @Test func weakReferencesGiveTheTruth() async throws {
    let all = seeds(upTo: 500)
    for start in stride(from: 0, to: all.count, by: 20) {
      let checks = all[start...].prefix(20).map { seed in Task { try await check(seed: seed) } }
      for check in checks { try await check.value }
    }
  }

  private func check(seed: Int) async throws {
    let scenario = Scenario(seed: seed)
    let leaks = try await scenario.leaks()
    let bare = try await scenario.run()
    var recorded: [Bool] = []
    let verdict = try await Verdict(record(grace: 0.3) { recorded = try await scenario.run() })

    #expect(recorded == bare, "\(scenario)")
    let found = verdict.leaks.map(\.subject)
    let mayBeUndecided = scenario.ending == .dropsTheApp && !verdict.isFullyJudged
    #expect(
      found == (leaks ? ["BuggyFlow"] : []) || found.isEmpty && mayBeUndecided, "\(scenario) \(verdict.summaries)")
    // A request that ends just after the test's end has freed a parent could as well have been cancelled by that parent.
    #expect(
      verdict.isFullyJudged || scenario.ending == .dropsTheApp || scenario.isRequest, "\(scenario) \(verdict.notes)")
  }
}
