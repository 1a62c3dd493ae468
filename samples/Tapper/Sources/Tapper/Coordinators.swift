import PortableUIKit

/// Says when it has been popped, whoever popped it.
class Screen: UIViewController {
  var onPop: (() -> Void)?

  override func didMove(toParent parent: UIViewController?) {
    super.didMove(toParent: parent)
    if parent == nil { onPop?() }
  }
}

final class InboxScreen: Screen {}
final class MessageScreen: Screen {}
final class ChatScreen: Screen {}

@MainActor
final class Presence {
  static let shared = Presence()
  var listeners: [() -> Void] = []
}

@MainActor
class Coordinator {
  let navigation: UINavigationController
  var children: [Coordinator] = []

  init(navigation: UINavigationController) {
    self.navigation = navigation
  }
}

final class InboxCoordinator: Coordinator {
  func start() { navigation.setViewControllers([InboxScreen()], animated: false) }

  func showMessage() {
    let message = MessageCoordinator(navigation: navigation)
    children.append(message)
    message.start { [weak self] in self?.children.removeLast() }
  }

  func showChat() {
    let chat = ChatCoordinator(navigation: navigation)
    children.append(chat)
    chat.start { [weak self] in self?.children.removeLast() }
  }
}

final class MessageCoordinator: Coordinator {
  func start(onFinish: @escaping () -> Void) {
    let screen = MessageScreen()
    screen.onPop = onFinish
    navigation.pushViewController(screen, animated: true)
  }
}

final class ChatCoordinator: Coordinator {
  private var isFriendOnline: Bool = false

  func start(onFinish: @escaping () -> Void) {
    let screen = ChatScreen()
    screen.onPop = onFinish
    // The leak: the singleton keeps this closure for ever.
    Presence.shared.listeners.append { self.isFriendOnline.toggle() }
    navigation.pushViewController(screen, animated: true)
  }
}
