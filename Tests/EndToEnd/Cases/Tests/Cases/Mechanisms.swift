import Foundation
import NavvizTesting
import PortableUIKit
import XCTest

/// A leak for each mechanism to find, and sound flows that a broken mechanism must not accuse.
@MainActor
final class Mechanisms: XCTestCase {
  private final class InCycle: Child {}
  private final class InGlobal: Child {}
  private final class InTask: Child {}
  private final class InTimer: Child {}
  private final class InObserver: Child {}
  private final class InDispatchBlock: Child {}

  private static var registry: [Child] = []
  private static let pausedQueue = DispatchQueue(label: "paused")

  private func leave<Flow: Child>(_ make: (RouterType) -> Flow, setUp: (Flow, DetailScreen) -> Void) async throws {
    let app = await App()
    func show(_ child: Flow, _ screen: DetailScreen) {
      app.parent.addChild(child)
      screen.weakDelegate = child
      setUp(child, screen)
      app.parent.router.push(screen) { [weak parent = app.parent, weak child] in parent?.removeChild(child) }
    }
    show(make(app.parent.router), DetailScreen())
    try await app.user.tapBack()
  }

  func testLeakInAChildList() async throws {
    let app = await App()
    app.parent.push(removesChild: false) { child, screen in screen.weakDelegate = child }
    try await app.user.tapBack()
  }

  func testLeakInACycle() async throws {
    try await leave(InCycle.init) { child, screen in
      child.screen = screen
      screen.onDone = { child.finish() }
    }
  }

  func testLeakInAGlobal() async throws { try await leave(InGlobal.init) { child, _ in Self.registry.append(child) } }

  func testLeakInATask() async throws {
    try await leave(InTask.init) { child, _ in
      Task {
        try? await Task.sleep(nanoseconds: 600_000_000_000)
        child.finish()
      }
    }
  }

  func testLeakInATimer() async throws {
    try await leave(InTimer.init) { child, _ in
      _ = Timer.scheduledTimer(withTimeInterval: 600, repeats: true) { _ in withExtendedLifetime(child) {} }
    }
  }

  func testLeakInAnObserver() async throws {
    try await leave(InObserver.init) { child, _ in
      _ = NotificationCenter.default.addObserver(forName: .init("Changed"), object: nil, queue: nil) { _ in
        withExtendedLifetime(child) {}
      }
    }
  }

  func testLeakInADispatchBlock() async throws {
    Self.pausedQueue.suspend()
    try await leave(InDispatchBlock.init) { child, _ in Self.pausedQueue.async { withExtendedLifetime(child) {} } }
  }

  func testSoundFlow() async throws {
    try await leave(Child.init) { child, screen in
      child.screen = screen
      screen.onDone = { [weak child] in child?.finish() }
    }
  }

  func testSoundRequest() async throws {
    try await leave(Child.init) { child, _ in
      Task {
        try? await Task.sleep(nanoseconds: 50_000_000)
        child.screen = nil
      }
    }
  }
}

/// The system keeps a controller of its own after an alert has gone.
@MainActor
final class SystemKeepsItsOwn: XCTestCase {
  func testAlertWithATextField() async {
    let app = await App()
    func showAlert() {
      let alert = UIAlertController(title: "Name", message: nil, preferredStyle: .alert)
      alert.addTextField()
      app.stack.present(alert, animated: false)
    }
    showAlert()
    await app.user.settle()
    app.stack.dismiss(animated: false)
    await app.user.settle()
    XCTAssertNil(app.stack.presentedViewController)
  }
}

/// Stands for a host app that stays alive after its tests, until it is killed.
@MainActor
final class HostThatIsKilled: XCTestCase {
  func testRequestOutlastsTheTest() async throws {
    let app = await App()
    app.parent.push(removesChild: true) { child, _ in
      DispatchQueue.global().asyncAfter(deadline: .now() + 1) { withExtendedLifetime(child) {} }
    }
    try await app.user.tapBack()
    atexit { kill(getpid(), SIGKILL) }
  }
}
