import NavvizTesting
import PortableUIKit
import XCTest

/// Backing out keeps part of an app alive past the test's body. That must neither invent a finding nor hide one.
@MainActor
final class LocalApps: XCTestCase {
  private var kept: App?

  func testAlertCapturesTheRoot() async throws {
    let app = await App()
    (app.stack.viewControllers[0] as? Screen)?.weakDelegate = app.parent
    showAlert(in: app)
    try await app.user.tapAlertAction("Cancel")
    XCTAssertNil(app.stack.presentedViewController)
  }

  func testLeaksUnderAnAlertThatCapturesTheRoot() async {
    let app = await App()
    app.parent.push(removesChild: false)
    await app.user.settle()
    showAlert(in: app)
    XCTAssertNotNil(app.stack.presentedViewController)
  }

  func testChildInALocalVariable() async {
    let app = await App()
    let child = startUnheldChild(in: app)
    await app.user.settle()
    XCTAssertNil(child.held)
  }

  func testChildInALocalVariableWithNoSettling() async {
    let app = await App()
    let child = startUnheldChild(in: app)
    XCTAssertNil(child.held)
    withExtendedLifetime(child) {}
  }

  func testNobodyHoldsTheChildOfAKeptApp() async {
    let app = await App()
    kept = app
    XCTAssertNil(startUnheldChild(in: app).held)
  }

  private func showAlert(in app: App) {
    let alert = UIAlertController(title: "Sure?", message: nil, preferredStyle: .alert)
    alert.addAction(UIAlertAction(title: "Cancel", style: .cancel) { [parent = app.parent] _ in parent.kept = nil })
    app.stack.present(alert, animated: true)
  }

  private func startUnheldChild(in app: App) -> Child {
    let (child, screen) = (Child(router: app.parent.router), DetailScreen())
    screen.weakDelegate = child
    app.parent.router.push(screen)
    return child
  }
}
