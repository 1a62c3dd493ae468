import NavvizAnalysis
import NavvizJudge
import NavvizRouting
import NavvizTesting
import PortableUIKit
import TestSupport
import Testing

private final class Page: UIViewController, BackActionHandler {
  var owner: AnyObject?
  var onBack: (() -> Void)?
  var onSwipe: (() -> Void)?

  func backButtonTapped() { onBack?() }
  func backSwipeFinished() { onSwipe?() }
}

private final class PushedFlow: Coordinator {
  let page = Page()
  override func toPresentable() -> UIViewController { page }
}

private final class ContainedFlow: RootedCoordinator {
  let rootViewController: UIViewController = Page()
}

private final class ReportedFlow {}

/// One pattern in a tab, with two flows pushed on its first screen.
@MainActor
private final class Rig {
  enum Pattern: CaseIterable { case router, container, screenOwned, backReporting, controller }

  struct Opened {
    weak var flow: AnyObject?
    weak var page: UIViewController?
  }

  let user = NavigationDriver(window: UIWindow())
  let windowRouter: WindowRouter
  let pattern: Pattern
  var calls: [String] = []
  var opened: [Opened] = []
  private var root: AnyObject?
  private var reported: [ReportedFlow] = []
  private(set) weak var stack: UINavigationController?

  init(_ pattern: Pattern, isInSheet: Bool) async {
    self.pattern = pattern
    windowRouter = WindowRouter(window: user.window)
    let (tabs, first) = (UITabBarController(), Page())
    switch pattern {
    case .router:
      let coordinator = Coordinator(router: Router())
      coordinator.router.setRootModule(first)
      (root, tabs.viewControllers) = (coordinator, [coordinator.toPresentable()])
    case .container: tabs.viewControllers = [NavigationContainer(rootViewController: first)]
    case .backReporting: tabs.viewControllers = [BackReportingNavigationController(rootViewController: first)]
    case .screenOwned, .controller: tabs.viewControllers = [UINavigationController(rootViewController: first)]
    }
    stack = first.navigationController
    if isInSheet {
      let presenter = Router(navigationController: UINavigationController(rootViewController: Page()))
      first.owner = presenter
      windowRouter.setRootModule(presenter)
      presenter.present(tabs)
    } else {
      windowRouter.setRootModule(tabs)
    }
    for name in ["lower", "upper"] {
      await user.settle()
      if let stack { open(name, on: stack) }
    }
    await user.settle()
  }

  var router: (any RouterType)? { (root as? Coordinator)?.router }

  /// Lets go of the root flow, as its parent would once it has left.
  func dropRoot() { root = nil }

  private func open(_ name: String, on stack: UINavigationController) {
    let page = Page()
    switch pattern {
    case .router:
      guard let parent = opened.last?.flow as? Coordinator ?? root as? Coordinator else { return }
      let flow = PushedFlow(router: parent.router)
      parent.pushChild(flow) { [weak self] in self?.calls.append(name) }
      opened.append(Opened(flow: flow, page: flow.page))
    case .container:
      let flow = ContainedFlow()
      (stack.parent as? NavigationContainer)?.push(coordinator: flow)
      opened.append(Opened(flow: flow, page: flow.rootViewController))
    case .screenOwned:
      let flow = ScreenOwnedCoordinator(navigationController: stack)
      page.owner = flow
      flow.push(page)
      opened.append(Opened(flow: flow, page: page))
    case .backReporting:
      let flow = ReportedFlow()
      reported.append(flow)
      page.onBack = { [weak self] in
        self?.finishReported("\(name) tapped")
        self?.stack?.popViewController(animated: true)
      }
      page.onSwipe = { [weak self] in self?.finishReported("\(name) swiped") }
      (stack as? BackReportingNavigationController)?.push(page, for: flow)
      opened.append(Opened(flow: flow, page: page))
    case .controller:
      let flow = CoordinatorViewController(stack: stack)
      flow.start(with: page)
      opened.append(Opened(flow: flow, page: page))
    }
  }

  private func finishReported(_ call: String) {
    calls.append(call)
    reported.removeLast()
  }
}

private enum Exit: CaseIterable {
  case backButton, swipe, cancelledSwipe, cancelledSwipeWithoutDidShow, unanimatedPop, longPress, tabRetap, setStack,
    setRoot
  case swipeDown, cancelledSwipeDown, rootSwap

  /// How many of the two flows it ends.
  var ended: Int {
    switch self {
    case .cancelledSwipe, .cancelledSwipeWithoutDidShow, .cancelledSwipeDown: 0
    case .backButton, .swipe, .unanimatedPop: 1
    default: 2
    }
  }

