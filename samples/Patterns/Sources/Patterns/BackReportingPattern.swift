// A navigation controller that reports back actions: choose, log in by fade, register, terms, and a walkthrough child.
// The usual bug: the flow handles the back button and forgets the swipe.
import NavvizRouting
import PortableUIKit

class ReportingScreen: UIViewController, BackActionHandler {
  var onBack: (() -> Void)?
  var onSwipedBack: (() -> Void)?

  func backButtonTapped() { onBack?() }
  func backSwipeFinished() { onSwipedBack?() }
}

final class ChooseScreen: ReportingScreen {}
final class LoginScreen: ReportingScreen {}
final class RegisterScreen: ReportingScreen {}
final class TermsScreen: ReportingScreen {}
final class WalkthroughScreen: ReportingScreen {}

@MainActor
final class AuthCoordinator {
  private let stack = BackReportingNavigationController()
  private var walkthrough: WalkthroughCoordinator?

  init(window: UIWindow) {
    let screen = ChooseScreen()
    screen.addButton("Log in") { [weak self] in self?.show(LoginScreen(), transition: FadeTransition()) }
    screen.addButton("Register") { [weak self] in self?.register() }
    screen.addButton("Walkthrough") { [weak self] in self?.startWalkthrough() }
    stack.push(screen, for: self, animated: false)
    window.rootViewController = stack
  }

  private func show(_ screen: ReportingScreen, transition: FadeTransition? = nil) {
    screen.onBack = { [weak self] in self?.stack.popViewController(animated: true) }
    stack.push(screen, for: self, transition: transition)
  }

  private func register() {
    let screen = RegisterScreen()
    screen.addButton("Terms") { [weak self] in self?.show(TermsScreen()) }
    show(screen)
  }

  private func startWalkthrough() {
    walkthrough = WalkthroughCoordinator(stack: stack) { [weak self] in self?.walkthrough = nil }
  }
}

@MainActor
final class WalkthroughCoordinator {
  init(stack: BackReportingNavigationController, onFinish: @escaping () -> Void) {
    let screen = WalkthroughScreen()
    screen.onBack = { [weak stack] in
      stack?.popViewController(animated: true)
      onFinish()
    }
    #if !USUAL_BUG
      screen.onSwipedBack = onFinish
    #endif
    stack.push(screen, for: self)
  }
}
