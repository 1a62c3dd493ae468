/// A container that keeps a stack of screens.
open class UINavigationController: UIViewController {
  /// The direction of a transition.
  public enum Operation: Int, Sendable {
    case none, push, pop
  }

  /// Whether the delegate has yet to hear of the top screen, because it changed outside a window.
  var owesDidShow: Bool = true
  var wasEverDisplayed: Bool = false
  /// Set by a swipe on the root, after which UIKit stops pushing.
  var isStuck: Bool = false
  /// Set by a back swipe just before it pops.
  var nextPopIsInteractive: Bool = false
  let systemSwipeDelegate = SystemSwipeDelegate()

  /// Creates a stack of one screen.
  public init(rootViewController: UIViewController) {
    super.init(nibName: nil, bundle: nil)
    pushViewController(rootViewController, animated: false)
  }

  /// Creates an empty stack. The bar classes are not used.
  public init(navigationBarClass: AnyClass?, toolbarClass: AnyClass?) {
    super.init(nibName: nil, bundle: nil)
  }

  /// Creates an empty stack.
  public override init(nibName nibNameOrNil: String?, bundle nibBundleOrNil: Bundle?) {
    super.init(nibName: nibNameOrNil, bundle: nibBundleOrNil)
  }

  /// Creates an empty stack. Nothing is decoded.
  public required init?(coder aDecoder: NSCoder) {
    super.init(coder: aDecoder)
  }

  /// The object that hears about transitions.
  open weak var delegate: (any UINavigationControllerDelegate)?
  /// The bar above the top screen.
  open private(set) lazy var navigationBar = UINavigationBar()
  /// Whether the bar, and with it the back button, is hidden.
  open var isNavigationBarHidden: Bool = false
  /// Whether the toolbar is hidden.
  open var isToolbarHidden: Bool = true
  /// The recognizer of a back swipe from the edge.
  open private(set) lazy var interactivePopGestureRecognizer: UIGestureRecognizer? = makeSwipeRecognizer()
  /// The recognizer of a back swipe from anywhere in the content, as on iOS 26.
  open private(set) lazy var interactiveContentPopGestureRecognizer: UIGestureRecognizer? = makeSwipeRecognizer()

  /// The stack, root first. Just after an animated pop of several screens it starts with the old top.
  open var viewControllers: [UIViewController] {
    get { links.orderBeforeLayout ?? links.children }
    set { setViewControllers(newValue, animated: false) }
  }

  /// The top of the stack.
  open var topViewController: UIViewController? { links.children.last }
  /// The modal above the stack, or else its top.
  open var visibleViewController: UIViewController? {
    (presentedViewController as? UINavigationController)?.visibleViewController ?? presentedViewController
      ?? topViewController
  }

  /// Hides or shows the bar.
  open func setNavigationBarHidden(_ hidden: Bool, animated: Bool) { isNavigationBarHidden = hidden }
  /// Hides or shows the toolbar.
  open func setToolbarHidden(_ hidden: Bool, animated: Bool) { isToolbarHidden = hidden }

  /// Pushes a screen, or does so when the running transition ends.
  open func pushViewController(_ viewController: UIViewController, animated: Bool) {
    if viewController is UINavigationController { raiseException("pushing a navigation controller is not supported") }
    guard !isStuck else { return warn("the push was lost, because a back swipe began on the root screen") }
    changeStack(.push, animated: animated, adding: [viewController]) { stack in
      if stack.contains(viewController) { raiseException("\(type(of: viewController)) is in the stack already") }
      return stack + [viewController]
    }
  }

  /// Pops the top screen, unless it is the root.
  @discardableResult
  open func popViewController(animated: Bool) -> UIViewController? {
    changeStack(.pop, animated: animated) { $0.count > 1 ? $0.dropLast() : $0 }?.last
  }

  /// Pops every screen above one, and returns them.
  @discardableResult
  open func popToViewController(_ viewController: UIViewController, animated: Bool) -> [UIViewController]? {
    if links.stackTransitions.visible == nil, !links.children.contains(viewController) {
      raiseException("tried to pop to \(type(of: viewController)), which is not in the stack")
    }
    return popSeveral(animated: animated) { stack in
      stack.firstIndex(of: viewController).map { Array(stack[...$0]) } ?? stack
    }
  }

  /// Pops every screen above the root, and returns them.
  @discardableResult
  open func popToRootViewController(animated: Bool) -> [UIViewController]? {
    popSeveral(animated: animated) { Array($0.prefix(1)) }
  }

  /// Replaces the stack: as a pop if the new top was in it, and otherwise as a push.
  open func setViewControllers(_ viewControllers: [UIViewController], animated: Bool) {
    if Set(viewControllers).count < viewControllers.count { raiseException("a stack cannot hold a screen twice") }
    changeStack(.setStack, animated: animated, adding: viewControllers) { _ in viewControllers }
  }

  /// Pushes a screen without animation.
  open override func addChild(_ childController: UIViewController) {
    if !links.children.contains(childController) { pushViewController(childController, animated: false) }
  }

  /// Pushes the secondary controller of a split view that collapses.
  open override func collapseSecondaryViewController(
    _ secondaryViewController: UIViewController, for splitViewController: UISplitViewController
  ) {
    pushDetail(secondaryViewController, animated: false)
  }

  /// Pops the top screen, for a split view that expands.
  open override func separateSecondaryViewController(
    for splitViewController: UISplitViewController
  ) -> UIViewController? {
    popViewController(animated: false)
  }

  /// Pushes for a collapsed split view, which alone may put one navigation controller on another.
  func pushDetail(_ detail: UIViewController, animated: Bool) {
    guard !links.children.contains(detail) else { return }
    guard detail is UINavigationController else { return pushViewController(detail, animated: animated) }
    changeStack(.push, animated: animated, adding: [detail]) { $0.contains(detail) ? $0 : $0 + [detail] }
  }

  override var displayedChildren: [UIViewController] { links.shown.map { [$0] } ?? [] }

  override func willBeginAppearing() {
    if links.stackTransitions.current == nil { links.shown = links.children.last }
  }

  override func willEndAppearing(animated: Bool) {
    guard let top = unannouncedTop else { return }
    delegate?.navigationController(self, willShow: top, animated: animated)
  }

  override func didEndAppearing(animated: Bool) {
    let repeats = !wasEverDisplayed && behavior.repeatsFirstDidShow
    wasEverDisplayed = true
    guard let top = unannouncedTop else { return }
    owesDidShow = false
    for _ in 0..<(repeats ? 2 : 1) { delegate?.navigationController(self, didShow: top, animated: animated) }
  }

  private var unannouncedTop: UIViewController? {
    owesDidShow && links.stackTransitions.current == nil ? links.children.last : nil
  }

  private func popSeveral(
    animated: Bool, to newStack: @escaping ([UIViewController]) -> [UIViewController]
  ) -> [UIViewController]? {
    let popped = changeStack(.pop, animated: animated, to: newStack)
    return !isInWindow && behavior.omitsPoppedScreensOutsideWindow ? nil : popped
  }

  private func makeSwipeRecognizer() -> UIGestureRecognizer {
    let recognizer = UIScreenEdgePanGestureRecognizer()
    recognizer.delegate = systemSwipeDelegate
    return recognizer
  }
}

/// Marks a swipe recognizer whose delegate the app has not replaced.
final class SystemSwipeDelegate: NSObject, UIGestureRecognizerDelegate {}
