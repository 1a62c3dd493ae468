import NavvizTesting
import Testing

@testable import Shop

// These only go forward, as most navigation tests do. `navviz record --back-out` takes the exits for them.
@MainActor @Suite(.navviz)
struct ForwardTests {
  @Test(arguments: [0, 2])
  func opensFollowers(depth: Int) async {
    let shop = await Shopper()
    await shop.openSeller()
    for _ in 0..<depth { await shop.tap(\ProfileScreen.onSelectFollower) }
    #expect(shop.front?.navigationController?.viewControllers.count == 3 + depth)
  }

  @Test
  func signsInWithAProfileOpen() async throws {
    let shop = await Shopper()
    await shop.openSeller()
    try await shop.user.tapTab(1)
    await shop.tap(\CartScreen.onCheckOut)
    await shop.tap(\SignInScreen.onForgotPassword)
    #expect(shop.front is PasswordResetScreen)
  }
}
