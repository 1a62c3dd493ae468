import NavvizHooks
import Observation

/// Has a router for each tab.
@MainActor @Observable
final class AppRouter {
  enum Tab: CaseIterable { case catalog, cart }

  var tab: Tab = .catalog
  let catalog = CatalogRouter()
  let cart = CartRouter()

  init() {
    Navviz.track(coordinator: self, showing: [.tabs(\.tab) { app, tab in app.router(of: tab) }])
  }

  private func router(of tab: Tab) -> AnyObject {
    switch tab {
    case .catalog: catalog
    case .cart: cart
    }
  }
}
