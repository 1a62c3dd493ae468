import NavvizHooks
import NavvizRouting
import UIKit

class BaseCoordinator: NSObject {
  var children: [AnyObject] = []

  override init() {
    super.init()
    Navviz.track(coordinator: self)
  }

  func remove(_ child: AnyObject?) { children.removeAll { $0 === child } }
}

final class LibraryCoordinator: BaseCoordinator {
  let list = BookListViewController(style: .insetGrouped)
  private let window: UIWindow
  private let router = Router()
  private let split = UISplitViewController()

  init(window: UIWindow) {
    self.window = window
    super.init()
  }

  func start() {
    list.onSelect = { [weak self] title in self?.showBook(title) }
    router.setRootModule(list)
    split.viewControllers = [router.navigationController]
    window.rootViewController = split
    window.makeKeyAndVisible()
  }

  /// Has a bug: only the Done button removes the child, and a swipe down does not.
  func showSettings() {
    let settings = SettingsCoordinator()
    children.append(settings)
    settings.start(from: split) { [weak self, weak settings] in self?.remove(settings) }
  }

  private func showBook(_ title: String) {
    let book = BookCoordinator(router: router)
    children.append(book)
    book.screen.title = title
    router.push(book) { [weak self, weak book] in self?.remove(book) }
  }
}

final class BookCoordinator: Coordinator {
  let screen = BookViewController()

  override func toPresentable() -> UIViewController { screen }
}

final class SettingsCoordinator: BaseCoordinator {
  private let navigationController = UINavigationController()

  func start(from presenter: UIViewController, onFinish: @escaping () -> Void) {
    let screen = UIViewController()
    let done = UIAction { [weak self] _ in self?.navigationController.dismiss(animated: true, completion: onFinish) }
    screen.navigationItem.rightBarButtonItem = UIBarButtonItem(systemItem: .done, primaryAction: done)
    navigationController.viewControllers = [screen]
    presenter.present(navigationController, animated: true)
  }
}
