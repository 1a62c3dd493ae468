import NavvizHooks
import NavvizTesting
import PortableUIKit

/// A team's own base class, with nothing of navviz but the one line.
@MainActor
class OwnFlow {
  var children: [OwnFlow] = []
  let stack: UINavigationController

  init(_ stack: UINavigationController = UINavigationController()) {
    self.stack = stack
    Navviz.track(coordinator: self)
  }

  @discardableResult
  func add<Child: OwnFlow>(_ child: Child) -> Child {
    children.append(child)
    return child
  }

  func push(_ screen: UIViewController) { stack.pushViewController(screen, animated: true) }
}

class OwnScreen: UIViewController {
  weak var delegate: AnyObject?
  var held: AnyObject?
  var onDone: (() -> Void)?

  convenience init(delegate: AnyObject?) {
    self.init()
    self.delegate = delegate
  }
}

/// The root of an app, with its first screen in a window.
final class HomeFlow: OwnFlow {
  let user = NavigationDriver(window: UIWindow())
  var held: AnyObject?

  static func launch() async -> HomeFlow {
    let home = HomeFlow()
    home.showHome()
    home.user.window.rootViewController = home.stack
    await home.user.settle()
    return home
  }

  func showHome() { stack.setViewControllers([OwnScreen()], animated: false) }
}

/// A flow whose screens have no reference to it, and that keeps none of them.
final class UnlinkedFlow: OwnFlow {
  func start() { push(OwnScreen()) }
}

/// A type eraser, which holds its flow through a closure.
@MainActor
final class AnyFlow {
  let screen: () -> UIViewController

  init(_ flow: OwnFlow) { screen = { flow.stack } }
}
