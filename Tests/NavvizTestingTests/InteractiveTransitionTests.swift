import NavvizRecorder
import PortableUIKit
import Testing

@testable import NavvizTesting

/// The replay of a back swipe that runs on UIKit, and the headless percent-driven transition that it drives.
@MainActor
struct InteractiveTransitionTests {
  private final class Delegate: NSObject, UINavigationControllerDelegate, UIViewControllerAnimatedTransitioning {
    var interaction: UIPercentDrivenInteractiveTransition?
    var calls: [String] = []

    func navigationController(_ stack: UINavigationController, willShow screen: UIViewController, animated: Bool) {
      let isInteractive: Bool = stack.transitionCoordinator?.initiallyInteractive == true
      calls.append("willShow, interactive: \(isInteractive), is delegate: \(stack.delegate === self)")
    }

    func navigationController(
      _ stack: UINavigationController, animationControllerFor operation: UINavigationController.Operation,
      from source: UIViewController, to destination: UIViewController
    ) -> (any UIViewControllerAnimatedTransitioning)? { interaction == nil ? nil : self }

    func navigationController(
      _ stack: UINavigationController, interactionControllerFor animator: any UIViewControllerAnimatedTransitioning
    ) -> (any UIViewControllerInteractiveTransitioning)? { interaction }

    func transitionDuration(using context: (any UIViewControllerContextTransitioning)?) -> TimeInterval { 0 }
    func animateTransition(using context: any UIViewControllerContextTransitioning) { calls.append("animate") }
  }

  private final class Stack: UINavigationController {
    var allowsAnimation: Bool = true
    var onPop: (() -> Void)?

    @discardableResult
    override func popViewController(animated: Bool) -> UIViewController? {
      onPop?()
      return super.popViewController(animated: animated && allowsAnimation)
    }
  }

  private let stack = Stack()
  private let delegate = Delegate()
  private let user = NavigationDriver(window: UIWindow())

  init() async {
    stack.viewControllers = [UIViewController(), UIViewController()]
    user.window.rootViewController = stack
    await user.settle()
    stack.delegate = delegate
  }

  @Test(arguments: [false, true]) func aReplayedSwipeIsInteractive(cancelled: Bool) async {
    let replay: BackSwipeReplay = await replaySwipe(cancelled: cancelled)
    #expect(delegate.calls == ["willShow, interactive: true, is delegate: true"])
    #expect(stack.viewControllers.count == (cancelled ? 2 : 1))
    #expect(stack.delegate === delegate && !replay.poppedWithoutInteraction)
  }

  @Test func theStandInIsNoChangeOfDelegate() async {
    var sawOnlyTheAppsDelegate: Bool = false
    stack.onPop = { [weak stack, delegate] in
      sawOnlyTheAppsDelegate = stack?.delegate is BackSwipeReplay && stack?.delegateSetByApp === delegate
    }
    await replaySwipe(cancelled: false)
    #expect(sawOnlyTheAppsDelegate)
  }

  @Test func aStackThatNeverAnimatesGetsItsDelegateBack() async {
    stack.allowsAnimation = false
    let replay: BackSwipeReplay = await replaySwipe(cancelled: true)
    #expect(replay.poppedWithoutInteraction && stack.delegate === delegate)
  }

  @Test func aDelegateThatTheAppSetsDuringTheSwipeStays() async {
    let other = Delegate()
    stack.onPop = { [weak stack] in stack?.delegate = other }
    await replaySwipe(cancelled: false)
    #expect(stack.delegate === other)
  }

  @Test(arguments: [false, true]) func anInteractivePushWaitsForItsOutcome(cancelled: Bool) async {
    let interaction = UIPercentDrivenInteractiveTransition()
    let screen = UIViewController()
    delegate.interaction = interaction
    stack.pushViewController(screen, animated: true)
    for _ in 1...5 { await nextTurn() }
    #expect(stack.transitionCoordinator?.isInteractive == true && delegate.calls.last == "animate")
    if cancelled { interaction.cancel() } else { interaction.finish() }
    await user.settle()
    #expect(stack.viewControllers.count == (cancelled ? 2 : 3) && (screen.parent == nil) == cancelled)
  }

  @Test func anInteractionThatNothingEndsFinishesByItself() async {
    delegate.interaction = UIPercentDrivenInteractiveTransition()
    stack.popViewController(animated: true)
    await user.settle()
    #expect(stack.transitionCoordinator == nil && stack.viewControllers.count == 1)
  }

  @discardableResult
  private func replaySwipe(cancelled: Bool) async -> BackSwipeReplay {
    let replay = BackSwipeReplay(stack: stack, cancelled: cancelled)
    replay.start()
    await user.settle()
    return replay
  }
}
