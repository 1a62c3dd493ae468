import NavvizHooks
import NavvizTesting
import PortableUIKit

#if OWN_CLASSES
  typealias RouterType = Router

  @MainActor
  class Coordinator: NSObject {
    let router: Router
    var childCoordinators: [Coordinator] = []

    init(router: Router) {
      self.router = router
      super.init()
      Navviz.track(coordinator: self)
    }

    func addChild(_ child: Coordinator) { childCoordinators.append(child) }
    func removeChild(_ child: Coordinator?) { childCoordinators.removeAll { $0 === child } }
  }

  @MainActor
  final class Router: NSObject, UINavigationControllerDelegate, UIAdaptivePresentationControllerDelegate {
    let navigationController = UINavigationController()
    private var completions: [UIViewController: () -> Void] = [:]
    private var onDismiss: (() -> Void)?

    override init() {
      super.init()
      navigationController.delegate = self
    }

    func setRootModule(_ screen: UIViewController) {
      navigationController.setViewControllers([screen], animated: false)
    }

    func push(_ screen: UIViewController, completion: (() -> Void)? = nil) {
      completions[screen] = completion
      navigationController.pushViewController(screen, animated: true)
    }

    func popModule() {
      if let screen = navigationController.popViewController(animated: true) {
        completions.removeValue(forKey: screen)?()
      }
    }

    func present(_ screen: UIViewController, onDismiss: (() -> Void)? = nil) {
      self.onDismiss = onDismiss
      screen.presentationController?.delegate = self
      navigationController.present(screen, animated: true)
    }

    func dismissModule(completion: (() -> Void)? = nil) {
      navigationController.dismiss(animated: true) { [self] in
        finishModal()
        completion?()
      }
    }

    func navigationController(_ stack: UINavigationController, didShow screen: UIViewController, animated: Bool) {
      for screen in completions.keys where screen.parent == nil && !screen.isMovingToParent && screen.isViewLoaded {
        completions.removeValue(forKey: screen)?()
      }
    }

    func presentationControllerDidDismiss(_ presentationController: UIPresentationController) { finishModal() }

    private func finishModal() {
      let closure = onDismiss
      onDismiss = nil
      closure?()
    }
  }
#else
  @_exported import NavvizRouting
#endif

class Screen: UIViewController {
  var onDone: (() -> Void)?
  weak var weakDelegate: AnyObject?
  var strongDelegate: AnyObject?
}

final class HomeScreen: Screen {}
final class DetailScreen: Screen {}

final class Parent: Coordinator {
  var child: Child?
  var kept: AnyObject?

  /// Pushes a child, and removes it when its screen leaves only if asked to.
  @discardableResult
  func push(removesChild: Bool, setUp: (Child, DetailScreen) -> Void = { _, _ in }) -> DetailScreen {
    let (child, screen) = (Child(router: router), DetailScreen())
    addChild(child)
    setUp(child, screen)
    router.push(screen, completion: removesChild ? { [weak self, weak child] in self?.removeChild(child) } : nil)
    return screen
  }
}

class Child: Coordinator {
  var screen: UIViewController?
  var held: AnyObject?

  func finish() { router.popModule() }
}

/// A parent with its first screen in a window.
@MainActor
struct App {
  let user = NavigationDriver(window: UIWindow())
  let parent = Parent(router: Router())

  var stack: UINavigationController { parent.router.navigationController }

  init() async {
    parent.router.setRootModule(HomeScreen())
    user.window.rootViewController = stack
    await user.settle()
  }
}
