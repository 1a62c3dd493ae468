// A coordinator as an iOS team would write it, with no knowledge of navviz.
import UIKit

final class OrdinaryScreen: UIViewController {
  private let onClose: () -> Void

  init(onClose: @escaping () -> Void) {
    self.onClose = onClose
    super.init(nibName: nil, bundle: nil)
  }

  @available(*, unavailable)
  required init?(coder: NSCoder) { fatalError("init(coder:) has not been implemented") }

  override func viewDidLoad() {
    super.viewDidLoad()
    view.backgroundColor = .systemBackground
    let banner = UIViewController()
    addChild(banner)
    view.addSubview(banner.view)
    NSLayoutConstraint.activate([banner.view.topAnchor.constraint(equalTo: view.safeAreaLayoutGuide.topAnchor)])
    banner.didMove(toParent: self)
    navigationItem.largeTitleDisplayMode = .never
    navigationItem.leftBarButtonItem = UIBarButtonItem(
      systemItem: .close, primaryAction: UIAction { [weak self] _ in self?.onClose() })
  }
}

@MainActor
final class OrdinaryCoordinator: NSObject, UIAdaptivePresentationControllerDelegate, UITabBarControllerDelegate {
  private let tabs = UITabBarController()

  func start(in window: UIWindow) {
    let stack = UINavigationController(rootViewController: UIViewController())
    let appearance = UINavigationBarAppearance()
    appearance.configureWithOpaqueBackground()
    stack.navigationBar.standardAppearance = appearance
    stack.navigationBar.prefersLargeTitles = true
    stack.tabBarItem = UITabBarItem(title: "Home", image: UIImage(systemName: "house"), tag: 0)
    tabs.setViewControllers([stack], animated: false)
    tabs.delegate = self
    UIView.transition(with: window, duration: 0.3, options: .transitionCrossDissolve) {
      window.rootViewController = self.tabs
    }
    window.makeKeyAndVisible()
  }

  func showSheet() {
    let screen = OrdinaryScreen { [weak self] in self?.confirm() }
    let stack = UINavigationController(rootViewController: screen)
    stack.modalPresentationStyle = UIDevice.current.userInterfaceIdiom == .pad ? .formSheet : .pageSheet
    stack.sheetPresentationController?.detents = [.medium(), .large()]
    stack.presentationController?.delegate = self
    tabs.present(stack, animated: true)
  }

  private func confirm() {
    let alert = UIAlertController(title: "Discard?", message: nil, preferredStyle: .alert)
    alert.addTextField { $0.placeholder = "Why?" }
    alert.addAction(UIAlertAction(title: "Keep", style: .cancel))
    alert.addAction(
      UIAlertAction(title: "Settings", style: .default) { _ in
        if let url = URL(string: UIApplication.openSettingsURLString) { UIApplication.shared.open(url) }
      })
    alert.addAction(
      UIAlertAction(title: "Discard", style: .destructive) { [weak self] _ in self?.tabs.dismiss(animated: true) })
    tabs.presentedViewController?.present(alert, animated: true, completion: nil)
  }
}
