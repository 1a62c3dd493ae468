import Foundation
import NavvizTesting
import PortableUIKit
import Testing
import XCTest

/// Each way in which a test can fail to give navviz a verdict.
@MainActor @Suite(.navviz(failOnLeak: true))
struct NotJudged {
  @Test func tracksNothing() {}

  @Test func hasNoWindow() async {
    let parent = Parent(router: Router())
    parent.router.setRootModule(HomeScreen())
    parent.push(removesChild: false)
    let user = NavigationDriver(window: UIWindow())
    await user.settle()
    parent.router.navigationController.popViewController(animated: false)
    for _ in 0..<20 { await Task.yield() }
    try? await Task.sleep(nanoseconds: 100_000_000)
    withExtendedLifetime(parent) {}
  }

  @Test func endsUnsettled() async {
    let app = await App()
    app.parent.push(removesChild: false)
    await app.user.settle()
    app.stack.popViewController(animated: true)
  }

  @Test func isCancelled() async throws {
    let app = await App()
    await app.user.settle()
    try Test.cancel("not today")
  }

  struct Order {
    let id = UUID()
    let count: Int
  }

  @Test(arguments: [Order(count: 1)]) func hasAUUID(order: Order) async { _ = await App() }
}

@MainActor
final class TeardownChecks: XCTestCase {
  func testWeakReferenceIsNilInATeardownBlock() async {
    let app = await App()
    app.parent.push(removesChild: false)
    await app.user.settle()
    addTeardownBlock { [weak parent = app.parent] in XCTAssertNil(parent) }
  }

  func testOptsOut() async {
    skipBackOut()
    let app = await App()
    app.parent.push(removesChild: false)
    await app.user.settle()
  }
}

@MainActor @Suite(.navviz)
struct OptingOut {
  @Test(.navviz(backOut: false)) func oneTest() async {
    let app = await App()
    app.parent.push(removesChild: false)
    await app.user.settle()
  }
}

/// One real leak to a task, and sound tests whose requests hold the same type for a while.
@MainActor
final class Requests: XCTestCase {
  private func leaveChild(heldFor nanoseconds: UInt64) async throws {
    let app = await App()
    app.parent.push(removesChild: true) { child, _ in
      Task {
        try? await Task.sleep(nanoseconds: nanoseconds)
        child.screen = nil
      }
    }
    try await app.user.tapBack()
  }

  func testEndless() async throws { try await leaveChild(heldFor: 600_000_000_000) }
  func testThenBlocksTheMainThread() { Thread.sleep(forTimeInterval: 1.5) }
  func testShort() async throws { try await leaveChild(heldFor: 300_000_000) }
  func testShortAgain() async throws { try await leaveChild(heldFor: 300_000_000) }
}
