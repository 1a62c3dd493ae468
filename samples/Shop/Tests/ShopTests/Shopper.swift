import NavvizTesting
import PortableUIKit

@testable import Shop

/// The shop in a window, and a person who uses it.
@MainActor
struct Shopper {
  let user: NavigationDriver
  let app: AppCoordinator

  init() async {
    user = NavigationDriver(window: UIWindow(frame: UIScreen.main.bounds))
    app = AppCoordinator(window: user.window)
    app.start()
    await user.settle()
  }

  var front: UIViewController? {
    let root = user.window.rootViewController
    let selected = (root as? UITabBarController)?.selectedViewController
    return (selected as? UINavigationController)?.visibleViewController ?? root
  }

  /// Calls a closure of the front screen, as its button would.
  func tap<Screen>(_ button: KeyPath<Screen, (() -> Void)?>) async {
    (front as? Screen)?[keyPath: button]?()
    await user.settle()
  }

  func openSeller() async {
    await tap(\CatalogScreen.onSelectProduct)
    await tap(\ProductScreen.onSelectSeller)
  }
}
