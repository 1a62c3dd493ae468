import Foundation

/// A time in which the roots of a kept app neither gain nor lose an owner.
///
/// The test may be waiting for a `deinit`. Or its body has returned, and its task is queued behind other tests on its
/// way to tell navviz. A task that joins the same queue now tells the two apart.
struct Standstill: Sendable {
  /// The time that a task which has left the queue gets to reach navviz.
  private static let headStartNanoseconds: UInt64 = 50_000_000
  /// The test itself may be blocking every thread of the pool while it waits.
  private static let queueLimit: TimeInterval = 3

  let ownerCounts: [Int]
  private let deadline: DispatchTime = .now() + queueLimit
  private let hasQueueMovedOn: Locked<Bool> = Locked(false)

  /// - Parameter priority: The priority of the test's task, since each priority has a queue of its own.
  init(ownerCounts: [Int], priority: TaskPriority) {
    self.ownerCounts = ownerCounts
    Task.detached(priority: priority) { [hasQueueMovedOn] in
      try? await Task.sleep(nanoseconds: Self.headStartNanoseconds)
      hasQueueMovedOn.withLock { $0 = true }
    }
  }

  /// Whether navviz would have heard by now if the body had returned.
  var isTestWaiting: Bool { hasQueueMovedOn.withLock { $0 } || DispatchTime.now() > deadline }
}
