// An app of a real size: its flows and view models share a container of SERVICES services and MODELS models, and each
// screen has VIEWS views.
import Foundation
import NavvizRouting
import NavvizTesting
import PortableUIKit

private let viewCount = setting("VIEWS")
private let leaks = setting("LEAKS") == 1

final class Product {
  var title: String
  var tags = ["new", "sale"]
  var onChange: (() -> Void)?

  init(_ number: Int) { title = "The product with the number \(number)" }
}

final class Service {
  let queue = DispatchQueue(label: "service")
  var settings = ["region": "eu"]
  var dependency: Service?
  var lastProduct: Product?
}

final class Catalogue {
  var products: [Product] = []
  var favourites: [Int: Product] = [:]
}

final class Dependencies {
  /// The CPU time that has gone into making the models and freeing them.
  nonisolated(unsafe) private(set) static var modelSeconds = 0.0

  let catalogue = Catalogue()
  private(set) var services: [String: Service] = [:]
  private var changeCount = 0

  init() {
    for number in 0..<setting("SERVICES") {
      let service = Service()
      service.dependency = services["service \(number - 1)"]
      services["service \(number)"] = service
    }
    Self.measure { catalogue.products = (0..<setting("MODELS")).map(Product.init) }
  }

  deinit { Self.measure { catalogue.products = [] } }

  /// Changes a model, two collections and a service, as each visit to a screen does.
  func change() {
    changeCount += 1
    let product = Product(changeCount)
    catalogue.products.first?.title = product.title
    catalogue.products.append(product)
    catalogue.favourites[changeCount % 7] = product
    services["service \(changeCount % 50)"]?.lastProduct = product
  }

  private static func measure(_ work: () -> Void) {
    let start = clock()
    work()
    modelSeconds += Double(clock() - start) / Double(CLOCKS_PER_SEC)
  }
}

final class ProductViewModel {
  let dependencies: Dependencies
  var onBuy: (() -> Void)?

  init(_ dependencies: Dependencies) { self.dependencies = dependencies }
}

final class ProductScreen: UIViewController {
  let viewModel: ProductViewModel
  private var outlets: [UIView] = []

  init(_ dependencies: Dependencies) {
    viewModel = ProductViewModel(dependencies)
    super.init(nibName: nil, bundle: nil)
    dependencies.change()
    var views: [UIView] = [view]
    for number in 0..<viewCount {
      views.append(number % 4 == 0 ? UIButton(type: .system) : UIView())
      views[number / 4].addSubview(views[number + 1])
    }
    outlets = views.suffix(8)
  }

  required init?(coder: NSCoder) { nil }
}

final class ProductCoordinator: Coordinator {
  private let dependencies: Dependencies
  private let screen: ProductScreen

  init(router: any RouterType, dependencies: Dependencies) {
    self.dependencies = dependencies
    screen = ProductScreen(dependencies)
    super.init(router: router)
  }

  override func toPresentable() -> UIViewController { screen }
  override func start() { screen.viewModel.onBuy = { [weak self] in self?.onCompletion?() } }
}

final class StoreCoordinator: Coordinator {
  let user = NavigationDriver(window: UIWindow())
  private let dependencies = Dependencies()
  private var tasks: [Task<Void, any Error>] = []

  init() {
    super.init(router: Router())
    router.setRootModule(ProductScreen(dependencies))
    user.window.rootViewController = toPresentable()
  }

  deinit { for task in tasks { task.cancel() } }

  func poll(for flow: AnyObject) {
    tasks.append(
      Task {
        try await Task.sleep(for: .seconds(3600))
        withExtendedLifetime(flow) {}
      })
  }

  func showProduct() {
    let flow = ProductCoordinator(router: router, dependencies: dependencies)
    guard leaks else { return pushChild(flow) }
    addChild(flow)
    router.push(flow)
  }

  func visitProducts(times: Int) async throws {
    for _ in 0..<times {
      showProduct()
      try await user.tapBack()
    }
  }
}
