/// One instance of the app's interface. It owns its delegate and its session.
open class UIScene: UIResponder {
  /// Whether a scene is connected and in front.
  public enum ActivationState: Sendable {
    case unattached, foregroundActive, foregroundInactive, background
  }

  /// The session that the scene belongs to.
  public let session: UISceneSession
  /// The object that hears about the scene's life. Unlike most delegates it is held strongly, as in UIKit.
  open var delegate: (any UISceneDelegate)?
  /// Whether the scene is connected and in front.
  open private(set) var activationState: ActivationState = .unattached
  /// The name shown in the app switcher.
  open var title: String! = ""
  /// The app.
  open override var next: UIResponder? { UIApplication.shared }

  /// Creates a scene that is not connected.
  public init(session: UISceneSession, connectionOptions: ConnectionOptions) {
    self.session = session
    super.init()
    session.scene = self
  }

  /// Creates a scene that is not connected, with a session of its own.
  public override convenience init() {
    self.init(session: UISceneSession(), connectionOptions: ConnectionOptions())
  }

  // MARK: What the system does on iOS

  /// Creates a scene, connects a delegate to it and makes it active. Real UIKit has no such initializer.
  ///
  /// The app does not keep the scene alive, so hold it until the test ends.
  public convenience init(connecting delegate: any UISceneDelegate, options: ConnectionOptions? = nil) {
    let options: ConnectionOptions = options ?? ConnectionOptions()
    self.init(session: UISceneSession(), connectionOptions: options)
    self.delegate = delegate
    UIApplication.shared.add(self)
    delegate.scene(self, willConnectTo: session, options: options)
    post(Self.willConnectNotification)
    activationState = .background
    enterForeground()
  }

  /// Makes a scene that is in the background active. Real UIKit has no such method.
  public func enterForeground() {
    guard activationState == .background else { return }
    delegate?.sceneWillEnterForeground(self)
    post(Self.willEnterForegroundNotification)
    activationState = .foregroundActive
    delegate?.sceneDidBecomeActive(self)
    post(Self.didActivateNotification)
  }

  /// Sends an active scene to the background. Real UIKit has no such method.
  public func enterBackground() {
    guard activationState == .foregroundActive else { return }
    delegate?.sceneWillResignActive(self)
    post(Self.willDeactivateNotification)
    activationState = .background
    delegate?.sceneDidEnterBackground(self)
    post(Self.didEnterBackgroundNotification)
  }

  /// Disconnects the scene and lets go of its delegate. Real UIKit has no such method.
  public func disconnect() {
    guard activationState != .unattached else { return }
    enterBackground()
    activationState = .unattached
    UIApplication.shared.remove(self)
    delegate?.sceneDidDisconnect(self)
    post(Self.didDisconnectNotification)
    session.scene = nil
    delegate = nil
  }

  private func post(_ name: Notification.Name) { NotificationCenter.default.postOnMainQueue(name, object: self) }
}

/// A scene that has windows. It keeps none of them alive.
open class UIWindowScene: UIScene {
  let windowList = WindowList()

  /// The scene's windows, shown or not, from back to front.
  open var windows: [UIWindow] { windowList.windows }
  /// The scene's key window.
  open var keyWindow: UIWindow? { windowList.keyWindow }
  /// The only display.
  open var screen: UIScreen { .main }
  /// The surroundings of the scene.
  open var traitCollection: UITraitCollection { .current }
  /// The area that the scene fills.
  open var coordinateSpace: any UICoordinateSpace { screen }
}

/// Something that has an area.
@MainActor @preconcurrency
public protocol UICoordinateSpace: NSObjectProtocol {
  /// The area.
  var bounds: CGRect { get }
}

extension UIScreen: UICoordinateSpace {}
