import NavvizHooks
import PortableUIKit

/// A screen that hears the user go back from it, and tells its coordinator.
@MainActor @preconcurrency
public protocol BackActionHandler: AnyObject {
  /// The back button was tapped. Nothing has been popped: the coordinator does that.
  func backButtonTapped()
  /// A back swipe has popped the screen. The coordinator cleans up and does not pop.
  func backSwipeFinished()
}

/// A navigation controller that puts its own back button on each pushed screen and reports the user's back actions.
///
/// It is its own delegate. This is the pattern of Pavle Pesic's "Flow coordinator pattern on steroids".
open class BackReportingNavigationController: UINavigationController, UINavigationControllerDelegate,
  UIGestureRecognizerDelegate
{
  private struct CustomTransition {
    weak var screen: UIViewController?
    let animator: any UIViewControllerAnimatedTransitioning
  }

  /// The image of the back buttons made from now on.
  public var backButtonImage: UIImage?
  /// The title of the back buttons made from now on.
  public var backButtonTitle: String? = "Back"

  /// The screen that hears the next back action.
  ///
  /// A screen that conforms to ``BackActionHandler`` takes this place once it has appeared. Any earlier would be
  /// wrong, since the lower screen starts to appear as soon as a swipe begins.
  public weak var backActionHandler: (any BackActionHandler)?

  private var customTransitions: [CustomTransition] = []

  /// Takes charge of the delegate and the back swipes.
  open override func viewDidLoad() {
    super.viewDidLoad()
    delegate = self
    for recognizer in backSwipeRecognizers { recognizer.delegate = self }
  }

  /// Pushes a screen with the back button on it.
  open override func pushViewController(_ viewController: UIViewController, animated: Bool) {
    if !viewControllers.isEmpty { addBackButton(to: viewController) }
    super.pushViewController(viewController, animated: animated)
  }

  /// Replaces the stack, with the back button on each screen but the root.
  open override func setViewControllers(_ viewControllers: [UIViewController], animated: Bool) {
    for screen in viewControllers.dropFirst() { addBackButton(to: screen) }
    super.setViewControllers(viewControllers, animated: animated)
  }

  /// Pushes a screen of a coordinator, which a recording then tracks.
  ///
  /// A screen that is given a transition is also popped with it, and cannot be swiped away.
  public func push(
    _ screen: UIViewController, for coordinator: AnyObject,
    transition: (any UIViewControllerAnimatedTransitioning)? = nil, animated: Bool = true,
    file: StaticString = #fileID, line: UInt = #line
  ) {
    guard Caller.run(file: file, line: line, { accepts(screen, isWaiting: false) }) else { return }
    customTransitions.removeAll { $0.screen == nil || $0.screen === screen }
    if let transition { customTransitions.append(CustomTransition(screen: screen, animator: transition)) }
    Caller.record(file: file, line: line) {
      Navviz.created(coordinator)
      Navviz.assign(screen: screen, to: coordinator)
      pushViewController(screen, animated: animated)
    }
  }

  /// Waits for the outcome of a swipe.
  open func navigationController(
    _ navigationController: UINavigationController, willShow viewController: UIViewController, animated: Bool
  ) {
    guard let transition = transitionCoordinator, transition.initiallyInteractive,
      transition.viewController(forKey: .to) === viewController, let handler = backActionHandler
    else { return }
    transition.animate(alongsideTransition: nil) { context in
      if !context.isCancelled { handler.backSwipeFinished() }
    }
  }

  /// Makes the screen that has appeared the handler.
  open func navigationController(
    _ navigationController: UINavigationController, didShow viewController: UIViewController, animated: Bool
  ) {
    backActionHandler = topViewController as? any BackActionHandler
  }

  /// Returns the transition that the arriving or leaving screen was pushed with.
  open func navigationController(
    _ navigationController: UINavigationController, animationControllerFor operation: UINavigationController.Operation,
    from fromVC: UIViewController, to toVC: UIViewController
  ) -> (any UIViewControllerAnimatedTransitioning)? {
    animator(for: operation == .push ? toVC : fromVC)
  }

  /// Allows a swipe except on the root, during a transition, and on a screen that has a custom transition.
  open func gestureRecognizerShouldBegin(_ gestureRecognizer: UIGestureRecognizer) -> Bool {
    viewControllers.count > 1 && transitionCoordinator == nil && animator(for: topViewController) == nil
  }

  private func animator(for screen: UIViewController?) -> (any UIViewControllerAnimatedTransitioning)? {
    customTransitions.last { $0.screen === screen }?.animator
  }

  private func addBackButton(to screen: UIViewController) {
    let action = UIAction { [weak self] _ in
      guard let self else { return }
      if let backActionHandler { backActionHandler.backButtonTapped() } else { popViewController(animated: true) }
    }
    screen.navigationItem.leftBarButtonItem = UIBarButtonItem(
      title: backButtonTitle, image: backButtonImage, primaryAction: action)
  }
}
