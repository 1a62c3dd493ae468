/// The running app, which opens nothing and stays in front. It keeps no delegate, scene or window alive.
@MainActor @preconcurrency
public final class UIApplication: UIResponder {
  /// An option for opening a URL in another app.
  public enum OpenExternalURLOptionsKey: Sendable {
    case universalLinksOnly
  }

  /// A detail of a URL that the app is asked to open.
  public enum OpenURLOptionsKey: Sendable {
    case sourceApplication, annotation, openInPlace
  }

  /// A reason why the app was launched.
  public enum LaunchOptionsKey: Sendable {
    case url, sourceApplication, remoteNotification, shortcutItem, userActivityDictionary, userActivityType, location
  }

  /// Whether the app is in front.
  public enum State: Sendable {
    case active, inactive, background
  }

  /// The only app.
  public static let shared = UIApplication()
  /// The address of the app's page in Settings.
  public nonisolated static let openSettingsURLString: String = "app-settings:"

  private var scenes: WeakList<UIScene> = WeakList()

  /// The app delegate.
  public weak var delegate: (any UIApplicationDelegate)?
  /// Always active.
  public var applicationState: State { .active }
  /// The scenes that are connected, those of other running tests included.
  public var connectedScenes: Set<UIScene> { Set(scenes.elements) }
  /// The window that was last made key, if it still is.
  public var keyWindow: UIWindow? { WindowList.latestKeyWindow }
  /// The app delegate, if it is a responder.
  public override var next: UIResponder? { delegate as? UIResponder }

  /// The windows with no scene and then those of each connected scene, those of other running tests included.
  public var windows: [UIWindow] {
    WindowList.of(nil).windows + scenes.elements.flatMap { ($0 as? UIWindowScene)?.windows ?? [] }
  }

  /// Returns false, since there is no other app.
  public func canOpenURL(_ url: URL) -> Bool { false }

  /// Reports on a later turn that the URL could not be opened.
  public func open(
    _ url: URL, options: [OpenExternalURLOptionsKey: Any] = [:], completionHandler: (@MainActor (Bool) -> Void)? = nil
  ) {
    Task { completionHandler?(false) }
  }

  /// Sets the delegate and sends it the launch calls. The caller keeps it alive. Real UIKit has no such method.
  public func launch(_ delegate: any UIApplicationDelegate, options: [LaunchOptionsKey: Any]? = nil) {
    self.delegate = delegate
    _ = delegate.application(self, willFinishLaunchingWithOptions: options)
    _ = delegate.application(self, didFinishLaunchingWithOptions: options)
    NotificationCenter.default.postOnMainQueue(Self.didFinishLaunchingNotification, object: self, userInfo: options)
    delegate.applicationDidBecomeActive(self)
  }

  func add(_ scene: UIScene) { scenes.append(scene) }
  func remove(_ scene: UIScene) { scenes.remove(scene) }
}
