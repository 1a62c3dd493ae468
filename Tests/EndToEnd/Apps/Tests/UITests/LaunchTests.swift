import NavvizHooks
import NavvizTesting
import XCTest

/// Launches the app as `XCUIApplication` does: with no variable but those that the test passes on.
final class LaunchTests: XCTestCase {
  private func launch(_ arguments: String...) throws {
    let app = Process()
    app.executableURL = URL(fileURLWithPath: try XCTUnwrap(ProcessInfo.processInfo.environment["APP"]))
    app.arguments = arguments
    app.environment = Navviz.launchEnvironment
    try app.run()
    app.waitUntilExit()
    XCTAssertEqual(app.terminationStatus, SIGKILL)
  }

  func testLeaks() throws { try launch("cycle", "wait:1.5") }
  func testSound() throws { try launch("sound:3", "wait:0.1") }
}
