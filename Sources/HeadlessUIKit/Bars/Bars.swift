/// The bar of a navigation controller.
open class UINavigationBar: UIView {
  /// Whether titles may be large.
  open var prefersLargeTitles: Bool = false
  /// Whether content shows through.
  open var isTranslucent: Bool = true
  /// The background colour.
  open var barTintColor: UIColor?
  /// The usual look.
  open lazy var standardAppearance = UINavigationBarAppearance()
  /// The look while content is scrolled to its edge.
  open var scrollEdgeAppearance: UINavigationBarAppearance?
  /// The look of a low bar.
  open var compactAppearance: UINavigationBarAppearance?
}

/// The bar of a tab controller.
open class UITabBar: UIView {
  weak var tabs: UITabBarController?

  /// The item of each tab.
  open var items: [UITabBarItem]? { tabs?.viewControllers?.compactMap(\.tabBarItem) }
  /// Whether content shows through.
  open var isTranslucent: Bool = true
  /// The background colour.
  open var barTintColor: UIColor?
  /// The colour of the other tabs.
  open var unselectedItemTintColor: UIColor?
  /// The usual look.
  open lazy var standardAppearance = UITabBarAppearance()
  /// The look while content is scrolled to its edge.
  open var scrollEdgeAppearance: UITabBarAppearance?
}

/// The look of a bar, which is never drawn.
@MainActor @preconcurrency
open class UIBarAppearance: NSObject {
  /// The colour behind the items.
  open var backgroundColor: UIColor?
  /// The colour of the line at the bar's edge.
  open var shadowColor: UIColor?

  /// Goes back to the system's colours.
  open func configureWithDefaultBackground() {
    backgroundColor = nil
    shadowColor = nil
  }

  /// Makes the bar opaque.
  open func configureWithOpaqueBackground() { backgroundColor = .systemBackground }
  /// Makes the bar clear.
  open func configureWithTransparentBackground() {
    backgroundColor = .clear
    shadowColor = .clear
  }
}

/// The look of a navigation bar.
open class UINavigationBarAppearance: UIBarAppearance {}

/// The look of a tab bar.
open class UITabBarAppearance: UIBarAppearance {}
