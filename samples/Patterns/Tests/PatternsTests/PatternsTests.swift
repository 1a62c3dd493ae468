import NavvizTesting
import PortableUIKit
import Testing

@testable import Patterns

/// One way through each sample. These pass in both builds: it takes a recording to see the bugs.
@MainActor @Suite(.navviz)
struct Journeys {
  @Test func router() async throws {
    let app = await Sample.router.explorer.start()
    try await app.user.tapBarItem("Store")
    try await app.user.tapBarItem("Item")
    try await app.user.longPressBack(to: app.screen(at: 0))
    try await app.user.tapBarItem("Sign in")
    try await app.user.swipeDown(cancelled: true)
    try await app.user.swipeDown()
    #expect(app.user.window.rootViewController?.presentedViewController == nil)
  }

  @Test(arguments: [
    (Sample.container, "Choose avatar"), (.screenOwned, "Thread"), (.backReporting, "Walkthrough"),
    (.controller, "Recipe"), (.ownBaseClass, "Settings"),
  ])
  func forwardAndBack(sample: Sample, button: String) async throws {
    let app = await sample.explorer.start()
    for _ in 1...2 {
      try await app.user.tapBarItem(button)
      try await app.user.swipeBack(cancelled: true)
      try await app.user.swipeBack()
    }
    #expect(throws: GestureError.self) { try app.screen(at: 1) }
  }
}

/// Every way through each sample.
@MainActor
struct Explorations {
  @Test(arguments: Sample.allCases)
  func findsJustTheBugsOfThisBuild(sample: Sample) async {
    let exploration = await sample.explorer.explore()
    #expect(exploration.isComplete)
    #expect(exploration.coordinatorTypeCount > 1)
    #expect(exploration.findings.map(\.subject) == sample.leaks, "\(exploration)")
  }
}
