// Screens own their coordinator: an inbox opens a pushed thread and a presented composer.
// The usual bug: one strong reference back, here from the coordinator to its screen.
import NavvizRouting
import PortableUIKit

class OwningScreen: UIViewController {
  var coordinator: ScreenOwnedCoordinator?

  convenience init(coordinator: ScreenOwnedCoordinator) {
    self.init(nibName: nil, bundle: nil)
    self.coordinator = coordinator
  }
}

final class InboxScreen: OwningScreen {}
final class ThreadScreen: OwningScreen {}
final class AttachmentScreen: OwningScreen {}
final class ComposeScreen: OwningScreen {}

final class InboxCoordinator: ScreenOwnedCoordinator {
  static func start(in window: UIWindow) -> UINavigationController {
    let stack = UINavigationController()
    window.rootViewController = stack
    InboxCoordinator(navigationController: stack).start()
    return stack
  }

  override func start() {
    let screen = InboxScreen(coordinator: self)
    screen.addButton("Thread") { [weak self] in
      if let stack = self?.navigationController { ThreadCoordinator(navigationController: stack).start() }
    }
    screen.addButton("Compose") { [weak self] in
      let stack = UINavigationController()
      ComposeCoordinator(navigationController: stack).start()
      self?.present(stack)
    }
    push(screen, animated: false)
  }
}

final class ThreadCoordinator: ScreenOwnedCoordinator {
  #if USUAL_BUG
    private var screen: ThreadScreen?
  #else
    private weak var screen: ThreadScreen?
  #endif

  override func start() {
    let screen = ThreadScreen(coordinator: self)
    self.screen = screen
    screen.addButton("Attachment") { [weak self] in
      if let self { push(AttachmentScreen(coordinator: self)) }
    }
    push(screen)
  }
}

final class ComposeCoordinator: ScreenOwnedCoordinator {
  override func start() {
    let screen = ComposeScreen(coordinator: self)
    screen.addButton("Send") { [weak self] in self?.navigationController?.dismiss(animated: true) }
    push(screen, animated: false)
  }
}
