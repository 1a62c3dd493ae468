import Foundation
import NavvizHooks
import NavvizTesting
import Testing

private let testCount = setting("CASES")
private let rounds = setting("ROUNDS")

@MainActor @Suite(.navviz, .serialized)
struct LargeApp {
  private static let shared = StoreCoordinator()

  @Test(arguments: 0..<testCount) func ownApp(number: Int) async throws {
    try await StoreCoordinator().visitProducts(times: rounds)
    if number == testCount - 1 { print("models took \(Dependencies.modelSeconds)") }
  }

  /// Each flow has a request that ends 50 ms after its screen has left.
  @Test(arguments: 0..<testCount) func requestsInFlight(_: Int) async throws {
    let store = StoreCoordinator()
    for _ in 0..<rounds {
      store.showProduct()
      Task { [flow = store.childCoordinators.last] in
        try await Task.sleep(for: .milliseconds(50))
        withExtendedLifetime(flow) {}
      }
      try await store.user.tapBack()
    }
  }

  /// Each test takes 10 ms, and leaves a flow in a task that only its app's end cancels.
  @Test(arguments: 0..<testCount) func oneLeak(_: Int) async throws {
    let store = StoreCoordinator()
    store.showProduct()
    store.poll(for: store.childCoordinators[0])
    try await Task.sleep(for: .milliseconds(10))
    try await store.user.tapBack()
  }

  /// Each test takes 10 ms, and with LEAKS leaves a flow in its parent.
  @Test(arguments: 0..<testCount) func oneOrphan(_: Int) async throws {
    let store = StoreCoordinator()
    store.showProduct()
    try await Task.sleep(for: .milliseconds(10))
    try await store.user.tapBack()
  }

  @Test(arguments: 0..<testCount) func sharedApp(_: Int) async throws { try await Self.shared.visitProducts(times: 1) }

  @Test(.enabled(if: testCount > 0)) func deepStack() async throws {
    let store = StoreCoordinator()
    for _ in 0..<rounds {
      store.showProduct()
      await store.user.settle()
    }
    for _ in 0..<rounds { try await store.user.tapBack() }
    #expect(store.childCoordinators.isEmpty)
  }
}

@MainActor
struct Untraited {
  @Test(arguments: 0..<testCount) func ownApp(_: Int) async throws {
    try await StoreCoordinator().visitProducts(times: rounds)
  }
}

private final class Worker {
  init() { Navviz.track(coordinator: self) }
}

/// Navigates while four threads make and drop coordinators. Only XCTest can tell which test such threads belong to.
@MainActor
func navigateBesideThreads() async throws {
  let store = StoreCoordinator()
  let threads = DispatchGroup()
  for _ in 0..<4 {
    threads.enter()
    Thread.detachNewThread {
      for _ in 0..<rounds * 20 { _ = Worker() }
      threads.leave()
    }
  }
  try await store.visitProducts(times: rounds)
  await withCheckedContinuation { done in threads.notify(queue: .global()) { done.resume() } }
}
