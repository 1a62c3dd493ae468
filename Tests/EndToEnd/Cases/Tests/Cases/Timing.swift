import Foundation
import NavvizTesting
import PortableUIKit
import Testing
import XCTest

/// Each test's task is queued for a while between the body's return and navviz, as on a busy machine.
@MainActor @Suite(.serialized)
struct BusyPool {
  private func blockEveryThread() {
    for _ in 0..<ProcessInfo.processInfo.activeProcessorCount { Task.detached { usleep(450_000) } }
    usleep(50_000)
  }

  @Test func leavesAnOrphan() async throws {
    let app = await App()
    app.parent.push(removesChild: false)
    try await app.user.tapBack()
    blockEveryThread()
  }

  /// The router hears `didShow` in a task of its own, after the body has returned.
  @Test func neverAwaits() {
    let window = UIWindow()
    let parent = Parent(router: Router())
    parent.router.setRootModule(HomeScreen())
    window.rootViewController = parent.router.navigationController
    parent.push(removesChild: false)
    blockEveryThread()
  }
}

/// The second test has the fingerprint of the first until its clean-up has run.
@MainActor
final class SlowCleanUpAfterALeak: XCTestCase {
  func testFirstLeaks() async throws {
    let app = await App()
    app.parent.push(removesChild: false)
    try await app.user.tapBack()
  }

  func testSecondIsSlow() async throws {
    let app = await App()
    app.parent.push(removesChild: false)
    try await app.user.tapBack()
    DispatchQueue.main.asyncAfter(deadline: .now() + 0.03) { [weak parent = app.parent] in
      parent?.childCoordinators = []
    }
  }
}
