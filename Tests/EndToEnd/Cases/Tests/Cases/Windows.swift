import NavvizTesting
import PortableUIKit
import Testing

/// Cases whose verdict could depend on how windows are kept and shown, gestures are made or changes are observed.
@MainActor @Suite(.navviz)
struct Windows {
  /// Everything that a live window holds is excused, so a window that its scene keeps would hide this cycle.
  @Test(arguments: [false, true]) func cycleIsOnScreenAtTheEnd(mended: Bool) async {
    let app: App = await App()
    app.user.window.makeKeyAndVisible()
    app.parent.push(removesChild: true) { child, screen in
      child.screen = screen
      screen.onDone = mended ? { [weak child] in child?.finish() } : { child.finish() }
    }
    await app.user.settle()
    #expect(app.stack.viewControllers.count == 2)
  }

  @Test(arguments: [false, true]) func embeddedFlowIsRemoved(mended: Bool) async {
    let app: App = await App()
    let home: UIViewController = app.stack.viewControllers[0]
    embedFlow(of: app.parent, in: home)
    await app.user.settle()
    for panel in home.children {
      panel.willMove(toParent: nil)
      panel.view.removeFromSuperview()
      panel.removeFromParent()
    }
    if mended { app.parent.childCoordinators = [] }
    await app.user.settle()
    #expect(home.children.isEmpty)
  }

  /// No driver and no `makeKeyAndVisible()`: only `--back-out` shows this window, and only its exit reveals the bug.
  @Test(arguments: [false, true]) func windowIsNeverShown(mended: Bool) {
    let window = UIWindow()
    let parent = Parent(router: Router())
    parent.router.setRootModule(HomeScreen())
    window.rootViewController = parent.router.navigationController
    parent.push(removesChild: mended)
    #expect(parent.childCoordinators.count == 1)
  }

  /// A person cannot reach a window that the app has hidden, so `--back-out` must not leave its flow.
  @Test func windowIsHiddenAfterShowing() async {
    let app: App = await App()
    app.parent.push(removesChild: false)
    await app.user.settle()
    app.user.window.isHidden = true
    await NavigationDriver(window: app.user.window).settle()
    #expect(app.user.window.isHidden)
  }

  @Test func overlayIsShownAndThenHidden() async {
    let app: App = await App()
    let overlay = UIWindow()
    overlay.windowScene = app.user.window.windowScene
    app.parent.addChild(Child(router: Router()))
    let screen = DetailScreen()
    screen.weakDelegate = app.parent.childCoordinators.last
    overlay.rootViewController = screen
    overlay.makeKeyAndVisible()
    await app.user.settle()
    overlay.isHidden = true
    app.parent.childCoordinators = []
    await app.user.settle()
    #expect(screen.weakDelegate == nil && overlay.rootViewController === screen)
  }

  /// Each run of the explorer has a window of its own, which must present, hide no cycle and not outlive the run.
  @Test func explorerLetsGoOfItsWindows() async {
    var isWindowAlive: [() -> Bool] = []
    let openSheet = NavigationAction("Open", on: HomeScreen.self) { $0.onDone?() }
    let explorer = NavigationExplorer(actions: [openSheet]) { window in
      isWindowAlive.append { [weak window] in window != nil }
      return Self.startAppWithCycle(in: window)
    }
    let exploration: Exploration = await explorer.explore()
    #expect(exploration.stateCount == 2 && exploration.findings.map(\.subject) == ["Parent"], "\(exploration)")
    #expect(!isWindowAlive.contains { $0() })
  }

  /// The app cleans up after a swipe only if it was interactive, as `BackReportingNavigationController` does.
  @Test func cleanUpNeedsAnInteractiveSwipe() async throws {
    let app: App = await App()
    let watcher: SwipeWatcher = SwipeWatcher { [weak parent = app.parent] in parent?.childCoordinators = [] }
    app.parent.kept = watcher
    app.stack.delegate = watcher
    app.parent.push(removesChild: false) { child, screen in screen.weakDelegate = child }
    try await app.user.swipeBack(cancelled: true)
    #expect(app.parent.childCoordinators.count == 1)
    try await app.user.swipeBack()
    #expect(app.parent.childCoordinators.isEmpty && app.stack.delegate === watcher)
  }

  @Test(arguments: [false, true]) func cleanUpInWillDismiss(mended: Bool) async throws {
    let app: App = await App()
    let watcher = SheetWatcher(waitsForDidDismiss: mended) { [weak parent = app.parent] in
      parent?.childCoordinators = []
    }
    let sheet = DetailScreen()
    app.parent.kept = watcher
    app.parent.addChild(Child(router: app.parent.router))
    sheet.weakDelegate = app.parent.childCoordinators.last
    sheet.presentationController?.delegate = watcher
    app.stack.present(sheet, animated: true)
    try await app.user.swipeDown(cancelled: true)
    #expect(app.stack.presentedViewController === sheet && (sheet.weakDelegate != nil) == mended)
  }

  private static func startAppWithCycle(in window: UIWindow) -> Parent {
    let parent = Parent(router: Router())
    let home = HomeScreen()
    home.strongDelegate = parent
    home.onDone = { [weak home] in home?.present(DetailScreen(), animated: true) }
    parent.router.setRootModule(home)
    window.rootViewController = parent.router.navigationController
    return parent
  }

  private func embedFlow(of parent: Parent, in host: UIViewController) {
    let child = Child(router: parent.router)
    let panel = DetailScreen()
    parent.addChild(child)
    panel.weakDelegate = child
    host.addChild(panel)
    host.view.addSubview(panel.view)
    panel.didMove(toParent: host)
  }
}

@MainActor
private final class SwipeWatcher: NSObject, UINavigationControllerDelegate {
  private let onSwipedBack: () -> Void

  init(onSwipedBack: @escaping () -> Void) {
    self.onSwipedBack = onSwipedBack
  }

  func navigationController(_ stack: UINavigationController, willShow screen: UIViewController, animated: Bool) {
    guard let transition = stack.transitionCoordinator, transition.initiallyInteractive else { return }
    transition.animate(alongsideTransition: nil) { [onSwipedBack] context in
      if !context.isCancelled { onSwipedBack() }
    }
  }
}

@MainActor
private final class SheetWatcher: NSObject, UIAdaptivePresentationControllerDelegate {
  private let waitsForDidDismiss: Bool
  private let cleanUp: () -> Void

  init(waitsForDidDismiss: Bool, cleanUp: @escaping () -> Void) {
    self.waitsForDidDismiss = waitsForDidDismiss
    self.cleanUp = cleanUp
  }

  func presentationControllerWillDismiss(_: UIPresentationController) { if !waitsForDidDismiss { cleanUp() } }
  func presentationControllerDidDismiss(_: UIPresentationController) { cleanUp() }
}
