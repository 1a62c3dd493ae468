import Foundation
import PortableUIKit

// How the recorder hears that the hierarchy changed: from HeadlessUIKit, or by swizzling UIKit while recording.

#if canImport(UIKit)
  package enum HierarchySignal {
    static let skippedTypes: [Any.Type] = []

    /// Animations take real time, so a turn waits a little.
    package static func afterTurn(_ work: @escaping @Sendable () -> Void) {
      DispatchQueue.main.asyncAfter(deadline: .now() + .milliseconds(10), execute: work)
    }

    static func install() {
      let (stack, tabs, screen) = (UINavigationController.self, UITabBarController.self, UIViewController.self)
      swap(stack, #selector(stack.pushViewController(_:animated:)), #selector(stack.navviz_push(_:animated:)))
      swap(stack, #selector(stack.popViewController(animated:)), #selector(stack.navviz_pop(animated:)))
      swap(stack, #selector(stack.popToViewController(_:animated:)), #selector(stack.navviz_pop(to:animated:)))
      swap(stack, #selector(stack.popToRootViewController(animated:)), #selector(stack.navviz_popToRoot(animated:)))
      swap(stack, #selector(stack.setViewControllers(_:animated:)), #selector(stack.navviz_set(_:animated:)))
      swap(tabs, #selector(setter: tabs.selectedViewController), #selector(tabs.navviz_select(_:)))
      swap(screen, #selector(screen.present(_:animated:completion:)), #selector(screen.navviz_present(_:_:_:)))
      swap(screen, #selector(screen.dismiss(animated:completion:)), #selector(screen.navviz_dismiss(_:_:)))
      swap(screen, #selector(screen.viewDidAppear(_:)), #selector(screen.navviz_viewDidAppear(_:)))
      swap(screen, #selector(screen.viewDidDisappear(_:)), #selector(screen.navviz_viewDidDisappear(_:)))
      swap(UIWindow.self, #selector(setter: UIWindow.rootViewController), #selector(UIWindow.navviz_setRoot(_:)))
    }

    private static func swap(_ type: AnyClass, _ original: Selector, _ replacement: Selector) {
      guard let old = class_getInstanceMethod(type, original), let new = class_getInstanceMethod(type, replacement)
      else { return }
      method_exchangeImplementations(old, new)
    }
  }

  extension UIViewController {
    package var hasPendingCallbacks: Bool { transitionCoordinator != nil }
    var hostWindow: UIWindow? { viewIfLoaded?.window }
    var laidOutChildren: [UIViewController] {
      (self as? UINavigationController)?.viewControllers ?? (self as? UITabBarController)?.viewControllers ?? children
    }

    @objc fileprivate func navviz_present(_ modal: UIViewController, _ animated: Bool, _ completion: (() -> Void)?) {
      navviz_present(modal, animated, completion)
      Recorder.shared.hear(.action(.present), in: self, subject: modal)
    }

    @objc fileprivate func navviz_dismiss(_ animated: Bool, _ completion: (() -> Void)?) {
      let modal = presentedViewController ?? self
      let presenter = modal.presentingViewController
      navviz_dismiss(animated, completion)
      if let presenter { Recorder.shared.hear(.action(.dismiss), in: presenter, subject: modal) }
    }

    @objc fileprivate func navviz_viewDidAppear(_ animated: Bool) {
      navviz_viewDidAppear(animated)
      Recorder.shared.hear(.progress, in: parent ?? self, subject: nil)
    }

    @objc fileprivate func navviz_viewDidDisappear(_ animated: Bool) {
      navviz_viewDidDisappear(animated)
      Recorder.shared.hear(.progress, in: self, subject: nil)
    }
  }

  extension UINavigationController {
    @objc fileprivate func navviz_push(_ screen: UIViewController, animated: Bool) {
      navviz_push(screen, animated: animated)
      Recorder.shared.hear(viewControllers.contains(screen) ? .action(.push) : .queue, in: self, subject: screen)
    }

    @objc fileprivate func navviz_pop(animated: Bool) -> UIViewController? {
      report([navviz_pop(animated: animated)].compactMap { $0 })?.last
    }

    @objc fileprivate func navviz_pop(to screen: UIViewController, animated: Bool) -> [UIViewController]? {
      report(navviz_pop(to: screen, animated: animated))
    }

    @objc fileprivate func navviz_popToRoot(animated: Bool) -> [UIViewController]? {
      report(navviz_popToRoot(animated: animated))
    }

    @objc fileprivate func navviz_set(_ screens: [UIViewController], animated: Bool) {
      navviz_set(screens, animated: animated)
      Recorder.shared.hear(.action(.setStack), in: self, subject: screens.last)
    }

    private func report(_ popped: [UIViewController]?) -> [UIViewController]? {
      if let top = popped?.last { Recorder.shared.hear(.action(.pop), in: self, subject: top) }
      return popped
    }
  }

  extension UITabBarController {
    @objc fileprivate func navviz_select(_ tab: UIViewController?) {
      navviz_select(tab)
      Recorder.shared.hear(.action(.selectTab), in: self, subject: tab)
    }
  }

  extension UIWindow {
    @objc fileprivate func navviz_setRoot(_ root: UIViewController?) {
      navviz_setRoot(root)
      Recorder.shared.hear(.action(.setRoot), in: self, subject: root)
    }
  }
#else
  package enum HierarchySignal {
    /// UIKit's own references are read through its public API, on both platforms alike.
    static let skippedTypes: [Any.Type] = [ControllerLinks.self]

    package static func afterTurn(_ work: @escaping @Sendable () -> Void) { DispatchQueue.main.async(execute: work) }

    static func install() {
      HierarchyEvent.observer = { Recorder.shared.hear(news(of: $0.kind), in: $0.container, subject: $0.subject) }
      HierarchyEvent.deallocationObserver = { Recorder.shared.hearRelease(of: UInt(bitPattern: $0)) }
    }

    private static func news(of kind: HierarchyEvent.Kind) -> Recorder.News {
      switch kind {
      case .push: .action(.push)
      case .pop: .action(.pop)
      case .setStack: .action(.setStack)
      case .present: .action(.present)
      case .dismiss: .action(.dismiss)
      case .selectTab: .action(.selectTab)
      case .setTabs: .action(.setTabs)
      case .setRoot: .action(.setRoot)
      case .embed: .action(.embed)
      case .unembed: .action(.unembed)
      case .restore: .action(.cancel)
      case .queue: .queue
      case .progress: .progress
      }
    }
  }
#endif
