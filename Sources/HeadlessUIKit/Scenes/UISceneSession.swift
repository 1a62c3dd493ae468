/// What the system remembers of a scene.
@MainActor @preconcurrency
open class UISceneSession: NSObject {
  /// What a scene is for.
  public enum Role: Sendable {
    case windowApplication, windowExternalDisplayNonInteractive
  }

  /// The scene, while it is connected.
  open internal(set) weak var scene: UIScene?
  /// What the scene is for.
  open var role: Role { configuration.role }
  /// How the scene was set up.
  public let configuration = UISceneConfiguration(name: nil, sessionRole: .windowApplication)
  /// A name that no other session has.
  public let persistentIdentifier: String = UUID().uuidString
  /// The activity from which the scene would be restored.
  open var stateRestorationActivity: NSUserActivity?
  /// Values of the app's choice.
  open var userInfo: [String: Any]?
}

/// The classes of which a scene would be made. They are stored only, since a test makes the delegate.
@MainActor @preconcurrency
open class UISceneConfiguration: NSObject {
  /// The configuration's name in Info.plist.
  public let name: String?
  /// What the scene is for.
  public let role: UISceneSession.Role
  /// The class of the scene.
  open var sceneClass: AnyClass?
  /// The class of the scene's delegate.
  open var delegateClass: AnyClass?

  /// Creates a configuration.
  public init(name: String?, sessionRole: UISceneSession.Role) {
    self.name = name
    role = sessionRole
  }
}

extension UIScene {
  /// Why a scene is being connected.
  @MainActor @preconcurrency
  open class ConnectionOptions: NSObject {
    /// The URLs to open.
    public let urlContexts: Set<UIOpenURLContext>
    /// The activities to continue.
    public let userActivities: Set<NSUserActivity>
    /// The quick action that was chosen.
    public let shortcutItem: UIApplicationShortcutItem?

    /// Creates options for a test to connect a scene with. Real UIKit has no such initializer.
    public init(
      urls: [URL] = [], userActivities: Set<NSUserActivity> = [], shortcutItem: UIApplicationShortcutItem? = nil
    ) {
      urlContexts = Set(urls.map { UIOpenURLContext(url: $0) })
      self.userActivities = userActivities
      self.shortcutItem = shortcutItem
    }
  }
}
