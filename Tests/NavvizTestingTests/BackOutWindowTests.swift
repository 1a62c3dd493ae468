import NavvizRecorder
import NavvizTrace
import PortableUIKit
import TestSupport
import Testing

@testable import NavvizTesting

/// Backing out of a window on which the test never called `makeKeyAndVisible()`.
@MainActor
struct BackOutWindowTests {
  @Test(arguments: [false, true]) func aWindowIsLeftOrSkippedWithANote(isHiddenByApp: Bool) async throws {
    let test: TestRecord = try await record {
      let window = UIWindow()
      if isHiddenByApp { window.isHidden = true }
      let stack = UINavigationController(rootViewController: UIViewController())
      window.rootViewController = stack
      stack.pushViewController(UIViewController(), animated: false)
      await BackOut(timeline: try #require(Attribution.scoped), waiter: ReleaseWaiter(grace: 0.02)).run()
      #expect(stack.viewControllers.count == (isHiddenByApp ? 2 : 1))
      withExtendedLifetime(window) {}
    }
    #expect(test.notes == (isHiddenByApp ? ["--back-out skipped a window that the app had hidden."] : []))
  }
}
