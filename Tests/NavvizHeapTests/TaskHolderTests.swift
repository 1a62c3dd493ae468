import Foundation
import Testing

@testable import NavvizHeap

private final class Flow: Sendable {}

/// Keeps a number in its frame, as a task keeps what the memory's last user left there.
@inline(never) private func sleep(keeping word: UInt) async throws {
  try await Task.sleep(for: .seconds(3600))
  print(word)
}

struct TaskHolderTests {
  private let heap = HeapReader()

  @inline(never) private func startHolder() -> (task: Task<Void, any Error>, flow: UInt) {
    let flow = Flow()
    let task = Task {
      try await Task.sleep(for: .seconds(3600))
      withExtendedLifetime(flow) {}
    }
    return (task, UInt(bitPattern: ObjectIdentifier(flow)))
  }

  private func sleepingRecord(of task: Task<Void, any Error>) async -> TaskRecord {
    while true {
      let record = TaskRecord(address: unsafeBitCast(task, to: UInt.self))
      if !record.isRunning, record.describe(with: heap.functionNames).wait == .sleep { return record }
      await Task.yield()
    }
  }

  private func holdersBesideAStaleWord() async throws -> [OutsideHolder] {
    let (holder, flow) = startHolder()
    let location = try #require(await sleepingRecord(of: holder).ownedClosureLocation)
    let context = try #require(Memory.checkedWord(location))
    let bystander = Task { try await sleep(keeping: context) }
    _ = await sleepingRecord(of: bystander)
    return try #require(heap.outsideHolders(of: [flow]) { _ in false }[flow]).holders
  }

  /// It searches the whole heap, so it has a process of its own.
  @Test func aStaleWordDoesNotPutATasksOwnClosureInDoubt() async {
    await #expect(processExitsWith: .success) {
      let holders = try await TaskHolderTests().holdersBesideAStaleWord()
      #expect(holders.map(\.isCertain) == [true])
      #expect(holders.map(\.hops.count) == [1])
    }
  }
}
