import Foundation
import NavvizHooks
import NavvizTesting
import PortableUIKit
import Testing

/// Each case runs twice: with its bug, and mended. The tests that record these hold the verdicts.
@MainActor @Suite(.navviz)
struct Leaks {
  @Test(arguments: [false, true]) func childStaysInArray(mended: Bool) async throws {
    let app = await App()
    app.parent.push(removesChild: mended)
    try await app.user.tapBack()
    #expect(app.stack.viewControllers.count == 1)
  }

  @Test(arguments: [false, true]) func childStaysThreeTimes(mended: Bool) async throws {
    let app = await App()
    for _ in 1...3 {
      app.parent.push(removesChild: mended)
      try await app.user.tapBack()
    }
    #expect(app.parent.childCoordinators.count == (mended ? 0 : 3))
  }

  @Test(arguments: [false, true]) func childStaysInProperty(mended: Bool) async throws {
    let app = await App()
    app.parent.child = Child(router: app.parent.router)
    app.parent.router.push(DetailScreen()) { [weak parent = app.parent] in if mended { parent?.child = nil } }
    try await app.user.tapBack()
    #expect((app.parent.child == nil) == mended)
  }

  @Test(arguments: [false, true]) func routerKeepsScreenAsKey(mended: Bool) async throws {
    let app = await App()
    let router = KeyedRouter(stack: app.stack, listens: mended)
    app.parent.kept = router
    router.push(DetailScreen()) {}
    try await app.user.tapBack()
    #expect(router.completions.count == (mended ? 0 : 1))
  }

  @Test(arguments: [false, true]) func screenTakesTheDelegate(mended: Bool) async throws {
    let app = await App()
    app.parent.addChild(Child(router: app.parent.router))
    app.parent.router.push(GreedyScreen(takesDelegate: !mended)) { [weak parent = app.parent] in
      parent?.removeChild(parent?.childCoordinators.last)
    }
    try await app.user.tapBack()
    #expect(app.parent.childCoordinators.isEmpty == mended)
  }

  @Test(arguments: [false, true]) func longPressSkipsAFlow(mended: Bool) async throws {
    let app = await App()
    let router = FromOnlyRouter(stack: app.stack, readsWholeStack: mended)
    app.parent.kept = router
    for type in [Middle.self, Top.self] as [any Startable.Type] {
      let (child, screen) = (type.init(router: app.parent.router), DetailScreen())
      app.parent.addChild(child)
      router.push(screen) { [weak parent = app.parent, weak child] in parent?.removeChild(child) }
      await app.user.settle()
    }
    try await app.user.longPressBack(to: app.stack.viewControllers[0])
    #expect(app.parent.childCoordinators.count == (mended ? 0 : 1))
  }

  @Test(arguments: [false, true]) func sheetIsSwipedDown(mended: Bool) async throws {
    let app = await App()
    do {
      let child = Child(router: Router())
      app.parent.addChild(child)
      child.router.setRootModule(DetailScreen())
      app.parent.router.present(child.router.navigationController) { [weak parent = app.parent, weak child] in
        if mended { parent?.removeChild(child) }
      }
    }
    try await app.user.swipeDown()
    #expect(app.stack.presentedViewController == nil)
  }

  @Test(arguments: [false, true]) func logoutKeepsTheTabs(mended: Bool) async {
    let user = NavigationDriver(window: UIWindow())
    let app = Parent(router: Router())
    do {
      let tabs = Tabs(router: Router())
      app.addChild(tabs)
      user.window.rootViewController = tabs.start()
    }
    await user.settle()
    app.router.setRootModule(HomeScreen())
    user.window.rootViewController = app.router.navigationController
    if mended { app.removeChild(app.childCoordinators.first) }
    await user.settle()
    #expect(app.childCoordinators.isEmpty == mended)
  }

  @Test(arguments: [false, true]) func panelSwitchAddsACoordinator(mended: Bool) async {
    let app = await App()
    let panel = app.parent.push(removesChild: true) { child, screen in screen.weakDelegate = child }
    await app.user.settle()
    for _ in 1...4 {
      if mended { app.parent.removeChild(app.parent.childCoordinators.last) }
      let child = Child(router: app.parent.router)
      app.parent.addChild(child)
      panel.weakDelegate = child
      await app.user.settle()
    }
    #expect(app.parent.childCoordinators.count == (mended ? 1 : 5))
  }

  @Test(arguments: [false, true]) func closureMakesACycle(mended: Bool) async throws {
    let app = await App()
    app.parent.push(removesChild: true) { child, screen in
      child.screen = screen
      screen.onDone = mended ? { [weak child] in child?.finish() } : { child.finish() }
    }
    try await app.user.tapBack()
    #expect(app.parent.childCoordinators.isEmpty)
  }

  @Test(arguments: [false, true]) func ownedCoordinatorHoldsItsStack(mended: Bool) async throws {
    let app = await App()
    do {
      let (stack, screen) = (UINavigationController(), DetailScreen())
      screen.strongDelegate = ScreenOwned(stack: stack, isStrong: !mended)
      stack.pushViewController(screen, animated: false)
      app.stack.present(stack, animated: true)
    }
    try await app.user.swipeDown()
    #expect(app.stack.presentedViewController == nil)
  }

