/// The top of a hierarchy. A root controller counts as displayed whether or not the window was made visible.
open class UIWindow: UIView {
  /// Holds the root out of sight of a heap reader, as a controller's links are.
  private let links: ControllerLinks = ControllerLinks()

  /// How the controllers in this window behave where reports of UIKit disagree. Real UIKit has no such property.
  public var headlessBehavior: HeadlessBehavior = HeadlessBehavior()

  /// Whether `makeKeyAndVisible()` was called.
  open private(set) var isKeyWindow: Bool = false

  /// The controller that fills the window. Replacing it does not dismiss its modals.
  open var rootViewController: UIViewController? {
    get { links.shown }
    set {
      let old = links.shown
      guard old !== newValue else { return }
      if old?.links.window === self { old?.links.window = nil }
      links.shown = newValue
      newValue?.links.window = self
      HierarchyEvent.send(.setRoot, in: self, subject: newValue)
      UIViewController.swap(old, for: newValue)
    }
  }

  /// Shows the window and makes it the key window.
  open func makeKeyAndVisible() {
    isHidden = false
    makeKey()
  }

  /// Makes the window the key window.
  open func makeKey() { isKeyWindow = true }

  /// Gives up being the key window.
  open func resignKey() { isKeyWindow = false }
}

/// The display, for code that sizes a window by it.
@MainActor
public final class UIScreen: NSObject {
  /// The only display.
  public static let main: UIScreen = UIScreen()
  /// The size of a phone.
  public let bounds: CGRect = CGRect(x: 0, y: 0, width: 390, height: 844)
}
