import NavvizTesting
import PortableUIKit
import Testing

@testable import App

/// Drives the examples of the pages on findings and holders, which show no tests of their own.
@MainActor @Suite(.navviz)
struct Examples {
  private func launch<Root: Flow>(_ type: Root.Type, _ body: (Root, NavigationDriver) async throws -> Void) async throws
  {
    let user = NavigationDriver(window: UIWindow())
    let root = Root(navigation: UINavigationController())
    root.showFirstScreen()
    user.window.rootViewController = root.navigation
    await user.settle()
    try await body(root, user)
    await user.settle()
  }

  private func openAndGoBack(_ type: Flow.Type) async throws {
    try await launch(Flow.self) { root, user in
      root.open(type.init(navigation: root.navigation))
      try await user.tapBack()
    }
  }

  @Test func orphaned() async throws {
    try await launch(CartFlow.self) { cart, user in
      cart.signIn()
      try await user.swipeDown()
    }
  }

  @Test func releasedEarly() async throws { try await launch(AccountFlow.self) { account, _ in account.showHelp() } }

  @Test func accumulating() async throws {
    try await launch(SearchFlow.self) { search, user in
      for _ in 0..<4 {
        search.refresh()
        await user.settle()
      }
    }
  }

  @Test func cycle() async throws { try await openAndGoBack(EditorFlow.self) }
  @Test func singleton() async throws { try await openAndGoBack(FeedFlow.self) }
  @Test func stream() async throws { try await openAndGoBack(ChatFlow.self) }
  @Test func sleep() async throws { try await openAndGoBack(OrderFlow.self) }
  @Test func continuation() async throws { try await openAndGoBack(PickerFlow.self) }
  @Test func timer() async throws { try await openAndGoBack(PlayerFlow.self) }
  @Test func observer() async throws { try await openAndGoBack(InboxFlow.self) }
  @Test func method() async throws { try await openAndGoBack(BadgeFlow.self) }
  @Test func dispatchBlock() async throws { try await openAndGoBack(OfferFlow.self) }
  @Test func closures() async throws { try await openAndGoBack(UploadFlow.self) }
  @Test func viewModel() async throws { try await openAndGoBack(PriceFlow.self) }
}

extension Flow {
  func showFirstScreen() { navigation.setViewControllers([HomeScreen()], animated: false) }
}
