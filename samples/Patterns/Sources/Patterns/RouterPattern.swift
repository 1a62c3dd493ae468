// A router with pop completions: a pushed store, and a presented sign-in.
// The usual bug: only the sheet's Cancel button removes the child, so a swipe down leaks it.
import NavvizRouting
import PortableUIKit

final class HomeScreen: UIViewController {}
final class StoreScreen: UIViewController {}
final class ItemScreen: UIViewController {}
final class SignInScreen: UIViewController {}

final class HomeCoordinator: Coordinator {
  init(window: UIWindow) {
    super.init(router: Router())
    window.rootViewController = toPresentable()
  }

  override func start() {
    let screen = HomeScreen()
    screen.addButton("Store") { [weak self] in self?.showStore() }
    screen.addButton("Sign in") { [weak self] in self?.signIn() }
    router.setRootModule(screen)
  }

  private func showStore() {
    let store = StoreCoordinator(router: router)
    addChild(store)
    router.push(store) { [weak self, weak store] in self?.removeChild(store) }
    store.start()
  }

  private func signIn() {
    let flow = SignInCoordinator(router: Router())
    #if USUAL_BUG
      flow.onCompletion = { [weak self, weak flow] in
        self?.router.dismissModule()
        self?.removeChild(flow)
      }
      addChild(flow)
      flow.start()
      router.present(flow)
    #else
      flow.onCompletion = { [weak self] in self?.router.dismissModule() }
      presentChild(flow)
    #endif
  }
}

final class StoreCoordinator: Coordinator {
  private let screen = StoreScreen()

  override func toPresentable() -> UIViewController { screen }

  override func start() {
    screen.addButton("Item") { [weak self] in self?.router.push(ItemScreen()) }
  }
}

final class SignInCoordinator: Coordinator {
  override func start() {
    let screen = SignInScreen()
    screen.addButton("Cancel") { [weak self] in self?.onCompletion?() }
    router.setRootModule(screen)
  }
}
