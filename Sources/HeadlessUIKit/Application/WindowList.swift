/// The windows of one scene, and which of them is key. It keeps none alive.
///
/// Each scene has a key window of its own, as from iOS 15, so tests that have a scene each cannot disturb one another.
@MainActor
final class WindowList {
  private static let withoutScene = WindowList()
  /// The window that was last made key in any list.
  private(set) static weak var latestKeyWindow: UIWindow?

  private var members: WeakList<UIWindow> = WeakList()
  private(set) weak var keyWindow: UIWindow?

  static func of(_ scene: UIWindowScene?) -> WindowList { scene?.windowList ?? withoutScene }

  /// The windows from back to front: by level, and then by age.
  var windows: [UIWindow] {
    let all: [UIWindow] = members.elements
    return [UIWindow.Level.normal, .statusBar, .alert].flatMap { level in all.filter { $0.windowLevel == level } }
  }

  func add(_ window: UIWindow) { members.append(window) }

  func remove(_ window: UIWindow) {
    members.remove(window)
    passKey(from: window)
  }

  func setKeyWindow(_ window: UIWindow?) {
    if let window { Self.latestKeyWindow = window }
    let previous: UIWindow? = keyWindow
    guard previous !== window else { return }
    keyWindow = window
    previous?.resignKey()
    window?.becomeKey()
  }

  /// Makes the frontmost other shown window key, if `window` is key now.
  func passKey(from window: UIWindow) {
    guard keyWindow === window else { return }
    setKeyWindow(windows.last { $0.isShown && $0 !== window })
  }

  func forgetKey(_ window: UIWindow) {
    if keyWindow === window { keyWindow = nil }
    if Self.latestKeyWindow === window { Self.latestKeyWindow = nil }
  }
}
