import NavvizRouting
import PortableUIKit

final class CartCoordinator: Coordinator {
  override func start() {
    let screen = CartScreen()
    screen.onCheckOut = { [weak self] in self?.signIn() }
    router.setRootModule(screen)
  }

  private func signIn() {
    let flow = SignInCoordinator(router: Router())
    flow.onCompletion = { [weak self] in self?.router.dismissModule() }
    presentChild(flow)
  }
}

/// A presented flow, which has a router of its own.
final class SignInCoordinator: Coordinator {
  override func start() {
    let screen = SignInScreen()
    screen.addButton("Cancel") { [weak self] in self?.onCompletion?() }
    screen.onForgotPassword = { [weak self] in self?.router.push(PasswordResetScreen()) }
    router.setRootModule(screen)
  }
}
