import NavvizHooks
import Observation

@MainActor @Observable
final class CatalogRouter {
  enum Route: Hashable {
    case product(id: Int)
    case seller(SellerModel)
  }

  var path: [Route] = [] {
    didSet {
      #if LONG_PRESS_LEAK
        // A long press on the back button removes several routes with one write, and this looks only at the last.
        if path.count < oldValue.count, case .seller? = oldValue.last { sellers.removeLast() }
      #else
        sellers.removeAll { !path.contains(.seller($0)) }
      #endif
    }
  }

  /// The sellers that are open, which the router tells of price changes.
  private var sellers: [SellerModel] = []

  init() {
    Navviz.track(coordinator: self, showing: [.stack(\.path)])
  }

  func showProduct(id: Int) { path.append(.product(id: id)) }

  func showSeller() {
    let seller = SellerModel()
    sellers.append(seller)
    path.append(.seller(seller))
  }
}

/// The view model of a seller's screen. Tracking it makes it that screen's owner.
@MainActor @Observable
final class SellerModel: Hashable {
  var isFollowed: Bool = false

  init() {
    Navviz.track(coordinator: self)
  }

  nonisolated static func == (lhs: SellerModel, rhs: SellerModel) -> Bool { lhs === rhs }
  nonisolated func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
