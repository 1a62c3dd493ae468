import Foundation
import NavvizTesting
import PortableUIKit
import Testing
import XCTest

/// Each test's task is queued for a while between the body's return and navviz, as on a busy machine.
@MainActor @Suite(.serialized)
struct BusyPool {
  private func blockEveryThread() {
    for _ in 0..<ProcessInfo.processInfo.activeProcessorCount { Task.detached { usleep(450_000) } }
    usleep(50_000)
  }

  @Test func leavesAnOrphan() async throws {
    let app = await App()
    app.parent.push(removesChild: false)
    try await app.user.tapBack()
    blockEveryThread()
  }

  /// The router hears `didShow` in a task of its own, after the body has returned.
  @Test func neverAwaits() {
    let window = UIWindow()
    let parent = Parent(router: Router())
    parent.router.setRootModule(HomeScreen())
    window.rootViewController = parent.router.navigationController
    parent.push(removesChild: false)
    blockEveryThread()
  }
}

/// Leaves a child behind in its parent, which is one fingerprint for every test below.
@MainActor
private func appWithOrphan() async throws -> App {
  let app = await App()
  app.parent.push(removesChild: false)
  try await app.user.tapBack()
  return app
}

extension Parent {
  fileprivate func removeChildren() { childCoordinators = [] }

  /// Whether the children go depends on the reply alone, so both ways have the same code pending.
  fileprivate func save(succeeds: Bool) {
    Task { [weak self] in
      try await Task.sleep(for: .milliseconds(300))
      if succeeds { self?.removeChildren() }
    }
  }

  fileprivate func removeChildrenByTimer() {
    Timer.scheduledTimer(withTimeInterval: 0.3, repeats: false) { [weak self] _ in
      MainActor.assumeIsolated { self?.removeChildren() }
    }
  }

  /// Each tick is another block.
  fileprivate func tick() {
    DispatchQueue.main.asyncAfter(deadline: .now() + 0.02) { [weak self] in self?.tick() }
  }
}

/// A sound test has the fingerprint of the leaks before it until its clean-up has run.
@MainActor
final class SlowCleanUpAfterALeak: XCTestCase {
  func test1LeaksBesideATicker() async throws {
    let app = try await appWithOrphan()
    app.parent.tick()
  }
  func test2LeaksBesideATickerAgain() async throws {
    let app = try await appWithOrphan()
    app.parent.tick()
  }
  func test3LeaksAsItsRequestFails() async throws {
    let app = try await appWithOrphan()
    app.parent.save(succeeds: false)
  }
  func testARequestThatSucceeds() async throws {
    let app = try await appWithOrphan()
    app.parent.save(succeeds: true)
  }

  func testAParentWhoseWindowHasGone() async throws {
    let parent = try await appWithOrphan().parent
    parent.save(succeeds: true)
  }

  func testABlock() async throws {
    let app = try await appWithOrphan()
    DispatchQueue.main.asyncAfter(deadline: .now() + 0.3) { [weak parent = app.parent] in parent?.removeChildren() }
  }

  func testAWorkItem() async throws {
    let app = try await appWithOrphan()
    let item = DispatchWorkItem { [weak parent = app.parent] in MainActor.assumeIsolated { parent?.removeChildren() } }
    DispatchQueue.main.asyncAfter(deadline: .now() + 0.3, execute: item)
  }

  func testAChainOfWork() async throws {
    let app = try await appWithOrphan()
    DispatchQueue.global().async { [weak parent = app.parent] in
      usleep(150_000)
      DispatchQueue.main.asyncAfter(deadline: .now() + 0.1) { parent?.save(succeeds: true) }
    }
  }

  func testABusyTask() async throws {
    let app = try await appWithOrphan()
    Task.detached { [weak parent = app.parent] in
      usleep(300_000)
      await parent?.removeChildren()
    }
  }

  func testATimer() async throws {
    let app = try await appWithOrphan()
    app.parent.removeChildrenByTimer()
  }

  func testAThread() async throws {
    let app = try await appWithOrphan()
    Thread.detachNewThread { [weak parent = app.parent] in
      usleep(300_000)
      DispatchQueue.main.async { parent?.removeChildren() }
    }
  }

  func testAnOperation() async throws {
    let app = try await appWithOrphan()
    OperationQueue().addOperation { [weak parent = app.parent] in
      usleep(300_000)
      DispatchQueue.main.async { parent?.removeChildren() }
    }
  }
}

@MainActor private func after(_ seconds: Double, do body: @escaping @MainActor () -> Void) {
  DispatchQueue.main.asyncAfter(deadline: .now() + seconds) { body() }
  Task {
    try await Task.sleep(for: .seconds(seconds))
    body()
  }
}

/// The leak outlasts work that the same helper has scheduled.
@MainActor
final class SlowCleanUpThroughAHelper: XCTestCase {
  func test1Leaks() async throws {
    let app = try await appWithOrphan()
    after(60) { [weak parent = app.parent] in _ = parent }
  }

  func test2CleansUp() async throws {
    let app = try await appWithOrphan()
    after(0.3) { [weak parent = app.parent] in parent?.removeChildren() }
  }
}

/// A leak's wait ends while the clean-ups of other tests are pending, which must not make those known to be in vain.
@MainActor
struct SlowCleanUpBesideALeak {
  @Test func leaks() async throws { _ = try await appWithOrphan() }

  @Test(arguments: 0..<16) func isSound(number: Int) async throws {
    try await Task.sleep(for: .milliseconds(200 * number))
    let app = try await appWithOrphan()
    app.parent.save(succeeds: true)
  }
}
