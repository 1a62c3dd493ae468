import PortableUIKit

// Optional protocol methods are spelled differently with and without Objective-C. This file holds both spellings.

#if canImport(UIKit)
  extension UINavigationControllerDelegate {
    func forwardWillShow(_ screen: UIViewController, in stack: UINavigationController, animated: Bool) {
      navigationController?(stack, willShow: screen, animated: animated)
    }

    func forwardDidShow(_ screen: UIViewController, in stack: UINavigationController, animated: Bool) {
      navigationController?(stack, didShow: screen, animated: animated)
    }
  }

  extension UIAdaptivePresentationControllerDelegate {
    func forwardShouldDismiss(_ sheet: UIPresentationController) -> Bool {
      presentationControllerShouldDismiss?(sheet) ?? true
    }

    func forwardWillDismiss(_ sheet: UIPresentationController) { presentationControllerWillDismiss?(sheet) }
    func forwardDidDismiss(_ sheet: UIPresentationController) { presentationControllerDidDismiss?(sheet) }

    func forwardDidAttemptToDismiss(_ sheet: UIPresentationController) {
      presentationControllerDidAttemptToDismiss?(sheet)
    }
  }

  extension Router {
    open override func responds(to selector: Selector!) -> Bool {
      super.responds(to: selector) || forwardee?.responds(to: selector) == true
    }

    open override func forwardingTarget(for selector: Selector!) -> Any? { forwardee }
  }

  extension ModalWatcher {
    override func responds(to selector: Selector!) -> Bool {
      super.responds(to: selector) || forwardee?.responds(to: selector) == true
    }

    override func forwardingTarget(for selector: Selector!) -> Any? { forwardee }
  }

  extension UINavigationController {
    var backSwipeRecognizers: [UIGestureRecognizer] {
      if #available(iOS 26, *) {
        return [interactivePopGestureRecognizer, interactiveContentPopGestureRecognizer].compactMap { $0 }
      }
      return [interactivePopGestureRecognizer].compactMap { $0 }
    }
  }
#else
  extension UINavigationControllerDelegate {
    func forwardWillShow(_ screen: UIViewController, in stack: UINavigationController, animated: Bool) {
      navigationController(stack, willShow: screen, animated: animated)
    }

    func forwardDidShow(_ screen: UIViewController, in stack: UINavigationController, animated: Bool) {
      navigationController(stack, didShow: screen, animated: animated)
    }
  }

  extension UIAdaptivePresentationControllerDelegate {
    func forwardShouldDismiss(_ sheet: UIPresentationController) -> Bool { presentationControllerShouldDismiss(sheet) }
    func forwardWillDismiss(_ sheet: UIPresentationController) { presentationControllerWillDismiss(sheet) }
    func forwardDidDismiss(_ sheet: UIPresentationController) { presentationControllerDidDismiss(sheet) }

    func forwardDidAttemptToDismiss(_ sheet: UIPresentationController) {
      presentationControllerDidAttemptToDismiss(sheet)
    }
  }

  extension Router: ForwardsOptionalMethods {
    package var forwardingTarget: AnyObject? { forwardee }
  }

  extension UINavigationController {
    var backSwipeRecognizers: [UIGestureRecognizer] {
      [interactivePopGestureRecognizer, interactiveContentPopGestureRecognizer].compactMap { $0 }
    }
  }
#endif
