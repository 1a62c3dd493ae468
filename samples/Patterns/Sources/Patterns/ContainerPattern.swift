// A container that owns coordinators: account creation pushes avatar selection.
// The usual bug: the parent keeps the child itself, so going back and forward again adds a second one.
import NavvizRouting
import PortableUIKit

final class AccountFormScreen: UIViewController {}
final class AvatarGridScreen: UIViewController {}
final class AvatarCropScreen: UIViewController {}

@MainActor
final class AccountCreationCoordinator: RootedCoordinator {
  let rootViewController: UIViewController = AccountFormScreen()
  private weak var container: NavigationContainer?
  #if USUAL_BUG
    private var children: [any RootedCoordinator] = []
  #endif

  static func start(in window: UIWindow) -> NavigationContainer {
    let container = NavigationContainer()
    container.push(coordinator: AccountCreationCoordinator(container: container), animated: false)
    window.rootViewController = container
    return container
  }

  private init(container: NavigationContainer) {
    self.container = container
    rootViewController.addButton("Choose avatar") { [weak self] in self?.chooseAvatar() }
  }

  private func chooseAvatar() {
    let child = AvatarSelectionCoordinator(container: container)
    #if USUAL_BUG
      children.append(child)
    #endif
    container?.push(coordinator: child)
  }
}

@MainActor
final class AvatarSelectionCoordinator: RootedCoordinator {
  let rootViewController: UIViewController = AvatarGridScreen()

  init(container: NavigationContainer?) {
    rootViewController.addButton("Crop") { [weak container] in container?.push(AvatarCropScreen()) }
  }
}
