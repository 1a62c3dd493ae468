#if canImport(UIKit)
  import UIKit

  /// Exchanges UIKit's navigation methods for the replacements below, each of which calls the original by its own name.
  ///
  /// The replacements are `nonisolated`: a main-actor `@objc` method traps off the main thread, where UIKit does not.
  enum Swizzles {
    static func install() {
      let stack: UINavigationController.Type = UINavigationController.self
      swap(stack, #selector(stack.pushViewController(_:animated:)), #selector(stack.navvizPush(_:animated:)))
      swap(stack, #selector(stack.popViewController(animated:)), #selector(stack.navvizPop(animated:)))
      swap(stack, #selector(stack.popToViewController(_:animated:)), #selector(stack.navvizPop(to:animated:)))
      swap(stack, #selector(stack.popToRootViewController(animated:)), #selector(stack.navvizPopToRoot(animated:)))
      swap(stack, #selector(stack.setViewControllers(_:animated:)), #selector(stack.navvizSetStack(_:animated:)))
      swap(stack, #selector(setter: stack.viewControllers), #selector(stack.navvizSetStack(_:)))

      let tabs: UITabBarController.Type = UITabBarController.self
      swap(tabs, #selector(tabs.setViewControllers(_:animated:)), #selector(tabs.navvizSetTabs(_:animated:)))
      swap(tabs, #selector(setter: tabs.viewControllers), #selector(tabs.navvizSetTabs(_:)))
      swap(tabs, #selector(setter: tabs.selectedViewController), #selector(tabs.navvizSelect(tab:)))
      swap(tabs, #selector(setter: tabs.selectedIndex), #selector(tabs.navvizSelect(index:)))

      let screen: UIViewController.Type = UIViewController.self
      swap(screen, #selector(screen.present(_:animated:completion:)), #selector(screen.navvizPresent(_:_:_:)))
      swap(screen, #selector(screen.dismiss(animated:completion:)), #selector(screen.navvizDismiss(_:_:)))
      swap(screen, #selector(screen.addChild(_:)), #selector(screen.navvizAddChild(_:)))
      swap(screen, #selector(screen.removeFromParent), #selector(screen.navvizRemoveFromParent))
      swap(screen, #selector(screen.viewWillAppear(_:)), #selector(screen.navvizViewWillAppear(_:)))
      swap(screen, #selector(screen.viewDidAppear(_:)), #selector(screen.navvizViewDidAppear(_:)))
      swap(screen, #selector(screen.viewDidDisappear(_:)), #selector(screen.navvizViewDidDisappear(_:)))
      observeInitializer(named: "initWithNibName:bundle:")
      observeInitializer(named: "initWithCoder:")

      let window: UIWindow.Type = UIWindow.self
      swap(window, #selector(setter: window.rootViewController), #selector(window.navvizSetRoot(_:)))
      swap(window, #selector(window.makeKeyAndVisible), #selector(window.navvizMakeKeyAndVisible))
    }

    /// An initializer takes over its receiver and returns it retained, which a method in Swift cannot say. So this
    /// replacement passes plain pointers. The replacement for `initWithCoder:` hands on a second argument that nothing reads.
    private static func observeInitializer(named name: String) {
      typealias Pointer = UnsafeRawPointer?
      typealias Initializer = @convention(c) (Pointer, Selector, Pointer, Pointer) -> Pointer
      let selector: Selector = sel_registerName(name)
      guard let method = class_getInstanceMethod(UIViewController.self, selector) else { return }
      let original: Initializer = unsafeBitCast(method_getImplementation(method), to: Initializer.self)
      let replacement: @convention(block) (Pointer, Pointer, Pointer) -> Pointer = { receiver, first, second in
        let controller: Pointer = original(receiver, selector, first, second)
        Recorder.shared.handleCreation(of: UInt(bitPattern: controller))
        return controller
      }
      method_setImplementation(method, imp_implementationWithBlock(replacement))
    }

    private static func swap(_ type: AnyClass, _ original: Selector, _ replacement: Selector) {
      guard let old = class_getInstanceMethod(type, original), let new = class_getInstanceMethod(type, replacement)
      else { return }
      method_exchangeImplementations(old, new)
    }
  }

  extension UINavigationController {
    @objc fileprivate dynamic nonisolated func navvizPush(_ screen: UIViewController, animated: Bool) {
      InterceptedCall.run({ navvizPush(screen, animated: animated) }, as: { .push(screen, in: self) })
    }

    @objc fileprivate dynamic nonisolated func navvizPop(animated: Bool) -> UIViewController? {
      InterceptedCall.run({ navvizPop(animated: animated) }, as: { .pop(in: self) })
    }

    @objc fileprivate dynamic nonisolated func navvizPop(to screen: UIViewController, animated: Bool)
      -> [UIViewController]?
    {
      InterceptedCall.run({ navvizPop(to: screen, animated: animated) }, as: { .pop(in: self) })
    }

    @objc fileprivate dynamic nonisolated func navvizPopToRoot(animated: Bool) -> [UIViewController]? {
      InterceptedCall.run({ navvizPopToRoot(animated: animated) }, as: { .pop(in: self) })
    }

    @objc fileprivate dynamic nonisolated func navvizSetStack(_ screens: [UIViewController], animated: Bool) {
      InterceptedCall.run({ navvizSetStack(screens, animated: animated) }, as: { .setStack(to: screens, in: self) })
    }

    @objc fileprivate dynamic nonisolated func navvizSetStack(_ screens: [UIViewController]) {
      InterceptedCall.run({ navvizSetStack(screens) }, as: { .setStack(to: screens, in: self) })
    }
  }

  extension UITabBarController {
    @objc fileprivate dynamic nonisolated func navvizSetTabs(_ tabs: [UIViewController]?, animated: Bool) {
      InterceptedCall.run({ navvizSetTabs(tabs, animated: animated) }, as: { .setTabs(in: self) })
    }

    @objc fileprivate dynamic nonisolated func navvizSetTabs(_ tabs: [UIViewController]?) {
      InterceptedCall.run({ navvizSetTabs(tabs) }, as: { .setTabs(in: self) })
    }

    @objc fileprivate dynamic nonisolated func navvizSelect(tab: UIViewController?) {
      InterceptedCall.run({ navvizSelect(tab: tab) }, as: { .selectTab(in: self) })
    }

    @objc fileprivate dynamic nonisolated func navvizSelect(index: Int) {
      InterceptedCall.run({ navvizSelect(index: index) }, as: { .selectTab(in: self) })
    }
  }

  extension UIViewController {
    @objc fileprivate dynamic nonisolated func navvizPresent(
      _ modal: UIViewController, _ animated: Bool, _ done: (() -> Void)?
    ) {
      InterceptedCall.run({ navvizPresent(modal, animated, done) }, as: { .present(modal, on: self) })
    }

    @objc fileprivate dynamic nonisolated func navvizDismiss(_ animated: Bool, _ done: (() -> Void)?) {
      InterceptedCall.run({ navvizDismiss(animated, done) }, as: { .dismiss(from: self) })
    }

    @objc fileprivate dynamic nonisolated func navvizAddChild(_ child: UIViewController) {
      InterceptedCall.run({ navvizAddChild(child) }, as: { .embed(child, in: self) })
    }

    @objc fileprivate dynamic nonisolated func navvizRemoveFromParent() {
      InterceptedCall.run({ navvizRemoveFromParent() }, as: { .unembed(self) })
    }

    @objc fileprivate dynamic nonisolated func navvizViewWillAppear(_ animated: Bool) {
      InterceptedCall.run({ navvizViewWillAppear(animated) }, as: { .progress(in: parent ?? self) })
    }

    @objc fileprivate dynamic nonisolated func navvizViewDidAppear(_ animated: Bool) {
      InterceptedCall.run({ navvizViewDidAppear(animated) }, as: { .progress(in: parent ?? self) })
    }

    @objc fileprivate dynamic nonisolated func navvizViewDidDisappear(_ animated: Bool) {
      InterceptedCall.run({ navvizViewDidDisappear(animated) }, as: { .progress(in: self) })
    }
  }

  extension UIWindow {
    @objc fileprivate dynamic nonisolated func navvizSetRoot(_ root: UIViewController?) {
      InterceptedCall.run({ navvizSetRoot(root) }, as: { .setRoot(to: root, in: self) })
    }

    @objc fileprivate dynamic nonisolated func navvizMakeKeyAndVisible() {
      InterceptedCall.run({ navvizMakeKeyAndVisible() }, as: { .progress(in: self) })
    }
  }
#endif
