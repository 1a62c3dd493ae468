import NavvizHooks
import PortableUIKit

/// Says on standard error why a call did nothing. UIKit would crash on some of these and log the others.
func refuse(_ message: String) {
  try? FileHandle.standardError.write(contentsOf: Data("NavvizRouting: \(message)\n".utf8))
}

extension UINavigationController {
  /// Whether a screen can be pushed. If not, says why.
  func accepts(_ screen: UIViewController, isWaiting: Bool) -> Bool {
    if screen is UINavigationController {
      refuse(
        "cannot push \(type(of: screen)), which is a navigation controller. Present it, or override "
          + "toPresentable() to return the flow's first screen.")
      return false
    }
    if isWaiting || viewControllers.contains(screen) {
      refuse("cannot push \(type(of: screen)), which is in the stack already. Pop to it, or push a new instance.")
      return false
    }
    return true
  }
}

extension UIViewController {
  /// Whether a modal can be presented from here. If not, says why.
  func canPresent(_ modal: UIViewController) -> Bool {
    let reason: String
    if let existing = presentedViewController, !existing.isBeingDismissed {
      reason = "\(type(of: existing)) is presented already. Dismiss it first, or present from its own router."
    } else if modal === self || modal.parent != nil
      || (modal.presentingViewController != nil && !modal.isBeingDismissed)
    {
      reason = "it is shown already. A presented flow needs a router of its own."
    } else {
      return true
    }
    refuse("cannot present \(type(of: modal)): \(reason)")
    return false
  }
}

extension Presentable {
  /// Returns the controller to show, and tells a recording that a coordinator stands behind it.
  func controllerToShow() -> UIViewController {
    let controller = toPresentable()
    if Navviz.isRecording, let coordinator = self as? Coordinator { Navviz.assign(screen: controller, to: coordinator) }
    return controller
  }
}
