import NavvizTesting
import PortableUIKit
import XCTest

/// The windows that the end of a test must leave as they were. The second test checks what the first one left.
@MainActor
final class LongLivedWindows: XCTestCase {
  private final class WatchedWindow: UIWindow {
    private(set) var wasEverHidden: Bool = false
    override var isHidden: Bool { didSet { if isHidden { wasEverHidden = true } } }
  }

  private final class HostDelegate: UIResponder, UIApplicationDelegate {
    var window: UIWindow? = LongLivedWindows.hostWindow
  }

  private static let hostWindow = WatchedWindow()
  private static let host = HostDelegate()
  private static let sharedWindow = UIWindow()
  private static var sharedScene: UIWindowScene?

  func testFirstShowsBoth() async {
    UIApplication.shared.delegate = Self.host
    for window in [Self.hostWindow, Self.sharedWindow] {
      window.rootViewController = HomeScreen()
      await NavigationDriver(window: window).settle()
      XCTAssertFalse(window.isHidden)
    }
    Self.sharedWindow.makeKeyAndVisible()
    Self.sharedScene = Self.sharedWindow.windowScene
  }

  func testSecondFindsThemAsTheyWere() async {
    XCTAssertFalse(Self.hostWindow.wasEverHidden)
    XCTAssertFalse(Self.sharedWindow.isHidden)
    XCTAssertTrue(Self.sharedWindow.isKeyWindow)
    XCTAssertTrue(Self.sharedWindow.windowScene === Self.sharedScene)
    XCTAssertTrue(Self.sharedWindow.rootViewController is HomeScreen)
  }
}
