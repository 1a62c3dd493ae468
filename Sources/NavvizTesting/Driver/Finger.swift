import PortableUIKit

// Makes a gesture that has been found possible. HeadlessUIKit plays it out. UIKit has no public way to make one, so
// there its calls and callbacks are replayed.

#if canImport(UIKit)
  @MainActor
  enum Finger {
    static let canCancel: Bool = false

    static func recognizer(in stack: UINavigationController, isFromEdge: Bool) -> UIGestureRecognizer? {
      if isFromEdge { return stack.interactivePopGestureRecognizer }
      guard #available(iOS 26, *) else { return nil }
      return stack.interactiveContentPopGestureRecognizer
    }

    static func hasSystemDelegate(_ recognizer: UIGestureRecognizer, in stack: UINavigationController) -> Bool {
      recognizer.delegate.map { NSStringFromClass(type(of: $0)).hasPrefix("_UI") } ?? false
    }

    static func delegateSuppliesAnimators(in stack: UINavigationController) -> Bool {
      let selector = #selector(UINavigationControllerDelegate.navigationController(_:animationControllerFor:from:to:))
      return stack.delegate?.responds(to: selector) ?? false
    }

    static func mayBegin(_ recognizer: UIGestureRecognizer) -> Bool {
      recognizer.delegate?.gestureRecognizerShouldBegin?(recognizer) ?? true
    }

    static func swipeBack(in stack: UINavigationController, cancelled: Bool) { stack.popViewController(animated: true) }

    static func mayDismiss(_ sheet: UIViewController, isPinned: Bool) -> Bool {
      guard let presentation = sheet.presentationController else { return false }
      if !isPinned, presentation.delegate?.presentationControllerShouldDismiss?(presentation) ?? true { return true }
      presentation.delegate?.presentationControllerDidAttemptToDismiss?(presentation)
      return false
    }

    static func swipeDown(_ sheet: UIViewController, cancelled: Bool) {
      guard let presentation = sheet.presentationController else { return }
      presentation.delegate?.presentationControllerWillDismiss?(presentation)
      sheet.dismiss(animated: true) { presentation.delegate?.presentationControllerDidDismiss?(presentation) }
    }

    static func tap(_ tab: UIViewController, in tabs: UITabBarController, select: () -> Void) {
      guard tabs.delegate?.tabBarController?(tabs, shouldSelect: tab) ?? true else { return }
      select()
      tabs.delegate?.tabBarController?(tabs, didSelect: tab)
    }

    static func tapper(for item: UIBarButtonItem) -> (() -> Void)? {
      if let action = item.primaryAction { return { UIControl().sendAction(action) } }
      guard let selector = item.action else { return nil }
      return { UIApplication.shared.sendAction(selector, to: item.target, from: item, for: nil) }
    }

    static func tapper(for action: UIAlertAction, in alert: UIAlertController) -> (() -> Void)? { nil }
  }
#else
  @MainActor
  enum Finger {
    static let canCancel: Bool = true

    static func recognizer(in stack: UINavigationController, isFromEdge: Bool) -> UIGestureRecognizer? {
      isFromEdge ? stack.interactivePopGestureRecognizer : stack.interactiveContentPopGestureRecognizer
    }

    static func hasSystemDelegate(_ recognizer: UIGestureRecognizer, in stack: UINavigationController) -> Bool {
      stack.hasSystemDelegate(recognizer)
    }

    static func delegateSuppliesAnimators(in stack: UINavigationController) -> Bool { stack.delegateSuppliesAnimators }

    static func mayBegin(_ recognizer: UIGestureRecognizer) -> Bool {
      recognizer.delegate?.gestureRecognizerShouldBegin(recognizer) ?? true
    }

    static func swipeBack(in stack: UINavigationController, cancelled: Bool) {
      stack.simulateSwipeBack(cancelled: cancelled)
    }

    static func mayDismiss(_ sheet: UIViewController, isPinned: Bool) -> Bool {
      guard let presentation = sheet.activePresentationController else { return false }
      if !isPinned, presentation.delegate?.presentationControllerShouldDismiss(presentation) ?? true { return true }
      presentation.delegate?.presentationControllerDidAttemptToDismiss(presentation)
      return false
    }

    static func swipeDown(_ sheet: UIViewController, cancelled: Bool) { sheet.simulateSwipeDown(cancelled: cancelled) }

    static func tap(_ tab: UIViewController, in tabs: UITabBarController, select: () -> Void) {
      guard tabs.delegate?.tabBarController(tabs, shouldSelect: tab) ?? true else { return }
      select()
      tabs.delegate?.tabBarController(tabs, didSelect: tab)
    }

    static func tapper(for item: UIBarButtonItem) -> (() -> Void)? {
      if let action = item.primaryAction { return action.simulateTap }
      return (item.customView as? UIControl).map { control in { control.sendActions(for: .touchUpInside) } }
    }

    static func tapper(for action: UIAlertAction, in alert: UIAlertController) -> (() -> Void)? {
      { alert.simulateTap(on: action) }
    }
  }
#endif
