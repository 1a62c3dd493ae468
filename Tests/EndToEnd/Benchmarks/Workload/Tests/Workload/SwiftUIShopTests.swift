import NavvizTesting
import Testing

@testable import SwiftUIShop

@MainActor @Suite(.navviz, .serialized)
struct StateShop {
  @Test(arguments: 0..<setting("SHOPPERS")) func browsesAndChecksOut(_: Int) async throws {
    let app = AppRouter()
    let user = NavigationDriver(root: app)
    for id in 0..<3 {
      app.catalog.showProduct(id: id)
      app.catalog.showSeller()
      try await user.tapBack()
    }
    try await user.tapTab(1)
    app.cart.checkOut()
    app.cart.checkout?.showPayment()
    try await user.swipeDown()
    #expect(app.catalog.path.count == 3 && app.cart.checkout == nil)
  }
}
