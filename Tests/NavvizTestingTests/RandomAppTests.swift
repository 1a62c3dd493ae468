import NavvizAnalysis
import NavvizTesting
import PortableUIKit
import TestSupport
import Testing

@MainActor
struct RandomAppTests {
  private struct Open {
    weak var flow: RandomFlow?
    weak var screen: UIViewController?
    let showing: RandomFlow.Showing
  }

  @Test func aPlantedBugGetsExactlyItsVerdict() async throws {
    var kinds: Set<String> = []
    for seed in 0..<400 {
      var random = SeededGenerator(seed: seed)
      let bug = random.pick(RandomFlow.Bug.allCases + [nil])
      var field = ""
      let test = try await record {
        let (user, stack) = (NavigationDriver(window: UIWindow()), UINavigationController())
        let root = PlainFlow(host: stack, isWeak: false)
        stack.viewControllers = [RandomScreen()]
        user.window.rootViewController = stack
        await user.settle()
        var path = [Open(flow: root, screen: stack.topViewController, showing: .pushed)]

        @MainActor func open(_ type: RandomFlow.Type, bug: RandomFlow.Bug?) async {
          guard let front = path.last?.screen else { return }
          let showing = random.pick(
            RandomFlow.Showing.allCases.dropFirst(front.parent is UINavigationController ? 0 : 1).map(\.self))
          if let opened = path.last?.flow?.open(type, bug: bug, from: front, as: showing, random: &random) {
            path.append(Open(flow: opened.child, screen: opened.screen, showing: showing))
            if bug != nil { field = opened.field }
          }
          await user.settle()
        }
        @MainActor func leave() async throws {
          let last = path.removeLast()
          guard last.showing != .embedded else {
            last.screen?.removeFromParent()
            path.last?.flow?.closeChild()
            return await user.settle()
          }
          let isModal = last.showing != .pushed
          if random.chance(3) { try await isModal ? user.swipeDown(cancelled: true) : user.swipeBack(cancelled: true) }
          try await isModal ? user.swipeDown() : random.chance() ? user.tapBack() : user.swipeBack()
        }
        @MainActor func wander() async throws {
          for _ in 0..<random.below(5) {
            if path.count > 1, random.chance(3) {
              try await leave()
            } else {
              await open(random.chance() ? PlainFlow.self : GenericFlow<Int>.self, bug: nil)
            }
          }
        }
        try await wander()
        await open(BuggyFlow.self, bug: bug)
        try await leave()
        // Another child could take the leaked one's place in a property, and so free it.
        if bug != .neverRemoved || ["array", "dictionary"].contains(field) { try await wander() }
        withExtendedLifetime(root) {}
      }
      let verdict = try Verdict(test)
      let leaks = verdict.leaks
      #expect(verdict.coverage.inUse == verdict.coverage.tracked, "seed \(seed)")
      let expected: (kind: Leak.Kind, field: String?)? =
        switch bug {
        case nil: nil
        case .neverRemoved: (.orphaned, field)
        case .closureCycle: (.retained, "screen")
        case .heldByAStatic: (.retained, nil)
        case .neverHeld: (.releasedEarly, "delegate")
        }
      #expect(
        leaks.map { "\($0.kind) \($0.subject) \($0.path.first?.field ?? "")" }
          == [expected].compactMap { $0.map { "\($0.kind) BuggyFlow \($0.field ?? "")" } }, "seed \(seed)")
      kinds.insert("\(bug.map { "\($0)" } ?? "") \(bug == .neverRemoved ? field : "")")
    }
    #expect(kinds.count == 4 + RandomFlow.Holding.allCases.count, "every bug and every holder came up")
  }
}
