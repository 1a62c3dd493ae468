import NavvizRouting
import NavvizTesting
import NavvizTrace
import PortableUIKit

/// Thirty coordinators with long names, in five tabs and two modals, with six leaks.
@MainActor
package func recordCrowdedApp() async throws -> TestRecord {
  final class ApplicationRootCoordinator: Coordinator {}
  final class MainNavigationTabCoordinator: Coordinator {}
  final class AvatarSelectionCoordinator: Coordinator {}
  final class SubscriptionManagementCoordinator: Coordinator {}
  final class NotificationPreferencesCoordinator: Coordinator {}
  final class PaymentMethodVerificationCoordinator: Coordinator {}
  final class OrderHistoryCoordinator: Coordinator {}
  final class ProductRecommendationCoordinator: Coordinator {}
  final class AccountOverviewViewController: UIViewController {}
  final class ShippingAddressEditorViewController: UIViewController {}
  let makers: [(any RouterType) -> Coordinator] = [
    AvatarSelectionCoordinator.init, SubscriptionManagementCoordinator.init, NotificationPreferencesCoordinator.init,
    PaymentMethodVerificationCoordinator.init, OrderHistoryCoordinator.init, ProductRecommendationCoordinator.init,
  ]
  return try await record("CrowdedTests/everythingAtOnce()") {
    let (user, tabs, app) = (
      NavigationDriver(window: UIWindow()), UITabBarController(), ApplicationRootCoordinator(router: Router())
    )
    var count = 0
    @MainActor func open(in parent: Coordinator, router: (any RouterType)? = nil, kind: Int) async -> Coordinator {
      let child = makers[kind % makers.count](router ?? parent.router)
      parent.addChild(child)
      count += 1
      child.router.push(count % 2 == 0 ? AccountOverviewViewController() : ShippingAddressEditorViewController())
      await user.settle()
      return child
    }
    for title in ["Home", "Search", "Orders", "Messages", "Profile"] {
      let tab = MainNavigationTabCoordinator(router: Router())
      app.addChild(tab)
      tab.router.setRootModule(AccountOverviewViewController())
      tab.toPresentable().title = title
    }
    tabs.viewControllers = app.childCoordinators.map { $0.toPresentable() }
    user.window.rootViewController = tabs
    var top: Coordinator = app
    for (index, tab) in app.childCoordinators.enumerated() {
      if index > 0 { try await user.tapTab(index) }
      top = tab
      for depth in 0..<(index == 0 ? 4 : 3) { top = await open(in: depth == 2 ? tab : top, kind: index + depth) }
      for kind in index == 4 ? [4, 5] : [index] {
        _ = await open(in: tab, kind: kind)
        try await user.tapBack()
      }
    }
    for kind in 0..<2 {
      let modal = await open(in: top, router: Router(), kind: kind)
      top.router.present(modal)
      await user.settle()
      top = modal
    }
    withExtendedLifetime(app) {}
  }
}
