import NavvizHooks
import NavvizTesting
import PortableUIKit
import XCTest

/// Keeps the app in properties, and drops the window before the coordinator.
@MainActor
final class WithTeardown: XCTestCase {
  private var window: UIWindow?
  private var parent: Parent?

  override func tearDown() async throws {
    window?.rootViewController = nil
    window = nil
    await Task.yield()
    parent = nil
  }

  func testLeaky() async throws { try await goBack(removesChild: false) }
  func testMended() async throws { try await goBack(removesChild: true) }

  private func goBack(removesChild: Bool) async throws {
    let app = await App()
    (window, parent) = (app.user.window, app.parent)
    app.parent.push(removesChild: removesChild)
    try await app.user.tapBack()
    XCTAssertEqual(app.parent.childCoordinators.isEmpty, removesChild)
  }
}

@MainActor
final class SoundXCTests: XCTestCase {
  private var app: App?
  private var finished: Child?

  func testPropertiesHoldTheAppAndAFinishedChild() async throws {
    let app = await App()
    self.app = app
    app.parent.push(removesChild: true) { child, screen in (finished, child.screen) = (child, screen) }
    try await app.user.tapBack()
    XCTAssertNotNil(finished)
  }

  func testEndsInTheMiddleOfATransition() async {
    let app = await App()
    app.parent.push(removesChild: true)
    await app.user.settle()
    XCTAssertNotNil(app.stack.popViewController(animated: true))
  }

  func testNeverWaits() {
    let (window, parent) = (UIWindow(), Parent(router: Router()))
    parent.router.setRootModule(HomeScreen())
    window.rootViewController = parent.router.navigationController
    parent.push(removesChild: true) { child, screen in screen.weakDelegate = child }
    XCTAssertEqual(parent.childCoordinators.count, 1)
  }
}

/// Drops the coordinator in `tearDown`, while the window and its screens live on into the next test.
@MainActor
final class SharedWindow: XCTestCase {
  private static let window = UIWindow()
  private var parent: Parent?

  override func tearDown() async throws {
    parent = nil
    await NavigationDriver(window: Self.window).settle()
  }

  func testFirst() async { await show() }
  func testSecond() async { await show() }

  private func show() async {
    let user = NavigationDriver(window: Self.window)
    await user.settle()
    let (parent, home) = (Parent(router: Router()), HomeScreen())
    self.parent = parent
    home.weakDelegate = parent
    parent.router.setRootModule(home)
    Self.window.rootViewController = parent.router.navigationController
    parent.push(removesChild: true) { child, screen in screen.weakDelegate = child }
    await user.settle()
    XCTAssertEqual(parent.router.navigationController.viewControllers.count, 2)
  }
}

/// One app serves every test, as a host app does.
@MainActor
final class SharedApp: XCTestCase {
  private static var app: App?

  func testFirstOpensAFlow() async { await open(removesChild: true) }

  func testSecondLeavesAndLeaks() async throws {
    let app = await open(removesChild: false)
    try await app.user.longPressBack(to: app.stack.viewControllers[0])
    XCTAssertEqual(app.parent.childCoordinators.count, 1)
  }

  @discardableResult
  private func open(removesChild: Bool) async -> App {
    let app = if let app = Self.app { app } else { await App() }
    Self.app = app
    app.parent.push(removesChild: removesChild)
    await app.user.settle()
    XCTAssertGreaterThan(app.stack.viewControllers.count, 1)
    return app
  }
}

/// Forward-only tests, whose app lives in local variables.
@MainActor
final class ForwardOnly: XCTestCase {
  func testLeakyFlowStaysOpen() async {
    let app = await App()
    app.parent.push(removesChild: false)
    XCTAssertEqual(app.parent.childCoordinators.count, 1)
  }

  func testFullScreenModalStaysOpen() async {
    let (app, modal) = (await App(), DetailScreen())
    modal.modalPresentationStyle = .fullScreen
    app.parent.router.present(modal)
    XCTAssertNotNil(app.stack.presentedViewController)
  }
}

/// Each of these fails or dies on purpose, and is run by itself.
@MainActor
final class Misbehaving: XCTestCase {
  private final class UnownedScreen: UIViewController {
    unowned var coordinator: Child?
  }

  func testDanglingUnowned() async { await useUnowned(isHeld: false) }
  func testHeldUnowned() async { await useUnowned(isHeld: true) }

  func testIsKilled() async {
    let app = await App()
    app.parent.push(removesChild: true)
    Navviz.mark("last words")
    XCTAssertEqual(kill(getpid(), SIGKILL), 0)
  }

  func testWaitsForASignal() async throws {
    let app = await App()
    try Data().write(to: URL(fileURLWithPath: "ready"))
    try await Task.sleep(nanoseconds: 60_000_000_000)
    XCTFail("No signal came for \(app).")
  }

  func testFails() async {
    let app = await App()
    XCTAssertEqual(app.stack.viewControllers.count, 2)
  }

  func testFailsInPlaceOnALeak() async throws { try await failInPlace(removesChild: false) }
  func testPassesInPlaceWhenSound() async throws { try await failInPlace(removesChild: true) }

  /// Passes by itself, and would fail if the app were kept alive for backing out.
  func testChecksItsOwnTeardown() async {
    let app = await App()
    app.parent.push(removesChild: false)
    await app.user.settle()
    addTeardownBlock { @MainActor [weak parent = app.parent] in XCTAssertNil(parent) }
  }

  private func failInPlace(removesChild: Bool) async throws {
    failOnNavigationLeak()
    let app = await App()
    app.parent.push(removesChild: removesChild)
    try await app.user.tapBack()
  }

  private func useUnowned(isHeld: Bool) async {
    let (app, screen) = (await App(), UnownedScreen())
    do {
      let child = Child(router: app.parent.router)
      if isHeld { app.parent.addChild(child) }
      screen.coordinator = child
      app.parent.router.push(screen)
    }
    await app.user.settle()
    XCTAssertNotNil(screen.coordinator?.router)
  }
}

/// Prints when each object dies among the test's own actions, to be compared with recording on and off.
@MainActor
final class Deaths: XCTestCase {
  private final class Witness {
    let name: String
    init(_ name: String) { self.name = name }
    deinit { print("event: \(name) dies") }
  }

  func testEveryExit() async throws {
    let app = await App()
    app.parent.kept = Witness("parent")
    let exits: [() async throws -> Void] = [
      { try await app.user.tapBack() }, { try await app.user.swipeBack() }, { app.parent.router.popModule() },
      { app.stack.setViewControllers([app.stack.viewControllers[0]], animated: false) },
    ]
    for (number, exit) in exits.enumerated() {
      app.parent.push(removesChild: true) { child, screen in
        (child.held, screen.strongDelegate) = (Witness("child \(number)"), Witness("screen \(number)"))
      }
      await app.user.settle()
      print("event: exit \(number) begins")
      try await exit()
      print("event: exit \(number) returns")
      await app.user.settle()
    }
    XCTAssertTrue(app.parent.childCoordinators.isEmpty)
    print("event: the body ends")
  }
}
