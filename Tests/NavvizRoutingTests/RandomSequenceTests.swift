import NavvizAnalysis
import NavvizRouting
import NavvizTesting
import PortableUIKit
import TestSupport
import Testing

private final class Page: UIViewController {}

private final class Flow: Coordinator {
  let page = Page()
  override func toPresentable() -> UIViewController {
    router.rootViewController === page ? router.toPresentable() : page
  }
}

/// Plays random router calls and gestures, some of them in the middle of a transition.
@MainActor
private final class Player {
  private struct Opened {
    weak var flow: Flow?
    weak var page: Page?
  }

  private let user = NavigationDriver(window: UIWindow())
  private let tabs = UITabBarController()
  private let windowRouter: WindowRouter
  private let app = Coordinator(router: Router())
  private var random: SeededGenerator
  private var opened: [Opened] = []
  private(set) var completions: [Int] = []
  /// The shape of the real hierarchy at each settled check.
  private(set) var shapes: [String] = []
  private(set) var problems: [String] = []
  private(set) var gestureCount = 0

  init(seed: Int) {
    random = SeededGenerator(seed: seed)
    windowRouter = WindowRouter(window: user.window)
    user.window.headlessBehavior.sendsDidShowAfterCancelledSwipe = random.chance()
    user.window.headlessBehavior.repeatsFirstDidShow = random.chance()
    user.window.headlessBehavior.sendsDidShowWhenTopStays = random.chance()
    user.window.headlessBehavior.dropsStackChangesDuringModalTransitions = random.chance()
    user.window.headlessBehavior.omitsPoppedScreensOutsideWindow = random.chance()
    for _ in 0..<2 {
      let tab = Coordinator(router: Router())
      app.addChild(tab)
      tab.router.setRootModule(Page())
    }
    tabs.viewControllers = app.childCoordinators.map { $0.toPresentable() }
    windowRouter.setRootModule(tabs)
  }

  func play() async {
    for _ in 0..<6 {
      await move()
      if random.chance() { await settle() }
    }
    await settle()
    windowRouter.setRootModule(Page())
    app.childCoordinators = []
    await settle()
  }

  private func settle() async {
    await user.settle()
    problems += check()
  }

  /// A gesture settles before and after, and both states are checked. It must succeed just when it is possible.
  private func gesture(isPossible: () -> Bool, _ make: () async throws -> Void) async {
    await settle()
    let shouldSucceed = isPossible()
    let didSucceed = (try? await make()) != nil
    if didSucceed != shouldSucceed { problems.append("a gesture \(didSucceed ? "was made" : "was refused") wrongly") }
    if didSucceed { gestureCount += 1 }
    await settle()
  }

  private func canGoBack() -> Bool { front.router.navigationController.viewControllers.count > 1 }
  private func hasModal() -> Bool { tabs.presentedViewController != nil }

  /// The coordinator that owns the front stack's root, which outlives whatever is pushed on it.
  private var front: Coordinator {
    let top = Array(sequence(first: tabs as UIViewController, next: \.presentedViewController)).last {
      !$0.isBeingDismissed
    }
    return opened.compactMap(\.flow).first { $0.toPresentable() === top } ?? app.childCoordinators[tabs.selectedIndex]
  }

  private func move() async {
    let animated = random.chance()
    switch random.below(16) {
    case 0...4: open(Flow(router: front.router)) { $0.pushChild($1, animated: animated, completion: $2) }
    case 5, 6:
      if random.chance() { await settle() }
      let flow = Flow(router: Router())
      flow.router.setRootModule(flow.page)
      open(flow) { $0.presentChild($1, animated: animated, onDismiss: $2) }
    case 7: front.router.popModule(animated: animated)
    case 8: front.router.popToRootModule(animated: animated)
    case 9: random.pick([front, app.childCoordinators[0]]).router.dismissModule(animated: animated)
    case 10: random.pick(app.childCoordinators).router.setRootModule(Page())
    case 11: await gesture(isPossible: canGoBack) { try await user.tapBack() }
    case 12: await gesture(isPossible: canGoBack) { try await user.swipeBack(cancelled: random.chance()) }
    case 13: await gesture(isPossible: hasModal) { try await user.swipeDown(cancelled: random.chance()) }
    case 14: await gesture(isPossible: { !hasModal() }, { try await user.tapTab(random.below(2)) })
    default:
      await gesture(isPossible: canGoBack) {
        let screens = front.router.navigationController.viewControllers
        try await user.longPressBack(to: screens[random.below(max(1, screens.count - 1))])
      }
    }
  }

  private func open(_ flow: Flow, by show: (Coordinator, Flow, @escaping () -> Void) -> Void) {
    let index = completions.count
    completions.append(0)
    let parent = front
    opened.append(Opened(flow: flow, page: flow.page))
    show(parent, flow) { [weak self] in self?.completions[index] += 1 }
  }

  private func check() -> [String] {
    var staged: [UIViewController] = []
    func shape(_ controller: UIViewController) -> String {
      staged.append(controller)
      let modal = controller.parent == nil ? controller.presentedViewController : nil
      return "(" + controller.children.map(shape).joined() + (modal.map { "^" + shape($0) } ?? "") + ")"
    }
    let now = user.window.rootViewController.map(shape) ?? ""
    if shapes.last != now { shapes.append(now) }
    return opened.enumerated().compactMap { index, entry in
      let isShown = entry.page.map(staged.contains) == true
      let isRight = (entry.flow != nil) == isShown && completions[index] == (isShown ? 0 : 1)
      return isRight
        ? nil : "flow \(index): shown \(isShown), alive \(entry.flow != nil), completed \(completions[index])"
    }
  }
}

@MainActor @Suite(.serialized)
struct RandomSequenceTests {
  @Test(arguments: seeds(upTo: 2_000)) func completionsLifetimesAndTheTraceFollowTheRealHierarchy(seed: Int)
    async throws
  {
    func shape(_ controller: StepSnapshot.Controller) -> String {
      "(" + controller.children.map(shape).joined() + controller.presented.map { "^" + shape($0) }.joined() + ")"
    }
    var truth: [String] = []
    let test = try await record {
      let player = Player(seed: seed)
      await player.play()
      truth = player.shapes
      try #require(player.problems == [])
    }
    var replayed: [String] = []
    for moment in try TestPresentation(test, leaks: []).snapshots
    where moment.step.isSettled && moment.step.phase == .body {
      let now = moment.roots.first { $0.role == .window }?.children.first.map(shape) ?? ""
      if replayed.last != now { replayed.append(now) }
    }
    #expect(replayed == truth)
    #expect(try Verdict(test).summaries == [])
  }

  @Test func theSequencesOpenFlowsAndMakeGestures() async {
    let players = (0..<100).map(Player.init)
    for player in players { await player.play() }
    #expect(players.map(\.completions.count).reduce(0, +) > 200)
    #expect(players.map(\.gestureCount).reduce(0, +) > 40)
  }
}
