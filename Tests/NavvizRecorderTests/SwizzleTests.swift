import Foundation
import PortableUIKit
import Testing

@testable import NavvizRecorder
@testable import NavvizTesting

/// What the swizzles decide to report. The exchange of methods itself needs Objective-C, and is not run here.
@MainActor
final class SwizzleTests {
  private let stack = UINavigationController(rootViewController: UIViewController())
  private let user = NavigationDriver(window: UIWindow())
  private var actions: [String] = []

  init() async {
    user.window.rootViewController = stack
    await user.settle()
  }

  @Test func callsThatCallOneAnotherAreReportedOnce() {
    let tabs = UITabBarController()
    let screens: [UIViewController] = [UIViewController(), UIViewController()]
    intercept(.setTabs(in: tabs)) {
      intercept(.setTabs(in: tabs)) { tabs.viewControllers = screens }
    }
    intercept(.selectTab(in: tabs)) {
      intercept(.selectTab(in: tabs)) { tabs.selectedIndex = 1 }
    }
    intercept(.selectTab(in: tabs)) { tabs.selectedViewController = screens[1] }
    #expect(actions == ["setTabs", "selectTab"])
  }

  @Test func aChangeOfAnotherContainerInsideACallIsReported() {
    let screen = UIViewController()
    let panel = UIViewController()
    intercept(.push(screen, in: stack)) {
      intercept(.embed(screen, in: stack)) { stack.pushViewController(screen, animated: false) }
      intercept(.embed(panel, in: screen)) { screen.addChild(panel) }
    }
    intercept(.unembed(panel)) { panel.removeFromParent() }
    intercept(.unembed(panel)) { panel.removeFromParent() }
    intercept(.unembed(screen)) {}
    #expect(actions == ["embed", "push", "unembed"])
  }

  @Test func aDismissalThatIsPassedToThePresenterIsReportedOnce() async {
    let screen = UIViewController()
    stack.present(UINavigationController(rootViewController: screen), animated: true)
    await user.settle()
    intercept(.dismiss(from: screen)) {
      intercept(.dismiss(from: stack)) { stack.dismiss(animated: true) }
    }
    #expect(actions == ["dismiss"])
  }

  @Test(arguments: [false, true]) func aCancelledSwipeIsReported(cancelled: Bool) async {
    intercept(.pop(in: stack)) { stack.popViewController(animated: true) }
    stack.pushViewController(UIViewController(), animated: true)
    await user.settle()
    intercept(.pop(in: stack)) { BackSwipeReplay(stack: stack, cancelled: cancelled).start() }
    await user.settle()
    #expect(actions == (cancelled ? ["pop", "cancel"] : ["pop"]))
  }

  @Test func offTheMainThreadOnlyTheOriginalRuns() async {
    let result: Int = await Task.detached {
      InterceptedCall.run({ 7 }) {
        Issue.record("UIKit was read off the main thread.")
        return nil
      }
    }.value
    #expect(result == 7)
  }

  @Test func aTurnWaitsOnlyWhileCallbacksMayBeDue() async {
    let pacer = TurnPacer()
    let later = Date() + 3_600
    #expect(!pacer.takeFastTurn(at: later), "nothing is observed yet")
    pacer.enableFastTurns()
    await nextTurn()
    pacer.recordActivity(at: later)
    #expect(!pacer.takeFastTurn(at: later + 0.02))
    let turns: [Bool] = (1...18).map { _ in pacer.takeFastTurn(at: later + 0.05) }
    #expect(turns == Array(repeating: true, count: 16) + [false, true])
  }

  private func intercept(_ call: InterceptedCall?, original: () -> Void) {
    let reporter: InterceptedCall.Reporter = { [weak self] event, _, _ in
      if case .action(let action) = event { self?.actions.append(action.rawValue) }
    }
    InterceptedCall.run(original, reporter: reporter) { call }
  }
}
