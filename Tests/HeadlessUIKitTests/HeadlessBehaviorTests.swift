import NavvizTesting
import PortableUIKit
import Testing

/// What the conformance tests cannot cover: the switches between conflicting reports, and UIKit's exceptions.
@MainActor
struct HeadlessBehaviorTests {
  private final class Listener: NSObject, UINavigationControllerDelegate {
    var cancellations: [Bool] = []
    func navigationController(_ stack: UINavigationController, didShow: UIViewController, animated: Bool) {
      cancellations.append(stack.transitionCoordinator?.isCancelled == true)
    }
  }

  private let listener = Listener()
  private let stack = UINavigationController()
  private let user = NavigationDriver(window: UIWindow())

  private func show(_ change: (inout HeadlessBehavior) -> Void) async {
    change(&user.window.headlessBehavior)
    stack.delegate = listener
    stack.viewControllers = [UIViewController(), UIViewController()]
    user.window.rootViewController = stack
    await user.settle()
  }

  @Test(arguments: [true, false]) func cancelledSwipe(sendsDidShow: Bool) async throws {
    await show { $0.sendsDidShowAfterCancelledSwipe = sendsDidShow }
    try await user.swipeBack(cancelled: true)
    #expect(listener.cancellations == (sendsDidShow ? [false, true] : [false]))
  }

  @Test(arguments: [true, false]) func firstDisplay(repeats: Bool) async {
    await show { $0.repeatsFirstDidShow = repeats }
    #expect(listener.cancellations.count == (repeats ? 2 : 1))
  }

  @Test(arguments: [true, false]) func topStays(sendsDidShow: Bool) async {
    await show { $0.sendsDidShowWhenTopStays = sendsDidShow }
    stack.viewControllers.removeFirst()
    await user.settle()
    #expect(listener.cancellations.count == (sendsDidShow ? 2 : 1))
  }

  @Test(arguments: [true, false]) func pushDuringAModalTransition(isDropped: Bool) async {
    await show { $0.dropsStackChangesDuringModalTransitions = isDropped }
    stack.present(UIViewController(), animated: true)
    stack.pushViewController(UIViewController(), animated: true)
    #expect(stack.viewControllers.count == 2)
    await user.settle()
    #expect(stack.viewControllers.count == (isDropped ? 2 : 3))
  }

  @Test(arguments: [true, false]) func popOutsideAWindow(omitsResult: Bool) async {
    await show { $0.omitsPoppedScreensOutsideWindow = omitsResult }
    let cover = UIViewController()
    cover.modalPresentationStyle = .fullScreen
    stack.present(cover, animated: false)
    #expect(stack.popToRootViewController(animated: false)?.count == (omitsResult ? nil : 1))
  }

  @Test(arguments: 0..<4) func misuseStopsTheProcess(misuse: Int) async {
    let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
      [misuse = misuse as Int] in
      await MainActor.run {
        let root = UIViewController()
        let stack = UINavigationController(rootViewController: root)
        switch misuse {
        case 0: stack.popToViewController(UIViewController(), animated: false)
        case 1: stack.pushViewController(root, animated: false)
        case 2: stack.pushViewController(UINavigationController(), animated: false)
        default: UIViewController().present(root, animated: false)
        }
      }
    }
    let message = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
    #expect(message.contains("UIKit raises an exception here"))
  }
}
