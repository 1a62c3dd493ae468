import Foundation
import NavvizRecorder
import PortableUIKit

/// Puts a test's windows on screen, and takes them off again when the test is over.
@MainActor
enum TestWindows {
  /// How long UIKit gets to let go of a window that has left its scene.
  private static let releaseLimit: TimeInterval = 0.1

  /// Gives a window the host's scene if it has none, and shows it if it was never shown. UIKit presents nothing and
  /// sends no `didShow` otherwise. A window that the app hid after showing it is left as it is.
  static func prepare(_ window: UIWindow) {
    guard HostApp.keepsWindows, !wasHiddenAfterShowing(window) else { return }
    if window.windowScene == nil, let scene = HostApp.scene { window.windowScene = scene }
    if window.isHidden { window.makeKeyAndVisible() }
  }

  /// Takes a window that turned out not to be needed off its scene, which would keep it.
  static func discard(_ window: UIWindow) {
    window.isHidden = true
    window.windowScene = nil
  }

  /// Takes the timelines' windows off their scene, and puts back those that then stay alive.
  ///
  /// Whatever a live window holds is no leak, so one that only its scene keeps would hide leaks. A window that a static
  /// or the test case holds may serve the next test, which is also why no root is ever cleared.
  static func release(in timelines: [Timeline]) async {
    guard HostApp.keepsWindows else { return }
    let detached: [DetachedWindow] = autoreleasepool {
      timelines.flatMap(\.windows).filter(mayBeKeptByScene).map(DetachedWindow.init)
    }
    let deadline = Date() + releaseLimit
    // At least two turns, however busy the main thread is.
    var turnCount: Int = 0
    while detached.contains(where: \.isAlive), turnCount < 2 || Date() < deadline {
      await nextTurn()
      turnCount += 1
    }
    autoreleasepool { for window in detached { window.restore() } }
  }

  private static func mayBeKeptByScene(_ window: UIWindow) -> Bool {
    let isOnScreenOrInScene: Bool = !window.isHidden || window.windowScene != nil
    return isOnScreenOrInScene && !HostApp.owns(window)
  }

  /// A window takes in its controllers' views when it is first shown, and keeps them while it is hidden.
  private static func wasHiddenAfterShowing(_ window: UIWindow) -> Bool {
    window.isHidden && VisibleHierarchy(window: window).layers.contains { $0.viewIfLoaded?.window === window }
  }
}

/// A window that has been hidden and taken off its scene, held weakly, and how it was before.
@MainActor
private struct DetachedWindow {
  private weak var window: UIWindow?
  private let scene: UIWindowScene?
  private let wasHidden: Bool
  private let wasKey: Bool

  init(_ window: UIWindow) {
    self.window = window
    scene = window.windowScene
    wasHidden = window.isHidden
    wasKey = window.isKeyWindow
    window.isHidden = true
    window.windowScene = nil
  }

  var isAlive: Bool { autoreleasepool { window != nil } }

  func restore() {
    guard let window else { return }
    window.windowScene = scene
    window.isHidden = wasHidden
    if wasKey { window.makeKey() }
  }
}
