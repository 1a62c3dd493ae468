import PortableUIKit
import Testing

// Leaks that a wrong guess about an owner, or about a flow's purpose, would hide.
extension Leaks {
  private final class Service {
    weak var delegate: AnyObject?
    var observers: [() -> Void] = []
  }

  @Test(arguments: [false, true]) func sharedServiceHasItAsDelegate(mended: Bool) async {
    await handOver(removesChild: mended) { service, child in service.delegate = child }
  }

  @Test(arguments: [false, true]) func sharedServiceHasItAsObserver(mended: Bool) async {
    await handOver(removesChild: mended) { service, child in
      service.observers.append { [weak child] in child?.finish() }
    }
  }

  @Test(arguments: [false, true]) func unlinkedScreenIsPresentedOnTheStack(mended: Bool) async throws {
    let app = await App()
    app.parent.addChild(Child(router: app.parent.router))
    app.parent.router.present(DetailScreen()) { [weak parent = app.parent] in
      if mended { parent?.childCoordinators = [] }
    }
    try await app.user.swipeDown()
    #expect(app.stack.presentedViewController == nil)
  }

  @Test(arguments: [false, true]) func eachFlowPausesBetweenItsScreens(mended: Bool) async throws {
    let app = await App()
    for _ in 1...2 {
      app.parent.addChild(Child(router: app.parent.router))
      for isFirst in [true, false] {
        let screen = isFirst ? DetailScreen() : Screen()
        screen.weakDelegate = app.parent.childCoordinators.last
        app.parent.router.push(screen) { [weak parent = app.parent] in
          if mended, !isFirst { parent?.childCoordinators = [] }
        }
        try await app.user.tapBack()
      }
    }
    #expect(app.parent.childCoordinators.count == (mended ? 0 : 2))
  }

  /// The parent replaces its child's screen with one of its own, which has a service that leads to the child.
  private func handOver(removesChild: Bool, subscribe: (Service, Child) -> Void) async {
    let (app, service) = (await App(), Service())
    app.parent.kept = service
    app.parent.push(removesChild: false) { child, screen in
      screen.strongDelegate = service
      subscribe(service, child)
    }
    await app.user.settle()
    let screen = Screen()
    (screen.strongDelegate, screen.weakDelegate) = (service, app.parent)
    app.stack.setViewControllers([screen], animated: true)
    if removesChild { app.parent.childCoordinators = [] }
    await app.user.settle()
    #expect(app.stack.topViewController === screen)
  }
}
