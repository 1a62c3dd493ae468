import NavvizTesting
import PortableUIKit
import Testing

@testable import PlainUIKit

/// These fail on purpose, and are run by themselves.
@MainActor @Suite(.navviz(failOnLeak: true))
struct InPlace {
  @Test(arguments: [false, true]) func goesBack(mended: Bool) async throws {
    let app = await App()
    app.parent.push(removesChild: mended)
    try await app.user.tapBack()
  }

  @Test(.navviz) func failsAnExpectation() async {
    let app = await App()
    #expect(app.stack.viewControllers.isEmpty)
  }
}

/// Only goes forward, and fails on purpose.
@MainActor @Test(.navviz(failOnLeak: true, backOut: true))
func opensAndBacksOutInPlace() async {
  let app = await App()
  app.parent.push(removesChild: false)
}

@MainActor
struct ImportUIKit {
  @Test func ordinaryCoordinatorRuns() async throws {
    let (user, coordinator) = (NavigationDriver(window: UIWindow()), OrdinaryCoordinator())
    coordinator.start(in: user.window)
    coordinator.showSheet()
    try await user.tapBarItem("Close")
    try await user.tapAlertAction("Discard")
    #expect(user.window.rootViewController?.presentedViewController == nil)
  }
}
