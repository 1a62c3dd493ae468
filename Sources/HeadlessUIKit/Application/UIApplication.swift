/// The running app, which opens nothing and stays in front.
@MainActor
public final class UIApplication: NSObject {
  /// An option for opening a URL.
  public enum OpenExternalURLOptionsKey: Sendable {
    case universalLinksOnly
  }

  /// The only app.
  public static let shared: UIApplication = UIApplication()
  /// The address of the app's page in Settings.
  public nonisolated static let openSettingsURLString: String = "app-settings:"
  /// Never posted, unless a test does so.
  public nonisolated static let didBecomeActiveNotification: Notification.Name = Notification.Name(
    "UIApplicationDidBecomeActiveNotification")
  /// Never posted, unless a test does so.
  public nonisolated static let willEnterForegroundNotification: Notification.Name = Notification.Name(
    "UIApplicationWillEnterForegroundNotification")
  /// Never posted, unless a test does so.
  public nonisolated static let didEnterBackgroundNotification: Notification.Name = Notification.Name(
    "UIApplicationDidEnterBackgroundNotification")

  /// Returns false, since there is no other app.
  public func canOpenURL(_ url: URL) -> Bool { false }

  /// Reports on a later turn that the URL could not be opened.
  public func open(
    _ url: URL, options: [OpenExternalURLOptionsKey: Any] = [:], completionHandler: (@MainActor (Bool) -> Void)? = nil
  ) {
    Task { completionHandler?(false) }
  }
}

/// The scene that a window is made for.
open class UIWindowScene: UIResponder {}