  @Test(arguments: [false, true]) func timerHoldsIt(mended: Bool) async throws {
    try await holdFromOutside { child in
      let tick = callback(to: child, isWeak: mended)
      RunLoop.main.add(
        Timer(timeInterval: 3_600, repeats: true) { _ in MainActor.assumeIsolated(tick) }, forMode: .default)
    }
  }

  @Test(arguments: [false, true]) func observerHoldsIt(mended: Bool) async throws {
    try await holdFromOutside { child in
      let react = callback(to: child, isWeak: mended)
      _ = NotificationCenter.default.addObserver(forName: Notification.Name("never"), object: nil, queue: nil) { _ in
        MainActor.assumeIsolated(react)
      }
    }
  }

  @Test(arguments: [false, true]) func staticArrayHoldsIt(mended: Bool) async throws {
    try await holdFromOutside { child in if !mended { Self.everyone.append(child) } }
  }

  @Test(arguments: [false, true]) func nobodyHoldsTheDelegate(mended: Bool) async {
    await startUnheld(isHeld: mended) { child, screen in screen.weakDelegate = child }
  }

  @Test(arguments: [false, true]) func nobodyHoldsTheWeakSelf(mended: Bool) async {
    await startUnheld(isHeld: mended) { child, screen in screen.onDone = { [weak child] in child?.finish() } }
  }

  @Test(arguments: [false, true]) func delegateIsSetAfterThePush(mended: Bool) async {
    let app = await App()
    do {
      let (child, screen) = (Child(router: app.parent.router), DetailScreen())
      if mended { app.parent.addChild(child) }
      app.parent.router.push(screen)
      screen.weakDelegate = child
    }
    await app.user.settle()
    #expect(((app.stack.topViewController as? Screen)?.weakDelegate != nil) == mended)
  }

  @Test(arguments: [false, true]) func cleanUpInWillShow(mended: Bool) async throws {
    let app = await App()
    let screen = app.parent.push(removesChild: false) { child, screen in screen.weakDelegate = child }
    await app.user.settle()
    let router = EagerRouter(stack: app.stack, waitsForDidShow: mended) { [weak parent = app.parent] in
      parent?.removeChild(parent?.childCoordinators.last)
    }
    app.parent.kept = router
    try await app.user.swipeBack(cancelled: true)
    #expect((screen.weakDelegate != nil) == mended)
  }

  @Test(arguments: [false, true]) func childHoldsItsParent(mended: Bool) async throws {
    try await goBack(removesChild: mended) { app, child, _ in child.held = app.parent }
  }

  @Test(arguments: [false, true]) func childHoldsItsPresenter(mended: Bool) async throws {
    try await goBack(removesChild: mended) { app, child, _ in child.held = app.stack.topViewController }
  }

  @Test(arguments: [false, true]) func parentIsTheScreensDelegate(mended: Bool) async throws {
    try await goBack(removesChild: mended) { app, child, screen in
      child.screen = screen
      screen.strongDelegate = app.parent
    }
  }

  @Test(arguments: [false, true]) func rootIsSwappedUnderAModal(mended: Bool) async {
    let app = await App()
    app.user.window.rootViewController = UINavigationController(rootViewController: DetailScreen())
    await app.user.settle()
    app.user.window.rootViewController?.present(Screen(), animated: true)
    await app.user.settle()
    if mended { app.user.window.rootViewController?.dismiss(animated: false) }
    app.user.window.rootViewController = app.stack
    await app.user.settle()
    #expect(app.stack.presentedViewController == nil)
  }

  @Test(arguments: [false, true]) func childrenAreKeptAnotherWay(mended: Bool) async throws {
    let app = await App()
    let registry = Registry()
    app.parent.kept = registry
    registry.flows["detail"] = .running(Child(router: app.parent.router))
    app.parent.router.push(DetailScreen()) { [weak registry] in if mended { registry?.flows["detail"] = .ended } }
    try await app.user.swipeBack()
    #expect(app.stack.viewControllers.count == 1)
  }

  @Test(arguments: [false, true]) func flowStartsFromADispatchQueue(mended: Bool) async throws {
    let app = await App()
    DispatchQueue.main.async { app.parent.push(removesChild: mended) }
    try await app.user.tapBack()
    #expect(app.parent.childCoordinators.isEmpty == mended)
  }

  private static var everyone: [AnyObject] = []

  private func callback(to child: Child, isWeak: Bool) -> @MainActor @Sendable () -> Void {
    if isWeak { return { [weak child] in child?.finish() } }
    return { child.finish() }
  }

  private func holdFromOutside(_ hold: (Child) -> Void) async throws {
    try await goBack(removesChild: true) { _, child, _ in hold(child) }
  }

  private func goBack(removesChild: Bool, setUp: (App, Child, DetailScreen) -> Void) async throws {
    let app = await App()
    app.parent.push(removesChild: removesChild) { setUp(app, $0, $1) }
    try await app.user.tapBack()
    #expect(app.parent.childCoordinators.isEmpty == removesChild)
  }

  private func startUnheld(isHeld: Bool, link: (Child, DetailScreen) -> Void) async {
    let app = await App()
    do {
      let (child, screen) = (Child(router: app.parent.router), DetailScreen())
      if isHeld { app.parent.addChild(child) }
      link(child, screen)
      app.parent.router.push(screen)
    }
    await app.user.settle()
    #expect(app.stack.viewControllers.count == 2)
  }
}
