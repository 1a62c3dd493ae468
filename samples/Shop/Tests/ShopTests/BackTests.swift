import NavvizTesting
import XCTest

@testable import Shop

// These pass in both builds. None of them says anything about memory.
@MainActor
final class BackTests: XCTestCase {
  func testBackFromProfile() async throws {
    let shop = await Shopper()
    await shop.openSeller()
    try await shop.user.tapBack()
    XCTAssertTrue(shop.front is ProductScreen)
  }

  func testDoneOnProfile() async throws {
    let shop = await Shopper()
    await shop.openSeller()
    try await shop.user.tapBarItem("Done")
    XCTAssertTrue(shop.front is ProductScreen)
  }

  func testSwipeSignInAwayAndLogOut() async throws {
    let shop = await Shopper()
    try await shop.user.tapTab(1)
    await shop.tap(\CartScreen.onCheckOut)
    try await shop.user.swipeDown()
    XCTAssertTrue(shop.front is CartScreen)
    try await shop.user.tapTab(2)
    try await shop.user.tapBarItem("Log out")
    XCTAssertTrue(shop.front is WelcomeScreen)
  }
}
