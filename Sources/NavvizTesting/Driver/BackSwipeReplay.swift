import Foundation
import NavvizRecorder
import PortableUIKit

/// Replays a back swipe as a real interactive pop, so that the app sees `initiallyInteractive` and can be cancelled.
///
/// UIKit asks a stack's delegate for the animator and the interaction controller, so this object stands in as the
/// delegate until it has been asked for both. Meanwhile it forwards every other call to the app's delegate.
@MainActor
final class BackSwipeReplay: NSObject, UINavigationControllerDelegate, StandInNavigationDelegate {
  /// How long UIKit gets to start the animation, after which the app has its delegate back in any case.
  private static let startLimit: TimeInterval = 2

  /// Set once, on the main thread. It is not isolated because `responds(to:)` is not.
  nonisolated(unsafe) private(set) weak var replacedDelegate: (any UINavigationControllerDelegate)?
  /// Whether the screen was popped with no interaction to cancel, as by a stack that never animates.
  private(set) var poppedWithoutInteraction: Bool = false

  private weak var stack: UINavigationController?
  private let isCancelled: Bool
  private let animator = BackSwipeAnimator()
  private let interaction = UIPercentDrivenInteractiveTransition()
  private var isInteractive: Bool = false

  init(stack: UINavigationController, cancelled: Bool) {
    self.stack = stack
    isCancelled = cancelled
    replacedDelegate = stack.delegate
  }

  /// Starts the pop. The swipe ends on a later turn, after the "will" callbacks.
  func start() {
    guard let stack else { return }
    stack.delegate = self
    let didPop: Bool = stack.popViewController(animated: true) != nil
    if stack.transitionCoordinator == nil { restoreDelegate() }
    Task { await self.end(didPop: didPop) }
  }

  func navigationController(
    _ stack: UINavigationController, animationControllerFor operation: UINavigationController.Operation,
    from source: UIViewController, to destination: UIViewController
  ) -> (any UIViewControllerAnimatedTransitioning)? {
    operation == .pop ? animator : nil
  }

  func navigationController(
    _ stack: UINavigationController, interactionControllerFor animator: any UIViewControllerAnimatedTransitioning
  ) -> (any UIViewControllerInteractiveTransitioning)? {
    isInteractive = true
    // The app's own callbacks follow, and may compare or replace the delegate.
    restoreDelegate()
    return interaction
  }

  private func end(didPop: Bool) async {
    // A percent-driven transition that is finished before its animation has started never completes.
    let deadline = Date() + Self.startLimit
    while !animator.hasStarted, stack?.transitionCoordinator != nil, Date() < deadline { await nextTurn() }
    restoreDelegate()
    poppedWithoutInteraction = didPop && !isInteractive
    guard isInteractive else { return }
    interaction.update(0.5)
    if isCancelled { interaction.cancel() } else { interaction.finish() }
  }

  /// Gives the app its delegate back, unless it has set another meanwhile.
  private func restoreDelegate() {
    if let stack, stack.delegate === self { stack.delegate = replacedDelegate }
  }
}

/// Fades the top screen out. A percent-driven transition needs a real animation to drive.
@MainActor
private final class BackSwipeAnimator: NSObject, UIViewControllerAnimatedTransitioning {
  private static let duration: TimeInterval = 0.05

  private(set) var hasStarted: Bool = false

  func transitionDuration(using context: (any UIViewControllerContextTransitioning)?) -> TimeInterval { Self.duration }

  func animateTransition(using context: any UIViewControllerContextTransitioning) {
    hasStarted = true
    guard let topView = context.viewController(forKey: .from)?.view,
      let lower = context.viewController(forKey: .to), let lowerView = lower.view
    else { return context.completeTransition(false) }
    let originalAlpha: CGFloat = topView.alpha
    lowerView.frame = context.finalFrame(for: lower)
    context.containerView.insertSubview(lowerView, belowSubview: topView)
    UIView.animate(withDuration: Self.duration) {
      topView.alpha = 0
    } completion: { _ in
      topView.alpha = originalAlpha
      context.completeTransition(!context.transitionWasCancelled)
    }
  }
}
