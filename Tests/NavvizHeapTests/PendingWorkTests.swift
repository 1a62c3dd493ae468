import Foundation
import Testing

@testable import NavvizHeap

/// Other tests have work pending too, so each test here looks only at the closures that it has written itself.
struct PendingWorkTests {
  private let heap = HeapReader()

  private func work(writtenIn function: String = #function) -> Set<PendingWork> {
    heap.pendingWork().filter { work in
      work.code.contains { heap.function(at: $0)?.name == "closure in PendingWorkTests." + function }
    }
  }

  @Test func blocksOfOneLineHaveTheSameCode() throws {
    let queue = DispatchQueue(label: "suspended")
    queue.suspend()
    defer { queue.resume() }
    for _ in 0..<2 { queue.async {} }
    queue.async { _ = queue }
    let found = work()
    #expect(found.count == 3 && Set(found.map(\.code)).count == 2)
    #expect(found.allSatisfy(heap.isStillPending))
  }

  @Test func blocksOfOneHelperDifferByTheClosuresThatItWasGiven() {
    let queue = DispatchQueue(label: "suspended")
    queue.suspend()
    defer { queue.resume() }
    for _ in 0..<2 { Self.schedule(on: queue) {} }
    Self.schedule(on: queue) { _ = queue }
    let found = work()
    #expect(found.count == 3 && Set(found.map(\.code)).count == 2)
  }

  @Test func tasksOfOneHelperDifferByTheClosuresThatItWasGiven() async {
    let tasks = (0..<2).map { _ in Self.start {} } + [Self.start { _ = Date() }]
    defer { for task in tasks { task.cancel() } }
    let addresses = tasks.map { unsafeBitCast($0, to: UInt.self) }
    while addresses.contains(where: { TaskRecord(address: $0).describe(with: heap.functionNames).wait != .sleep }) {
      await Task.yield()
    }
    let found = heap.pendingWork().filter { addresses.contains($0.address) }
    #expect(Set(found.map(\.taskID)).count == 3 && Set(found.map(\.code)).count == 2)
  }

  private static func schedule(on queue: DispatchQueue, body: (@Sendable () -> Void)?) { queue.async { body?() } }

  private static func start(body: @escaping @Sendable () -> Void) -> Task<Void, any Error> {
    Task {
      try await Task.sleep(for: .seconds(3600))
      body()
    }
  }

  @Test func aTaskIsPendingUntilItEnds() async throws {
    let task = Task { try await Task.sleep(for: .seconds(3600)) }
    while work().isEmpty { await Task.yield() }
    task.cancel()
    _ = await task.result
    #expect(work() == [])
    withExtendedLifetime(task) {}
  }

  @Test func aTimerIsPendingUntilItIsInvalidated() throws {
    let timer = Timer(timeInterval: 3600, repeats: false) { _ in }
    let found = try #require(work().first)
    timer.invalidate()
    #expect(!heap.isStillPending(found))
    withExtendedLifetime(timer) {}
  }
}
