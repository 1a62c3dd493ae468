import Foundation
import NavvizTesting
import PortableUIKit
import Testing
import XCTest

/// A screen that traps as it is popped.
final class FragileScreen: Screen {
  override func willMove(toParent parent: UIViewController?) { precondition(parent != nil) }
}

@MainActor func openAndStay(_ screen: UIViewController = DetailScreen()) async {
  let app = await App()
  app.parent.router.push(screen)
  await app.user.settle()
}

@MainActor
final class CrashesOnBack: XCTestCase {
  func testFirstIsSound() async { await openAndStay() }
  func testSecondCrashes() async { await openAndStay(FragileScreen()) }
  func testThirdComesTooLate() async { await openAndStay() }
}

@MainActor @Suite(.navviz)
struct OneOfManyCrashes {
  @Test(arguments: 0..<20) func opens(number: Int) async {
    await openAndStay(number == 7 ? FragileScreen() : DetailScreen())
  }
}

@MainActor @Suite(.navviz(failOnLeak: true))
struct FailsOnBack {
  @Test func leaks() async {
    let app = await App()
    app.parent.push(removesChild: false)
    await app.user.settle()
  }
}

@MainActor @Suite(.navviz)
struct SignIn {
  struct Account {
    let password: String
  }

  nonisolated static let password = ProcessInfo.processInfo.environment["PASSWORD"] ?? ""

  @Test(arguments: [Account(password: password)], [password]) func signsIn(_: Account, _: String) async {
    await openAndStay()
  }
}

/// The first test leaks one flow to a task and another to a static, which the second test overwrites.
@MainActor
final class LaterTestOverwrites: XCTestCase {
  final class Slotted: Child { static var current: Slotted? }

  func testFirst() async throws {
    let app = await App()
    app.parent.open(Child(router: app.parent.router)) { child in
      Task {
        try? await Task.sleep(nanoseconds: 600_000_000_000)
        child.finish()
      }
    }
    try await app.user.tapBack()
    app.parent.open(Slotted(router: app.parent.router)) { Slotted.current = $0 }
    try await app.user.tapBack()
  }

  func testSecond() async { Slotted.current = nil }
}
