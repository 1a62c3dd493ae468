#if !canImport(UIKit)
  import PortableUIKit
  import Testing

  /// No test here suspends, so none sees another's changes to the application.
  @MainActor
  struct HeadlessSceneTests {
    @MainActor private final class Inbox {
      var names: [Notification.Name] = []
    }

    private final class SceneDelegate: UIResponder, UIWindowSceneDelegate {
      var window: UIWindow?
      var calls: [String] = []
      var launchURLs: [URL] = []

      func scene(_ scene: UIScene, willConnectTo session: UISceneSession, options: UIScene.ConnectionOptions) {
        calls.append("connect")
        launchURLs = options.urlContexts.map(\.url)
        window = (scene as? UIWindowScene).map { UIWindow(windowScene: $0) }
        window?.makeKeyAndVisible()
      }

      func sceneWillEnterForeground(_ scene: UIScene) { calls.append("foreground") }
      func sceneDidBecomeActive(_ scene: UIScene) { calls.append("active") }
      func sceneWillResignActive(_ scene: UIScene) { calls.append("inactive") }
      func sceneDidEnterBackground(_ scene: UIScene) { calls.append("background") }
      func sceneDidDisconnect(_ scene: UIScene) { calls.append("disconnect") }
    }

    private final class AppDelegate: UIResponder, UIApplicationDelegate {
      var window: UIWindow?

      func application(
        _ application: UIApplication, didFinishLaunchingWithOptions options: [UIApplication.LaunchOptionsKey: Any]?
      ) -> Bool {
        window = UIWindow(frame: UIScreen.main.bounds)
        window?.makeKeyAndVisible()
        return true
      }
    }

    @Test func aSceneTakesItsDelegateThroughItsLife() throws {
      let url: URL = try #require(URL(string: "shop://cart"))
      let delegate = SceneDelegate()
      let scene = UIWindowScene(connecting: delegate, options: UIScene.ConnectionOptions(urls: [url]))
      #expect(delegate.launchURLs == [url])
      #expect(scene.activationState == .foregroundActive)
      #expect(scene.session.scene === scene)
      #expect(scene.keyWindow === delegate.window)
      #expect(UIApplication.shared.connectedScenes.contains(scene))
      #expect(UIApplication.shared.windows.contains { $0 === delegate.window })

      scene.disconnect()
      #expect(delegate.calls == ["connect", "foreground", "active", "inactive", "background", "disconnect"])
      #expect(scene.delegate == nil)
      #expect(!UIApplication.shared.connectedScenes.contains(scene))
    }

    @Test func aSceneOwnsItsDelegateAndTheApplicationOwnsNothing() {
      var scene: UIWindowScene? = UIWindowScene(connecting: SceneDelegate())
      weak let window: UIWindow? = scene?.keyWindow
      #expect(window != nil)
      scene = nil
      #expect(window == nil)
    }

    @Test func aSceneKeepsNoWindowAlive() {
      let delegate = SceneDelegate()
      let scene = UIWindowScene(connecting: delegate)
      #expect(scene.windows.count == 1)
      delegate.window = nil
      #expect(scene.windows.isEmpty)
      #expect(scene.keyWindow == nil)
    }

    @Test func eachSceneHasItsOwnKeyWindow() throws {
      let scene = UIWindowScene(connecting: SceneDelegate())
      let main: UIWindow = try #require(scene.keyWindow)
      let other = UIWindowScene(connecting: SceneDelegate())
      #expect(main.isKeyWindow)

      let overlay = UIWindow(frame: .zero)
      overlay.windowScene = scene
      overlay.makeKeyAndVisible()
      #expect(scene.windows == [main, overlay])
      #expect(!main.isKeyWindow)
      #expect(other.keyWindow != nil)

      overlay.isHidden = true
      #expect(main.isKeyWindow)
    }

    @Test func aSceneListsItsWindowsByLevel() {
      let scene = UIWindowScene()
      let overlay = UIWindow(windowScene: scene)
      let main = UIWindow(windowScene: scene)
      overlay.windowLevel = .alert + 1
      #expect(scene.windows == [main, overlay])
    }

    @Test func aWindowPostsEachChangeOnce() {
      let scene = UIWindowScene()
      let window = UIWindow(windowScene: scene)
      let inbox = Inbox()
      let observer: any NSObjectProtocol = NotificationCenter.default.addObserver(
        forName: nil, object: window, queue: nil
      ) {
        let name: Notification.Name = $0.name
        MainActor.assumeIsolated { inbox.names.append(name) }
      }
      defer { NotificationCenter.default.removeObserver(observer) }
      #expect(!window.isHidden)

      window.makeKeyAndVisible()
      window.makeKeyAndVisible()
      window.isHidden = true
      #expect(
        inbox.names == [
          UIWindow.didBecomeVisibleNotification, UIWindow.didBecomeKeyNotification,
          UIWindow.didResignKeyNotification, UIWindow.didBecomeHiddenNotification,
        ])
      #expect(scene.keyWindow == nil)
    }

    @Test(arguments: [
      UIWindow.didBecomeKeyNotification, UIScene.didDisconnectNotification,
      UIApplication.didFinishLaunchingNotification,
    ])
    func anObserverOnTheMainQueueRunsBeforeThePostReturns(name: Notification.Name) {
      let inbox = Inbox()
      let wasMainThread = Thread.isMainThread
      let observer = NotificationCenter.default.addObserver(forName: name, object: nil, queue: .main) { _ in
        MainActor.assumeIsolated { inbox.names.append(name) }
      }
      defer { NotificationCenter.default.removeObserver(observer) }

      if name == UIApplication.didFinishLaunchingNotification {
        UIApplication.shared.launch(AppDelegate())
      } else {
        UIWindowScene(connecting: SceneDelegate()).disconnect()
      }
      #expect(inbox.names == [name])
      #expect(Thread.isMainThread == wasMainThread)
    }

    @Test func theResponderChainLeadsFromAButtonToTheAppDelegate() throws {
      let delegate = AppDelegate()
      UIApplication.shared.launch(delegate)
      let window: UIWindow = try #require(UIApplication.shared.keyWindow)
      #expect(window === delegate.window)
      let screen = UIViewController()
      let stack = UINavigationController(rootViewController: screen)
      let button = UIButton()
      screen.view.addSubview(button)
      window.rootViewController = stack

      let chain: [UIResponder] = Array(sequence(first: button, next: \.next))
      #expect(chain == [button, screen.view, screen, stack.view, stack, window, UIApplication.shared, delegate])
    }
  }
#endif
