/// The top of a hierarchy. A root controller counts as displayed whether or not the window was made visible.
open class UIWindow: UIView {
  /// A window's place in front of others.
  public enum Level: Sendable {
    case normal, statusBar, alert
  }

  /// Holds the root out of sight of a heap reader, as a controller's links are.
  private let links: ControllerLinks = ControllerLinks()

  /// How the controllers in this window behave where reports of UIKit disagree. Real UIKit has no such property.
  public var headlessBehavior: HeadlessBehavior = HeadlessBehavior()

  /// The window's place in front of others.
  open var windowLevel: Level = .normal
  /// The scene that the window was made for.
  open weak var windowScene: UIWindowScene?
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

  /// Creates a window for a scene.
  public convenience init(windowScene: UIWindowScene) {
    self.init(frame: UIScreen.main.bounds)
    self.windowScene = windowScene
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
