import NavvizAnalysis
import TestSupport
import Testing

@MainActor
struct RandomAppTests {
  @Test(arguments: seeds(upTo: 400)) func aPlantedBugGetsExactlyItsVerdict(seed: Int) async throws {
    let bugs = FlowPlan.Bug.allCases + [nil]
    var planted: FlowPlan?
    var shownFlowCount = 0
    let test = try await record {
      let user = await RandomUser(random: SeededGenerator(seed: seed))
      try await user.wander()
      let plan = await user.open(BuggyFlow.self, bug: bugs[seed % bugs.count])
      try await user.leave()
      // Another child could take the leaked one's place in a property, and so free it.
      if plan.bug != .neverRemoved || [.array, .dictionary, .services].contains(plan.holding) {
        try await user.wander()
      }
      planted = plan
      shownFlowCount = user.shownFlowCount
    }
    let plan = try #require(planted)
    let verdict = try Verdict(test)
    let found = verdict.leaks.map { "\($0.kind) \($0.subject) \($0.path.first.map { $0.field ?? $0.type } ?? "")" }
    #expect(found == Self.expectedLeaks(of: plan), "\(plan)")
    // A flow that nobody holds may be gone before a push that was put off shows its screen.
    #expect(verdict.coverage.inUse >= shownFlowCount - (plan.bug == .neverHeld ? 1 : 0), "\(plan)")
    #expect(verdict.isFullyJudged)
  }

  private static func expectedLeaks(of plan: FlowPlan) -> [String] {
    switch plan.bug {
    case nil: []
    case .neverRemoved: ["orphaned BuggyFlow \(plan.holding)"]
    case .closureCycle: ["retained BuggyFlow screen"]
    case .heldByAStatic: ["retained BuggyFlow static RandomFlow.everyone"]
    case .neverHeld where [.delegate, .onTap, .model].contains(plan.link): ["releasedEarly BuggyFlow \(plan.link)"]
    case .neverHeld: plan.isServicesDelegate ? ["releasedEarly BuggyFlow services"] : []
    }
  }
}
