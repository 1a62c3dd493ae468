import NavvizAnalysis
import NavvizHooks
import NavvizTesting
import NavvizTrace
import TestSupport
import Testing

@available(iOS 17, macOS 14, *)
private final class BuggyRouter: PathRouter {}

/// Plays random writes and exits on routers that are inside one another.
@available(iOS 17, macOS 14, *)
@MainActor
private struct RandomRouterUser {
  enum Bug: CaseIterable { case neverRemoved, closureCycle, holdsItsParent }

  let root = PathRouter()
  let user: NavigationDriver
  var random: SeededGenerator
  /// The true screens at each mark.
  private(set) var truths: [[String]] = []

  init(seed: Int) {
    random = SeededGenerator(seed: seed)
    user = NavigationDriver(root: root)
  }

  /// The routers that are shown, outermost first.
  private func routers(in router: PathRouter) -> [PathRouter] {
    [router] + routes(of: router).compactMap { $0.child as? PathRouter }.flatMap(routers)
  }

  private func routes(of router: PathRouter) -> [Route] { router.path + (router.sheet.map { [$0] } ?? []) }

  private func screens(of router: PathRouter) -> [String] {
    routes(of: router).flatMap { route in
      guard let child = route.child else { return ["Route.item"] }
      return ["Route.child"] + ((child as? PathRouter).map(screens) ?? [])
    }
  }

  private mutating func newRoute() -> Route {
    switch random.below(3) {
    case 0: .item(random.below(3))
    case 1: .child(ChildModel())
    default: .child(PathRouter())
    }
  }

  private mutating func write() {
    let router = random.pick(routers(in: root))
    switch random.below(9) {
    case 0, 1, 2: router.path.append(newRoute())
    case 3: router.sheet = newRoute()
    case 4: router.sheet = nil
    case 5: router.path.removeLast(random.below(router.path.count + 1))
    case 6: router.path = router.path.prefix(random.below(3)) + [newRoute()]
    case 7: router.path.insert(newRoute(), at: random.below(router.path.count + 1))
    default: router.path.shuffle(using: &random)
    }
  }

  mutating func wander() async {
    for _ in 0..<8 {
      for _ in 0...random.below(3) { write() }
      switch random.below(6) {
      case 0: try? await user.tapBack()
      case 1: try? await user.swipeDown()
      case 2: try? await user.longPressBack(by: 2)
      default: await user.settle()
      }
      truths.append(screens(of: root))
      Navviz.mark("settled")
    }
  }

  /// Shows a flow in some router and has it leave. The root is what keeps an orphan, so that no later write frees it.
  mutating func visit(_ bug: Bug?) async {
    let router = random.pick(routers(in: root))
    do {
      let flow = BuggyRouter()
      router.path.append(.child(flow))
      flow.path.append(.child(ChildModel()))
      if bug == .neverRemoved { root.children.append(flow) }
      if bug == .closureCycle { flow.onDone = { flow.refresh() } }
      if bug == .holdsItsParent { flow.path[0].child?.parent = flow }
    }
    await user.settle()
    router.path.removeLast()
    await user.settle()
  }
}

@MainActor @Suite(.serialized)
struct RandomRouterTests {
  @available(iOS 17, macOS 14, *)
  @Test(arguments: seeds(upTo: 200)) func theTraceIsTrueAndAPlantedBugGetsExactlyItsVerdict(seed: Int) async throws {
    let bug = (RandomRouterUser.Bug.allCases + [nil])[seed % 4]
    var truths: [[String]] = []
    let test = try await record {
      var user = RandomRouterUser(seed: seed)
      await user.wander()
      await user.visit(bug)
      await user.wander()
      truths = user.truths
    }
    func screens(in controller: StepSnapshot.Controller) -> [String] {
      let own = controller.id.typeName.hasPrefix("Route.") ? [controller.id.typeName] : []
      return own + (controller.children + controller.presented).flatMap(screens)
    }
    let marks = try TestPresentation(test, leaks: []).snapshots.filter { $0.step.action == .mark }
    #expect(marks.map { $0.roots.flatMap(screens) } == truths)
    func ownersOfItems(in controller: StepSnapshot.Controller) -> [String?] {
      (controller.id.typeName == "Route.item" ? [controller.owner?.typeName] : [])
        + (controller.children + controller.presented).flatMap(ownersOfItems)
    }
    #expect(marks.flatMap { $0.roots.flatMap(ownersOfItems) }.allSatisfy { $0 == "PathRouter" })

    let verdict = try Verdict(test)
    let expected =
      switch bug {
      case nil: [String]()
      case .neverRemoved: ["orphaned BuggyRouter PathRouter.children"]
      case .closureCycle: ["retained BuggyRouter closure"]
      case .holdsItsParent: ["retained BuggyRouter ChildModel.parent"]
      }
    #expect(verdict.leaks.map { "\($0.kind) \($0.subject) \($0.suspect?.description ?? "")" } == expected)
    #expect(verdict.isFullyJudged)
  }
}
