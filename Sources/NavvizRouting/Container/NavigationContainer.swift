import NavvizHooks
import PortableUIKit

/// A coordinator that a ``NavigationContainer`` can push.
@MainActor @preconcurrency
public protocol RootedCoordinator: AnyObject {
  /// The first screen of the flow. The coordinator lives for as long as this screen is in the stack.
  var rootViewController: UIViewController { get }
}

/// A controller that embeds a stack and keeps each pushed coordinator alive until its first screen leaves.
///
/// This is the pattern of Bryan Irace's "Navigation coordinators".
open class NavigationContainer: UIViewController, UINavigationControllerDelegate, UIGestureRecognizerDelegate {
  private let stack = UINavigationController()
  private lazy var pushed = StackWatcher(stack: stack)
  private var coordinators: [ObjectIdentifier: any RootedCoordinator] = [:]

  /// Creates a container, with a first screen if one is given.
  public init(rootViewController: UIViewController? = nil) {
    super.init(nibName: nil, bundle: nil)
    stack.delegate = self
    addChild(stack)
    stack.didMove(toParent: self)
    if let rootViewController { pushed.push(rootViewController, animated: false, completion: nil) }
  }

  /// Not supported: a container is made in code.
  @available(*, unavailable)
  public required init?(coder: NSCoder) { nil }

  /// The screens, root first.
  public var viewControllers: [UIViewController] { stack.viewControllers }

  /// Fills the view with the stack.
  open override func viewDidLoad() {
    super.viewDidLoad()
    view.fill(with: stack.view)
    // With its own delegate, UIKit turns the swipe off for a screen that has a custom left bar item.
    stack.interactivePopGestureRecognizer?.delegate = self
  }

  /// Pushes a screen.
  public func push(
    _ viewController: UIViewController, animated: Bool = true, file: StaticString = #fileID, line: UInt = #line
  ) {
    Caller.record(file: file, line: line) { pushed.push(viewController, animated: animated, completion: nil) }
  }

  /// Pushes a coordinator's first screen, and keeps the coordinator until that screen leaves.
  public func push(
    coordinator: any RootedCoordinator, animated: Bool = true, file: StaticString = #fileID, line: UInt = #line
  ) {
    let root = coordinator.rootViewController
    let key = ObjectIdentifier(root)
    pushed.sweepIfIdle()
    guard Caller.run(file: file, line: line, { pushed.accepts(root) }) else { return }
    Caller.record(file: file, line: line) {
      Navviz.created(coordinator)
      Navviz.assign(screen: root, to: coordinator)
      coordinators[key] = coordinator
      pushed.push(root, animated: animated) { [weak self] in _ = self?.coordinators.removeValue(forKey: key) }
    }
  }

  /// Pops the top screen.
  public func pop(animated: Bool = true, file: StaticString = #fileID, line: UInt = #line) {
    Caller.record(file: file, line: line) {
      pushed.remove { stack in stack.popViewController(animated: animated).map { [$0] } }
    }
  }

  /// Drops the coordinators whose first screen has left.
  open func navigationController(
    _ navigationController: UINavigationController, didShow viewController: UIViewController, animated: Bool
  ) {
    pushed.sweep()
  }

  /// Allows the back swipe except on the root, where it would block later pushes.
  open func gestureRecognizerShouldBegin(_ gestureRecognizer: UIGestureRecognizer) -> Bool {
    stack.viewControllers.count > 1 && stack.transitionCoordinator == nil
  }
}
