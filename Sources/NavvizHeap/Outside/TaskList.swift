import CNavvizHeap
import Foundation

/// A task's memory, as the runtime's `AsyncTask` lays it out. None of it is API, so each read is checked.
struct TaskRecord {
  private static let resumeTask: UInt = 56
  private static let resumeContext: UInt = 64
  /// `Reserved64`, which the runtime never writes, and so keeps what the memory's last user left there.
  private static let padding: UInt = 72
  private static let status: UInt = 96
  // The flags of `ActiveTaskStatus`.
  private static let isEnqueued: UInt = 0x1000
  private static let isComplete: UInt = 0x2000
  /// Where an `AsyncContext`, which starts with its parent, has the function that goes on in that parent.
  private static let resumeParent: UInt = 8
  /// A `FutureAsyncContextPrefix` lies before the first frame. It has the address of the result, the function, the
  /// closure's context and the error.
  private static let closureAfterResultAddress: UInt = 16
  private static let closureBeforeFirstFrame: UInt = 16
  private static let functionBeforeFirstFrame: UInt = 24
  private static let frameLimit: Int = 256
  private static let hasPriorityEscalation: Bool = navviz_has_priority_escalation()
  /// What the names of the library's functions say of a wait. A sleep and a stream use continuations themselves.
  private static let waits: [(mark: String, wait: SuspendedTask.Wait)] = [
    ("sleep", .sleep), ("Stream", .stream), ("Continuation", .continuation), ("future_wait", .otherTask),
    ("wait_throwing", .otherTask), ("TaskGroup", .otherTask), ("asyncLet", .otherTask),
  ]

  let address: UInt

  private var flags: UInt { Memory.checkedWord(address + Self.status) ?? Self.isComplete }
  var isRunning: Bool { navviz_is_task_running(UInt64(flags), Self.hasPriorityEscalation) }
  var isComplete: Bool { flags & Self.isComplete != 0 }

  /// The addresses of its frames, innermost first.
  var frames: [UInt] {
    guard let first: UInt = Memory.checkedWord(address + Self.resumeContext) else { return [] }
    return Array(sequence(first: first, next: Memory.checkedWord).prefix(Self.frameLimit).prefix { $0 != 0 })
  }

  /// Whether a word of the task's own block can be a reference. The others keep what the memory's last user left there.
  func mayHaveReference(at location: UInt) -> Bool {
    if location == address + Self.padding { return false }
    if isComplete { return !isClosure(at: location) }
    // A sleep leaves a task that has not begun, even after it is cancelled.
    return hasBegun || location &+ Self.closureBeforeFirstFrame == frames.first
  }

  private var hasBegun: Bool { isRunning || hasBeenSuspended }

  /// True as well if the runtime has no symbols.
  private var hasBeenSuspended: Bool {
    let function: String? = Memory.checkedWord(address + Self.resumeTask).flatMap { CodeLocation($0)?.symbol }
    // A task keeps this function until it first suspends.
    return function?.range(of: "future_adapter") == nil
  }

  private func isClosure(at location: UInt) -> Bool {
    let prefix: UInt = location &- Self.closureAfterResultAddress
    return Memory.checkedWord(prefix).map { $0 > address && $0 <= prefix } ?? false
  }

  /// Where each of its functions goes on, innermost first.
  var resumeAddresses: [UInt] {
    ([address + Self.resumeTask] + frames.map { $0 &+ Self.resumeParent }).compactMap(Memory.checkedWord)
  }

  /// The function that it starts with, if it is running or about to and has never been suspended.
  var startingFunction: UInt? {
    guard isRunning || flags & Self.isEnqueued != 0, !hasBeenSuspended else { return nil }
    return frames.first.flatMap { Memory.checkedWord($0 &- Self.functionBeforeFirstFrame) }
  }

  func describe(with names: FunctionNames) -> SuspendedTask {
    let resumeAddresses: [UInt] = resumeAddresses
    let appIndex: Int? = resumeAddresses.firstIndex { address in
      names.function(at: address).map { $0.author == .app } ?? false
    }
    let function: SourceFunction? = appIndex.flatMap { names.function(resumingAt: resumeAddresses[$0]) }
    if flags & Self.isEnqueued != 0 { return SuspendedTask(function: function, wait: .executor) }
    let inner: [String] = resumeAddresses.prefix(appIndex ?? .max).compactMap { address in
      names.function(at: address)?.name ?? CodeLocation(address)?.symbol
    }
    let wait: SuspendedTask.Wait? = Self.waits.first { mark, _ in inner.contains { $0.range(of: mark) != nil } }?.wait
    return SuspendedTask(function: function, wait: wait ?? .unknown)
  }
}

extension HeapReader {
  /// Whether the task that calls this reads as running. Nil outside a task.
  package static var seesCurrentTaskRunning: Bool? {
    withUnsafeCurrentTask { $0.map { TaskRecord(address: unsafeBitCast($0, to: UInt.self)).isRunning } }
  }

  /// Whether a task that has ended reads as complete. An older runtime sets that flag only in its own debug builds.
  package static func seesAsComplete(_ task: Task<Void, Never>) -> Bool {
    withExtendedLifetime(task) { TaskRecord(address: unsafeBitCast(task, to: UInt.self)).isComplete }
  }
}

/// Tells to which task a slab of frames belongs.
final class TaskList {
  // The header of a `StackAllocator`'s slab: its type, the next slab, and two 32-bit sizes.
  private static let nextSlab: UInt = 8
  private static let capacityAndCurrentOffset: UInt = 16
  private static let slabHeaderSize: Int = 32
  private static let taskLimit: Int = 20_000
  private static let slabLimit: Int = 64

  let taskType: UInt = navviz_task_type()
  let slabType: UInt = navviz_task_slab_type()
  private let index: HeapIndex
  private var slabChecks: [UInt: Bool] = [:]
  private lazy var owners: [UInt: UInt] = findOwners()

  init(index: HeapIndex) { self.index = index }

  func task(owningSlab slab: UInt) -> UInt? { owners[slab] }

  /// Whether an offset in a slab is in a frame that has not returned.
  func isInUse(_ offset: Int, ofSlab slab: UInt) -> Bool {
    let used = Int((Memory.checkedWord(slab + Self.capacityAndCurrentOffset) ?? 0) >> 32)
    return (Self.slabHeaderSize..<Self.slabHeaderSize + used).contains(offset)
  }

  private func isSlab(_ address: UInt) -> Bool {
    if let known = slabChecks[address] { return known }
    let isSlab: Bool = slabType != 0 && Memory.checkedWord(address) == slabType
    slabChecks[address] = isSlab
    return isSlab
  }

  private func findOwners() -> [UInt: UInt] {
    let tasks: [UInt] = index.pointers(to: taskType, limit: Self.taskLimit)
    // The task of an `async let` lies in a slab of its parent, which keeps that slab.
    let children: [UInt] = tasks.filter { task in
      index.block(around: task).map { $0.start != task && isSlab($0.start) } ?? false
    }
    var owners: [UInt: UInt] = [:]
    for address in tasks.filter({ index.block(around: $0)?.start == $0 }) + children {
      let task = TaskRecord(address: address)
      guard !task.isComplete else { continue }
      for start in Set(task.frames.compactMap { index.block(around: $0)?.start }) {
        let slabs = sequence(first: start) { Memory.checkedWord($0 &+ Self.nextSlab) }.prefix(Self.slabLimit)
        for slab in slabs.prefix(while: isSlab) where owners[slab] == nil { owners[slab] = address }
      }
    }
    return owners
  }
}
