import NavvizRouting
import PortableUIKit

final class CatalogCoordinator: Coordinator {
  override func start() {
    let screen = CatalogScreen()
    screen.onSelectProduct = { [weak self] in self?.showProduct() }
    router.setRootModule(screen)
  }

  private func showProduct() {
    let screen = ProductScreen()
    screen.onSelectSeller = { [weak self] in self?.showSeller() }
    router.push(screen)
  }

  private func showSeller() {
    let profile = ProfileCoordinator(router: router)
    #if BACK_BUTTON_LEAK
      // Only the Done button removes the child. The back button pops the screen and tells nobody.
      profile.onCompletion = { [weak self, weak profile] in
        self?.router.popModule()
        self?.removeChild(profile)
      }
      addChild(profile)
      router.push(profile)
      profile.start()
    #else
      profile.onCompletion = { [weak self] in self?.router.popModule() }
      pushChild(profile)
    #endif
  }
}

/// A pushed flow, which shares its parent's router and can push another of its kind.
final class ProfileCoordinator: Coordinator {
  private let screen = ProfileScreen()

  override func toPresentable() -> UIViewController { screen }

  override func start() {
    screen.addButton("Done") { [weak self] in self?.onCompletion?() }
    screen.onSelectFollower = { [weak self] in self?.showFollower() }
  }

  private func showFollower() {
    let profile = ProfileCoordinator(router: router)
    profile.onCompletion = { [weak self] in self?.router.popModule() }
    pushChild(profile)
  }
}
