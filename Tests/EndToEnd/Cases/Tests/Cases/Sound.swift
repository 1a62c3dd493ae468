import Foundation
import NavvizHooks
import NavvizTesting
import PortableUIKit
import Testing

/// Code that a careless detector would take for a leak.
@MainActor @Suite(.navviz)
struct Sound {
  @Test func coordinatorIsMeantToGoAfterStarting() async throws {
    let app = await App()
    Child(router: app.parent.router).router.push(DetailScreen())
    try await app.user.tapBack()
    #expect(app.stack.viewControllers.count == 1)
  }

  @Test func severalOfOneTypeAreOpen() async {
    let app = await App()
    var parent: Coordinator = app.parent
    for _ in 1...4 {
      let child = Child(router: parent.router)
      parent.addChild(child)
      child.router.push(DetailScreen())
      parent = child
      await app.user.settle()
    }
    for _ in 1...4 {
      app.parent.push(removesChild: true)
      await app.user.settle()
    }
    #expect(app.stack.viewControllers.count == 9)
  }

  @Test func hiddenTabsAndCoveredScreens() async throws {
    let user = NavigationDriver(window: UIWindow())
    let tabs = Tabs(router: Router())
    user.window.rootViewController = tabs.start(startsChildren: 2)
    try await user.tapTab(1)
    let modal = Screen()
    modal.modalPresentationStyle = .fullScreen
    tabs.controller.present(modal, animated: true)
    await user.settle()
    #expect(tabs.childCoordinators.count == 3)
  }

  @Test func tabsAreMadeOneByOneAndStartedLater() async throws {
    let app = await App()
    for _ in 1...4 {
      app.parent.addChild(Child(router: Router()))
      await app.user.settle()
    }
    for child in app.parent.childCoordinators { child.router.setRootModule(DetailScreen()) }
    let tabs = UITabBarController()
    tabs.viewControllers = app.parent.childCoordinators.map(\.router.navigationController)
    app.stack.present(tabs, animated: true)
    try await app.user.tapTab(3)
    #expect(tabs.selectedIndex == 3)
  }

  @Test func appCoordinatorHasOnlyChildren() async throws {
    let user = NavigationDriver(window: UIWindow())
    let app = Parent(router: Router())
    for _ in 1...2 {
      let tabs = Tabs(router: Router())
      app.addChild(tabs)
      user.window.rootViewController = tabs.start()
      if app.childCoordinators.count > 1 { app.removeChild(app.childCoordinators.first) }
      await user.settle()
    }
    #expect(app.childCoordinators.count == 1)
  }

