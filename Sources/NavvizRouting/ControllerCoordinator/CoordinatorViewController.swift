import NavvizHooks
import PortableUIKit

/// A coordinator that is itself a screen, so that UIKit's stack keeps it alive and frees it.
///
/// Any screen can start one, and none should keep it. This is the pattern of Tomasz Załoga's "A simple Coordinator
/// Pattern for iOS App".
open class CoordinatorViewController: UIViewController {
  /// The stack onto which this coordinator pushes itself. It is held weakly, because it holds the coordinator.
  public private(set) weak var stack: UINavigationController?
  /// The screen that this coordinator embeds.
  public private(set) var content: UIViewController?

  /// Creates a coordinator that is not shown yet.
  public init(stack: UINavigationController?, file: StaticString = #fileID, line: UInt = #line) {
    self.stack = stack
    super.init(nibName: nil, bundle: nil)
    Navviz.track(coordinator: self, file: file, line: line)
  }

  /// Not supported: a coordinator is made in code.
  @available(*, unavailable)
  public required init?(coder: NSCoder) { nil }

  /// The bar items of the content.
  open override var navigationItem: UINavigationItem { content?.navigationItem ?? super.navigationItem }

  /// Embeds the content, replacing any other, and pushes this coordinator unless it is shown already.
  public func start(
    with content: UIViewController, animated: Bool = true, file: StaticString = #fileID, line: UInt = #line
  ) {
    let isStarted = self.content != nil
    Caller.record(file: file, line: line) { embed(content) }
    guard !isStarted || parent == nil else { return }
    guard let stack else {
      return Caller.run(file: file, line: line) { refuse("cannot push \(type(of: self)), because its stack is gone.") }
    }
    Caller.record(file: file, line: line) { stack.pushViewController(self, animated: animated) }
  }

  /// Takes this coordinator, and every screen above it, off the stack.
  public func finish(animated: Bool = true, file: StaticString = #fileID, line: UInt = #line) {
    guard let stack, let index = stack.viewControllers.firstIndex(of: self), index > 0 else { return }
    Caller.record(file: file, line: line) {
      _ = stack.popToViewController(stack.viewControllers[index - 1], animated: animated)
    }
  }

  private func embed(_ screen: UIViewController) {
    guard screen !== content else { return }
    content?.willMove(toParent: nil)
    content?.view.removeFromSuperview()
    content?.removeFromParent()
    content = screen
    addChild(screen)
    view.fill(with: screen.view)
    screen.didMove(toParent: self)
    title = screen.title
  }
}