  func isClaimed(by pattern: Rig.Pattern) -> Bool {
    switch pattern {
    case .router: true
    case .container: self != .setRoot && self != .tabRetap
    case .screenOwned, .controller: self != .setRoot
    case .backReporting: [.backButton, .swipe, .cancelledSwipe, .cancelledSwipeWithoutDidShow].contains(self)
    }
  }

  @MainActor func take(in rig: Rig) async throws {
    let user = rig.user
    user.window.headlessBehavior.sendsDidShowAfterCancelledSwipe = self != .cancelledSwipeWithoutDidShow
    switch self {
    case .backButton: try await rig.pattern == .backReporting ? user.tapBarItem("Back") : user.tapBack()
    case .swipe: try await user.swipeBack()
    case .cancelledSwipe, .cancelledSwipeWithoutDidShow: try await user.swipeBack(cancelled: true)
    case .unanimatedPop: rig.stack?.popViewController(animated: false)
    case .longPress: try await user.longPressBack(to: #require(rig.stack?.viewControllers.first))
    case .tabRetap: try await user.tapTab(0)
    case .setStack: rig.stack?.setViewControllers([Page()], animated: true)
    case .setRoot: rig.router?.setRootModule(Page())
    case .swipeDown, .cancelledSwipeDown: try await user.swipeDown(cancelled: self == .cancelledSwipeDown)
    case .rootSwap: rig.windowRouter.setRootModule(Page())
    }
    if self == .swipeDown || self == .rootSwap { rig.dropRoot() }
    await user.settle()
  }
}

@MainActor
struct PatternExitTests {
  @Test(
    arguments: Rig.Pattern.allCases.flatMap { pattern in
      Exit.allCases.filter { $0.isClaimed(by: pattern) }.map { (pattern, $0) }
    })
  fileprivate func eachPatternHearsEachExitThatItClaims(pattern: Rig.Pattern, exit: Exit) async throws {
    let test = try await record {
      let rig = await Rig(pattern, isInSheet: exit == .swipeDown || exit == .cancelledSwipeDown)
      try await exit.take(in: rig)
      let expectedAlive = [exit.ended < 2, exit.ended < 1]
      #expect(rig.opened.map { $0.flow != nil } == expectedAlive)
      #expect(rig.opened.map { $0.page != nil } == expectedAlive)
      let expectedCalls: [String] =
        switch pattern {
        case .router: Array(["upper", "lower"].prefix(exit.ended))
        case .backReporting: exit.ended == 0 ? [] : [exit == .swipe ? "upper swiped" : "upper tapped"]
        default: []
        }
      #expect(rig.calls == expectedCalls)
    }
    let verdict = try Verdict(test)
    #expect(verdict.summaries == [])
    #expect(verdict.coverage.inUse >= 2)
    #expect(verdict.coverage.finished >= exit.ended)
  }

  @Test func theContainerKeepsTheSwipeWorkingButNotOnTheRoot() async throws {
    let rig = await Rig(.container, isInSheet: false)
    rig.stack?.topViewController?.navigationItem.leftBarButtonItem = UIBarButtonItem(title: "Menu")
    for _ in 1...2 { try await rig.user.swipeBack() }
    await #expect(throws: GestureError.self) { try await rig.user.swipeBack() }
  }

  @Test(arguments: [NavigationDriver.SwipeOrigin.edge, .content])
  func backReportingAllowsNoSwipeOnTheRootOrAfterAFade(origin: NavigationDriver.SwipeOrigin) async throws {
    let (stack, user, flow) = (
      BackReportingNavigationController(), NavigationDriver(window: UIWindow()), ReportedFlow()
    )
    stack.backButtonTitle = "Return"
    stack.push(Page(), for: flow)
    user.window.rootViewController = stack
    await #expect(throws: GestureError.self) { try await user.swipeBack(from: origin) }
    stack.push(UIViewController(), for: flow, transition: FadeTransition())
    #expect(stack.interactivePopGestureRecognizer.map(stack.gestureRecognizerShouldBegin) == false)
    await #expect(throws: GestureError.self) { try await user.swipeBack(from: origin) }
    try await user.tapBarItem("Return")
    #expect(stack.viewControllers.count == 1)
  }

  @Test func backReportingKeepsItsHandlerThroughACancelledSwipe() async throws {
    let rig = await Rig(.backReporting, isInSheet: false)
    try await rig.user.swipeBack(cancelled: true)
    for _ in 1...2 { try await rig.user.tapBarItem("Back") }
    #expect(rig.calls == ["upper tapped", "lower tapped"])
  }
}