  @Test func screenIsCachedByItsCoordinator() async throws {
    let app = await App()
    app.parent.kept = DetailScreen()
    for _ in 1...2 {
      app.parent.router.push(try #require(app.parent.kept as? UIViewController))
      try await app.user.tapBack()
    }
    #expect(app.stack.viewControllers.count == 1)
  }

  @Test func flowIsKeptAndShownAgain() async throws {
    let app = await App()
    let child = Child(router: app.parent.router)
    app.parent.child = child
    for _ in 1...2 {
      let screen = DetailScreen()
      screen.weakDelegate = child
      child.router.push(screen)
      try await app.user.tapBack()
    }
    #expect(app.parent.child === child)
  }

  @Test func flowIsDeclaredReusable() async throws {
    let app = await App()
    app.parent.push(removesChild: false) { child, screen in
      Navviz.track(coordinator: child, name: "Player", lifetime: .reusable)
      child.screen = screen
    }
    try await app.user.tapBack()
    #expect(app.parent.childCoordinators.count == 1)
  }

  @Test func requestInTheAppHoldsItForAWhile() async throws {
    let app = await App()
    let service = Screen()
    app.parent.kept = service
    app.parent.push(removesChild: true) { child, _ in service.onDone = { child.held = nil } }
    try await app.user.tapBack()
    service.onDone = nil
    #expect(app.parent.childCoordinators.isEmpty)
  }

  @Test func requestOutlivesTheTest() async throws {
    let app = await App()
    app.parent.push(removesChild: true) { child, _ in
      Task {
        try await Task.sleep(nanoseconds: 300_000_000)
        child.held = nil
      }
    }
    try await app.user.tapBack()
    #expect(app.parent.childCoordinators.isEmpty)
  }

  @Test(arguments: [false, true]) func swipesAreCancelled(sendsDidShow: Bool) async throws {
    let app = await App()
    app.user.window.headlessBehavior.sendsDidShowAfterCancelledSwipe = sendsDidShow
    app.parent.push(removesChild: true) { child, screen in screen.weakDelegate = child }
    try await app.user.swipeBack(cancelled: true)
    let child = Child(router: Router())
    app.parent.addChild(child)
    child.router.setRootModule(DetailScreen())
    app.parent.router.present(child.router.navigationController)
    try await app.user.swipeDown(cancelled: true)
    #expect(app.parent.childCoordinators.count == 2)
  }

  @Test func localVariableHoldsAFinishedChild() async throws {
    let app = await App()
    var kept: Child?
    app.parent.push(removesChild: true) { child, _ in kept = child }
    try await app.user.tapBack()
    #expect(kept != nil)
  }

  @Test func endsWithFlowsAndAModalOpen() async {
    let app = await App()
    app.parent.push(removesChild: true) { child, screen in screen.weakDelegate = child }
    await app.user.settle()
    let child = Child(router: Router())
    app.parent.addChild(child)
    child.router.setRootModule(DetailScreen())
    app.parent.router.present(child.router.navigationController)
    await app.user.settle()
    #expect(app.stack.presentedViewController != nil)
  }

  @Test(arguments: [false, true]) func flowHasNoScreenBetweenTwo(endsWithAlert: Bool) async throws {
    let app = await App()
    let child = Child(router: app.parent.router)
    app.parent.addChild(child)
    child.router.present(DetailScreen())
    await app.user.settle()
    let next = endsWithAlert ? UIAlertController(title: "Thanks", message: nil, preferredStyle: .alert) : Screen()
    child.router.dismissModule { [weak child] in child?.router.present(next) }
    await app.user.settle()
    #expect(app.stack.presentedViewController === next)
  }

  @Test func flowReplacesItsOwnScreen() async {
    let app = await App()
    app.parent.push(removesChild: false)
    await app.user.settle()
    app.stack.setViewControllers(app.stack.viewControllers.dropLast() + [Screen()], animated: true)
    await app.user.settle()
    #expect(app.parent.childCoordinators.count == 1)
  }

  @Test func olderOfTwoNewFlowsStarts() async throws {
    let app = await App()
    let (started, idle) = (Child(router: app.parent.router), Top(router: app.parent.router))
    for child in [started, idle] { app.parent.addChild(child) }
    let screen = DetailScreen()
    screen.weakDelegate = started
    started.router.push(screen) { [weak parent = app.parent, weak started] in parent?.removeChild(started) }
    try await app.user.tapBack()
    #expect(app.parent.childCoordinators.count == 1)
  }

  @Test func overlayWindowComesAndGoes() async {
    let app = await App()
    do {
      let (child, window, screen) = (Child(router: Router()), UIWindow(), DetailScreen())
      app.parent.addChild(child)
      (child.held, screen.weakDelegate) = (window, child)
      window.rootViewController = screen
    }
    await app.user.settle()
    app.parent.removeChild(app.parent.childCoordinators.last)
    await app.user.settle()
    #expect(app.parent.childCoordinators.isEmpty)
  }

  @Test func overlayWindowIsOnlyHidden() async {
    let (app, window) = (await App(), UIWindow())
    do {
      let (child, screen) = (Child(router: Router()), DetailScreen())
      app.parent.addChild(child)
      screen.weakDelegate = child
      window.rootViewController = screen
    }
    await app.user.settle()
    window.isHidden = true
    app.parent.childCoordinators = []
    await app.user.settle()
    #expect(window.rootViewController != nil)
  }

  @Test func eachTabGetsACoordinatorAtItsFirstSelection() async throws {
    let (app, tabs) = (await App(), UITabBarController())
    tabs.viewControllers = (0..<4).map { _ in DetailScreen() }
    app.user.window.rootViewController = tabs
    for index in 0..<4 {
      try await app.user.tapTab(index)
      app.parent.addChild(Child(router: Router()))
      (tabs.selectedViewController as? Screen)?.weakDelegate = app.parent.childCoordinators.last
    }
    await app.user.settle()
    #expect(app.parent.childCoordinators.count == 4)
  }

  @Test func flowIsRemovedSoonAfterItsExit() async {
    let app = await App()
    let child = Child(router: app.parent.router)
    app.parent.addChild(child)
    app.parent.router.push(DetailScreen()) { [weak parent = app.parent] in
      Task {
        try await Task.sleep(nanoseconds: 30_000_000)
        parent?.childCoordinators = []
      }
    }
    await app.user.settle()
    #expect(app.parent.childCoordinators == [child])
  }

  @Test func pushesWaitForEachOther() async throws {
    let app = await App()
    for _ in 1...3 { app.parent.push(removesChild: true) }
    try await app.user.tapBack()
    #expect(app.parent.childCoordinators.count == 2)
  }

  @Test func routerHasNoWindow() async {
    let parent = Parent(router: Router())
    parent.router.setRootModule(HomeScreen())
    parent.push(removesChild: true)
    parent.router.navigationController.popViewController(animated: true)
    for _ in 1...20 { await Task.yield() }
    #expect(parent.router.navigationController.viewControllers.count == 1)
  }

  @Test func otherThreadsChangeTheViewModel() async throws {
    let app = await App()
    let model = RestlessModel()
    app.parent.kept = model
    let threads = (0..<2).map { _ in Thread { while !Thread.current.isCancelled { model.churn() } } }
    for thread in threads { thread.start() }
    for _ in 1...60 {
      app.parent.push(removesChild: true) { _, screen in screen.strongDelegate = model }
      try await app.user.tapBack()
    }
    for thread in threads { thread.cancel() }
    #expect(app.parent.childCoordinators.isEmpty)
  }
}

/// No trait here, so each event's test is found from its objects.
@MainActor
struct Interleaving {
  @Test(arguments: 0..<50) func fiftyAtOnce(number: Int) async throws {
    let app = await App()
    for _ in 0...(number % 4) {
      Navviz.mark("case \(number)")
      DispatchQueue.main.async { app.parent.push(removesChild: true) }
      await Task.yield()
      try await app.user.tapBack()
    }
    #expect(app.parent.childCoordinators.isEmpty)
  }

  @Test(arguments: [Registry(), Registry()].map(Alike.init)) func argumentsLookAlike(_: Alike) async {
    let app = await App()
    #expect(app.stack.viewControllers.count == 1)
  }
}

struct Alike: @unchecked Sendable {
  let registry: Registry
}

final class RestlessModel: @unchecked Sendable {
  private enum Row {
    case text(String)
    case nested([Any], () -> Int)
  }

  private let lock = NSLock()
  private var rows: [Row] = []
  private var index: [Int: NSObject] = [:]
  private var latest: Any?

  func churn() {
    let (count, object) = (Int.random(in: 0..<20), NSObject())
    lock.withLock {
      rows = (0..<count).map { $0 % 2 == 0 ? .text("row \($0)") : .nested([object, [count]], { object.hash + count }) }
      index[count] = count % 3 == 0 ? nil : object
      if count == 0 { index = [:] }
      latest = count % 2 == 0 ? (object, rows, count) : [UInt8](repeating: 0xAB, count: count * 10_000)
    }
  }
}
