import NavvizTrace
import PortableUIKit

/// A call to UIKit that a swizzle has intercepted, and what to report once it returns.
///
/// It reads only public API and has no Objective-C in it, so it is tested on every platform.
@MainActor
struct InterceptedCall {
  typealias Reporter = @MainActor (NavigationEvent, _ container: UIResponder, _ subject: UIViewController?) -> Void

  /// A part of the hierarchy that a call changes.
  private enum Part: Equatable {
    /// A controller's children and selected tab, or a window's root.
    case content(of: ObjectIdentifier)
    case presentation(of: ObjectIdentifier)
    case dismissal(of: ObjectIdentifier)
  }

  /// UIKit's methods call one another, as the `viewControllers` setter calls `setViewControllers`. Only the outermost
  /// call for a part is reported.
  private static var partsBeingChanged: [Part] = []

  private let part: Part?
  private let container: UIResponder
  /// Read after the call. Nil if the call changed nothing.
  private let outcome: () -> (event: NavigationEvent, subject: UIViewController?)?

  /// Runs UIKit's own method, and reports what it changed. Off the main thread it only runs the method.
  nonisolated static func run<Result>(
    _ original: () -> Result, reporter: @escaping Reporter = UIKitObserver.report,
    as describe: @MainActor () -> InterceptedCall?
  ) -> Result {
    nonisolated(unsafe) var call: InterceptedCall?
    // The pools matter in a `deinit`, where an autoreleased reference would outlive its object.
    MainThread.ifCurrent { autoreleasepool { call = describe()?.begin() } }
    let result: Result = original()
    MainThread.ifCurrent { autoreleasepool { call?.end(reporter: reporter) } }
    return result
  }

  private func begin() -> InterceptedCall? {
    guard let part else { return self }
    guard !Self.partsBeingChanged.contains(part) else { return nil }
    Self.partsBeingChanged.append(part)
    return self
  }

  private func end(reporter: @escaping Reporter) {
    Self.partsBeingChanged.removeAll { $0 == part }
    let window: UIWindow? = container as? UIWindow ?? (container as? UIViewController)?.hostWindow
    guard window?.isSystemWindow != true else { return }
    // A call that changed nothing yet may have been put off until a transition ends.
    guard let (event, subject) = outcome() else { return reporter(.progress, container, nil) }
    reporter(event, container, subject)
    if case .action(let action) = event, action == .pop || action == .dismiss, let subject {
      watchForCancellation(of: subject, reporter: reporter)
    }
  }

  /// UIKit calls no public method when a cancelled swipe puts its screen back.
  private func watchForCancellation(of screen: UIViewController, reporter: @escaping Reporter) {
    let transition = (container as? UIViewController)?.transitionCoordinator
    guard let transition, transition.initiallyInteractive else { return }
    transition.animate(alongsideTransition: nil) { [weak container, weak screen] context in
      if context.isCancelled, let container { reporter(.action(.cancel), container, screen) }
    }
  }
}

// Each of these is made just before UIKit's method runs.
extension InterceptedCall {
  static func push(_ screen: UIViewController, in stack: UINavigationController) -> InterceptedCall {
    changeOfContent(in: stack) { (stack.viewControllers.contains(screen) ? .action(.push) : .queue, screen) }
  }

  /// Compares the top screens, since a pop of several may return nothing and still list the old top.
  static func pop(in stack: UINavigationController) -> InterceptedCall {
    let oldTop: UIViewController? = stack.topViewController
    return changeOfContent(in: stack) { stack.topViewController === oldTop ? nil : (.action(.pop), oldTop) }
  }

  static func setStack(to screens: [UIViewController], in stack: UINavigationController) -> InterceptedCall {
    changeOfContent(in: stack) { (.action(.setStack), screens.last) }
  }

  static func selectTab(in tabs: UITabBarController) -> InterceptedCall {
    let oldTab: UIViewController? = tabs.selectedViewController
    return changeOfContent(in: tabs) {
      let newTab: UIViewController? = tabs.selectedViewController
      return newTab === oldTab ? nil : (.action(.selectTab), newTab)
    }
  }

  static func setTabs(in tabs: UITabBarController) -> InterceptedCall {
    changeOfContent(in: tabs) { (.action(.setTabs), nil) }
  }

  static func setRoot(to root: UIViewController?, in window: UIWindow) -> InterceptedCall {
    changeOfContent(in: window) { (.action(.setRoot), root) }
  }

  static func embed(_ child: UIViewController, in parent: UIViewController) -> InterceptedCall? {
    guard !managesOwnChildren(parent), child.parent !== parent else { return nil }
    return changeOfContent(in: parent) { (.action(.embed), child) }
  }

  static func unembed(_ child: UIViewController) -> InterceptedCall? {
    guard let parent = child.parent, !managesOwnChildren(parent) else { return nil }
    return changeOfContent(in: parent) { (.action(.unembed), child) }
  }

  static func present(_ modal: UIViewController, on presenter: UIViewController) -> InterceptedCall {
    let isPresenting: Bool = presenter.presentedViewController.map { !$0.isBeingDismissed && $0 !== modal } ?? false
    let isRefused: Bool = isPresenting || presenter.isDetached
    return InterceptedCall(part: .presentation(of: ObjectIdentifier(modal)), container: presenter) {
      (isRefused ? .refusal : .action(.present), modal)
    }
  }

  /// A controller dismisses the modal above it, or else the modal that it is part of.
  static func dismiss(from controller: UIViewController) -> InterceptedCall? {
    guard
      let modal = controller.presentedViewController ?? controller.presentingViewController?.presentedViewController,
      let presenter = modal.presentingViewController
    else { return nil }
    return InterceptedCall(part: .dismissal(of: ObjectIdentifier(modal)), container: presenter) {
      (.action(.dismiss), modal)
    }
  }

  /// A call that changes no container, and shows that callbacks are due or being delivered.
  static func progress(in container: UIResponder) -> InterceptedCall {
    InterceptedCall(part: nil, container: container) { nil }
  }

  private static func changeOfContent(
    in container: UIResponder, outcome: @escaping () -> (event: NavigationEvent, subject: UIViewController?)?
  ) -> InterceptedCall {
    InterceptedCall(part: .content(of: ObjectIdentifier(container)), container: container, outcome: outcome)
  }

  /// Stacks and tab controllers add and remove children as part of changes that are reported under their own names,
  /// and often only when the transition ends.
  private static func managesOwnChildren(_ parent: UIViewController) -> Bool {
    parent is UINavigationController || parent is UITabBarController
  }
}

extension UIViewController {
  /// Whether it is in no window and in no modal, as after it was popped.
  fileprivate var isDetached: Bool {
    let outermost: UIViewController = Array(sequence(first: self, next: \.parent)).last ?? self
    return outermost.presentingViewController == nil && outermost.presentedViewController == nil
      && outermost.hostWindow == nil
  }
}
