import NavvizHooks
import PortableUIKit

/// Keys its completions by screen, and hears the back button only if it is the delegate.
@MainActor
class KeyedRouter: NSObject, UINavigationControllerDelegate {
  let stack: UINavigationController
  var completions: [UIViewController: () -> Void] = [:]

  init(stack: UINavigationController, listens: Bool) {
    self.stack = stack
    super.init()
    if listens { stack.delegate = self }
  }

  func push(_ screen: UIViewController, completion: @escaping () -> Void) {
    completions[screen] = completion
    stack.pushViewController(screen, animated: true)
  }

  func navigationController(_ stack: UINavigationController, didShow screen: UIViewController, animated: Bool) {
    for screen in popped() { completions.removeValue(forKey: screen)?() }
  }

  func popped() -> [UIViewController] { completions.keys.filter { !stack.viewControllers.contains($0) } }
}

final class FromOnlyRouter: KeyedRouter {
  private let readsWholeStack: Bool

  init(stack: UINavigationController, readsWholeStack: Bool) {
    self.readsWholeStack = readsWholeStack
    super.init(stack: stack, listens: true)
  }

  override func popped() -> [UIViewController] {
    super.popped().filter { readsWholeStack || $0 === stack.transitionCoordinator?.viewController(forKey: .from) }
  }
}

/// Cleans up as soon as the stack is back at its root, which `willShow` says before a swipe has been decided.
@MainActor
final class EagerRouter: NSObject, UINavigationControllerDelegate {
  private let waitsForDidShow: Bool
  private let cleanUp: () -> Void

  init(stack: UINavigationController, waitsForDidShow: Bool, cleanUp: @escaping () -> Void) {
    self.waitsForDidShow = waitsForDidShow
    self.cleanUp = cleanUp
    super.init()
    stack.delegate = self
  }

  func navigationController(_ stack: UINavigationController, willShow screen: UIViewController, animated: Bool) {
    if !waitsForDidShow, stack.viewControllers.count == 1 { cleanUp() }
  }

  func navigationController(_ stack: UINavigationController, didShow screen: UIViewController, animated: Bool) {
    if stack.viewControllers.count == 1 { cleanUp() }
  }
}

final class GreedyScreen: UIViewController, UINavigationControllerDelegate {
  private var takesDelegate = false

  convenience init(takesDelegate: Bool) {
    self.init(nibName: nil, bundle: nil)
    self.takesDelegate = takesDelegate
  }

  override func viewDidAppear(_ animated: Bool) {
    if takesDelegate { navigationController?.delegate = self }
  }
}

@MainActor
protocol Startable: Coordinator {
  init(router: RouterType)
}

final class Middle: Coordinator, Startable {
  override init(router: RouterType) { super.init(router: router) }
}

final class Top: Coordinator, Startable {
  override init(router: RouterType) { super.init(router: router) }
}

final class Tabs: Coordinator {
  let controller = UITabBarController()

  func start(startsChildren: Int = 3) -> UIViewController {
    for index in 0..<3 {
      let child = Child(router: Router())
      addChild(child)
      if index < startsChildren { child.router.setRootModule(DetailScreen()) }
    }
    controller.viewControllers = childCoordinators.map(\.router.navigationController)
    return controller
  }
}

@MainActor
final class ScreenOwned {
  private var stack: UINavigationController?
  private weak var weakStack: UINavigationController?

  init(stack: UINavigationController, isStrong: Bool) {
    if isStrong { self.stack = stack } else { weakStack = stack }
    Navviz.track(coordinator: self)
  }
}

final class Registry {
  enum State {
    case running(Coordinator)
    case ended
  }

  var flows: [String: State] = [:]
}
