/// The top of a hierarchy. A root controller counts as displayed whether or not the window was made visible.
open class UIWindow: UIView {
  /// A window's place in front of others.
  public enum Level: Sendable {
    case normal, statusBar, alert
  }

  /// Holds the root out of sight of a heap reader, as a controller's links are.
  private let links = ControllerLinks()

  /// How the controllers in this window behave where reports of UIKit disagree. Real UIKit has no such property.
  public var headlessBehavior = HeadlessBehavior()

  /// The window's place in front of others.
  open var windowLevel: Level = .normal
  /// Whether the app has shown the window and not hidden it since. A new window is neither shown nor hidden.
  private(set) var isShown: Bool = false

  /// Whether the root counts as displayed. Under ``UIKitEmulation/keptWindows`` it waits to be shown in a scene.
  private var displaysRoot: Bool = !UIKitEmulation.keptWindows.isEnabled

  /// The scene that lists the window.
  open weak var windowScene: UIWindowScene? {
    didSet {
      guard windowScene !== oldValue else { return }
      WindowList.of(oldValue).remove(self)
      siblings.add(self)
      displayRootIfReady()
    }
  }

  /// Whether this is the key window of its scene, or of the windows that have no scene.
  open var isKeyWindow: Bool { siblings.keyWindow === self }

  /// Whether the window is hidden. Hiding the key window makes the frontmost shown one key.
  open override var isHidden: Bool {
    didSet {
      let wasShown: Bool = isShown
      isShown = !isHidden
      if isHidden { siblings.passKey(from: self) }
      if UIKitEmulation.keptWindows.isEnabled { EmulatedHostApp.visibilityDidChange(of: self) }
      displayRootIfReady()
      if isShown != wasShown { post(isShown ? Self.didBecomeVisibleNotification : Self.didBecomeHiddenNotification) }
    }
  }

  /// The window's scene, or else the app.
  open override var next: UIResponder? { windowScene ?? UIApplication.shared }

  private var siblings: WindowList { WindowList.of(windowScene) }

  /// The controller that fills the window. Replacing it does not dismiss its modals.
  open var rootViewController: UIViewController? {
    get { links.shown }
    set {
      let old = links.shown
      guard old !== newValue else { return }
      if old?.links.window === self { old?.links.window = nil }
      links.shown = newValue
      if displaysRoot { newValue?.links.window = self }
      HierarchyEvent.send(.setRoot, in: self, subject: newValue)
      if displaysRoot { UIViewController.swap(old, for: newValue) }
    }
  }

  /// Creates a window with no scene.
  public override init(frame: CGRect) {
    super.init(frame: frame)
    finishInit()
  }

  /// Creates a window for a scene.
  public init(windowScene: UIWindowScene) {
    self.windowScene = windowScene
    super.init(frame: UIScreen.main.bounds)
    finishInit()
  }

  /// Creates a window with no scene. Nothing is decoded.
  public required init?(coder: NSCoder) {
    super.init(coder: coder)
    finishInit()
  }

  /// Shows the window and makes it the key window.
  open func makeKeyAndVisible() {
    isHidden = false
    makeKey()
  }

  /// Makes the window the key window, in place of any other in its scene.
  open func makeKey() { siblings.setKeyWindow(self) }

  /// Called when the window has become the key window.
  open func becomeKey() { post(Self.didBecomeKeyNotification) }

  /// Called when the window has stopped being the key window. A direct call gives that status up.
  open func resignKey() {
    siblings.forgetKey(self)
    post(Self.didResignKeyNotification)
  }

  private func finishInit() {
    siblings.add(self)
    if UIKitEmulation.keptWindows.isEnabled { super.isHidden = true }
  }

  private func displayRootIfReady() {
    guard !displaysRoot, isShown, windowScene != nil else { return }
    displaysRoot = true
    links.shown?.links.window = self
    UIViewController.swap(nil, for: links.shown)
  }

  private func post(_ name: Notification.Name) { NotificationCenter.default.postOnMainQueue(name, object: self) }
}
