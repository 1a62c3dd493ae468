// An app with its own base class and router, which adopts navviz with one line.
// The usual bug: a screen's closure captures the coordinator that holds the screen.
import NavvizHooks
import PortableUIKit

@MainActor
class Flow {
  let navigator: Navigator
  var children: [Flow] = []

  init(navigator: Navigator) {
    self.navigator = navigator
    Navviz.track(coordinator: self)
  }
}

@MainActor
final class Navigator: NSObject, UINavigationControllerDelegate {
  let stack = UINavigationController()
  private var onPop: [UIViewController: () -> Void] = [:]

  override init() {
    super.init()
    stack.delegate = self
  }

  func push(_ screen: UIViewController, onPop: (() -> Void)? = nil) {
    self.onPop[screen] = onPop
    stack.pushViewController(screen, animated: true)
  }

  func navigationController(_ stack: UINavigationController, didShow screen: UIViewController, animated: Bool) {
    for popped in onPop.keys where !stack.viewControllers.contains(popped) { onPop.removeValue(forKey: popped)?() }
  }
}

final class FeedScreen: UIViewController {}

final class SettingsScreen: UIViewController {
  var onDone: (() -> Void)?

  override func viewDidLoad() {
    super.viewDidLoad()
    addButton("Done") { [weak self] in self?.onDone?() }
  }
}

final class FeedCoordinator: Flow {
  init(window: UIWindow) {
    super.init(navigator: Navigator())
    let screen = FeedScreen()
    screen.addButton("Settings") { [weak self] in self?.showSettings() }
    navigator.push(screen)
    window.rootViewController = navigator.stack
  }

  private func showSettings() {
    let settings = SettingsCoordinator(navigator: navigator)
    children.append(settings)
    settings.start { [weak self, weak settings] in self?.children.removeAll { $0 === settings } }
  }
}

final class SettingsCoordinator: Flow {
  private let screen = SettingsScreen()

  func start(onFinish: @escaping () -> Void) {
    #if USUAL_BUG
      screen.onDone = { self.navigator.stack.popViewController(animated: true) }
    #else
      screen.onDone = { [weak self] in self?.navigator.stack.popViewController(animated: true) }
    #endif
    navigator.push(screen, onPop: onFinish)
  }
}
