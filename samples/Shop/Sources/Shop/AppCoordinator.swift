import NavvizRouting
import PortableUIKit

/// Swaps the window between the welcome screen and the tabs.
final class AppCoordinator: Coordinator {
  private let windowRouter: WindowRouter

  init(window: UIWindow) {
    windowRouter = WindowRouter(window: window)
    super.init(router: Router())
  }

  override func start() { showTabs() }

  private func showTabs() {
    let tabs = TabsCoordinator(router: Router())
    tabs.onCompletion = { [weak self] in self?.showWelcome() }
    addChild(tabs)
    tabs.start()
    windowRouter.setRootModule(tabs) { [weak self, weak tabs] in self?.removeChild(tabs) }
  }

  private func showWelcome() {
    let screen = WelcomeScreen()
    screen.onBrowse = { [weak self] in self?.showTabs() }
    windowRouter.setRootModule(screen)
  }
}

/// Has no screen of its own, only a child for each tab. It completes when the user logs out.
final class TabsCoordinator: Coordinator {
  private let tabs = UITabBarController()

  override func toPresentable() -> UIViewController { tabs }

  override func start() {
    let account = AccountCoordinator(router: Router())
    account.onCompletion = { [weak self] in self?.onCompletion?() }
    let flows: KeyValuePairs<String, Coordinator> = [
      "Catalog": CatalogCoordinator(router: Router()), "Cart": CartCoordinator(router: Router()), "Account": account,
    ]
    for (title, flow) in flows {
      addChild(flow)
      flow.start()
      flow.toPresentable().title = title
    }
    tabs.viewControllers = flows.map { $0.value.toPresentable() }
  }
}

final class AccountCoordinator: Coordinator {
  override func start() {
    let screen = AccountScreen()
    screen.addButton("Log out") { [weak self] in self?.onCompletion?() }
    router.setRootModule(screen)
  }
}
