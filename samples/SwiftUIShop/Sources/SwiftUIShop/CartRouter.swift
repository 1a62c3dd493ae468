import NavvizHooks
import Observation

@MainActor @Observable
final class CartRouter {
  var checkout: CheckoutRouter?

  init() {
    Navviz.track(coordinator: self, showing: [.sheet(\.checkout)])
  }

  func checkOut() {
    let flow = CheckoutRouter()
    flow.onFinish = { [weak self] in self?.checkout = nil }
    checkout = flow
  }
}

/// A presented flow, which has a path of its own.
@MainActor @Observable
final class CheckoutRouter: Identifiable {
  enum Page: Hashable { case payment }

  var path: [Page] = []
  var onFinish: (() -> Void)?

  init() {
    Navviz.track(coordinator: self, showing: [.stack(\.path)])
  }

  func showPayment() { path.append(.payment) }
}
