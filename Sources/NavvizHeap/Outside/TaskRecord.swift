import CNavvizHeap
import Foundation

/// A task's memory, as the runtime's `AsyncTask` lays it out. None of it is API, so each read is checked.
struct TaskRecord {
  /// A job's flags, which never change, and its number.
  private static let flagsAndID: UInt = 32
  private static let resumeTask: UInt = 56
  private static let resumeContext: UInt = 64
  /// `Reserved64`, which the runtime never writes, and so keeps what the memory's last user left there.
  private static let padding: UInt = 72
  private static let status: UInt = 96
  // The flags of `ActiveTaskStatus`.
  private static let isEnqueued: UInt = 0x1000
  private static let isComplete: UInt = 0x2000
  /// An `AsyncContext` starts with its parent, and the function that goes on in that parent.
  private static let frameHeaderSize: Int = 16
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
  /// The words up to the status, read at once. Empty if the task's memory is gone.
  private let header: [UInt]

  init(address: UInt) {
    self.address = address
    header = Memory.checkedWords(address, size: Int(Self.status) + Memory.wordSize)
  }

  private var flags: UInt { word(at: Self.status) ?? Self.isComplete }
  var id: UInt? { word(at: Self.flagsAndID) }
  var isRunning: Bool { navviz_is_task_running(UInt64(flags), Self.hasPriorityEscalation) }
  var isComplete: Bool { flags & Self.isComplete != 0 }

  /// The addresses of its frames, innermost first.
  var frames: [UInt] { frameHeaders.map(\.address) }

  private var innermostFrame: UInt? { word(at: Self.resumeContext) }

  private var frameHeaders: [(address: UInt, resumeParent: UInt)] {
    var headers: [(address: UInt, resumeParent: UInt)] = []
    var frame: UInt = innermostFrame ?? 0
    while frame != 0, headers.count < Self.frameLimit {
      let words: [UInt] = Memory.checkedWords(frame, size: Self.frameHeaderSize)
      guard let parent: UInt = words.first, let resumeParent: UInt = words.last else { break }
      headers.append((frame, resumeParent))
      frame = parent
    }
    return headers
  }

  private func word(at offset: UInt) -> UInt? { header.isEmpty ? nil : header[Int(offset) / Memory.wordSize] }

  /// Whether a word of the task's own block can be a reference. The others keep what the memory's last user left there.
  func mayHaveReference(at location: UInt) -> Bool {
    if location == address + Self.padding { return false }
    if isComplete { return !isClosure(at: location) }
    // A sleep leaves a task that has not begun, even after it is cancelled.
    return hasBegun || location &+ Self.closureBeforeFirstFrame == innermostFrame
  }

  /// Where a suspended task has the context of the closure that it runs, if the task will release that context when it
  /// ends. Nil for an `async let`, which borrows its closure, and if the runtime has no symbols.
  var ownedClosureLocation: UInt? {
    guard let first = frameHeaders.last, let ending: String = CodeLocation(first.resumeParent)?.symbol else {
      return nil
    }
    return ending.range(of: "completeTaskWithClosure") == nil ? nil : first.address &- Self.closureBeforeFirstFrame
  }

  private var hasBegun: Bool { isRunning || hasBeenSuspended }

  /// True as well if the runtime has no symbols.
  private var hasBeenSuspended: Bool {
    let function: String? = word(at: Self.resumeTask).flatMap { CodeLocation($0)?.symbol }
    // A task keeps this function until it first suspends.
    return function?.range(of: "future_adapter") == nil
  }

  private func isClosure(at location: UInt) -> Bool {
    let prefix: UInt = location &- Self.closureAfterResultAddress
    return Memory.checkedWord(prefix).map { $0 > address && $0 <= prefix } ?? false
  }

  /// Where each of its functions goes on, innermost first.
  var resumeAddresses: [UInt] {
    word(at: Self.resumeTask).map { [$0] + frameHeaders.map(\.resumeParent) } ?? []
  }

  /// The function that it starts with, if it is running or about to and has never been suspended.
  var startingFunction: UInt? {
    guard isRunning || flags & Self.isEnqueued != 0, !hasBeenSuspended else { return nil }
    return innermostFrame.flatMap { Memory.checkedWord($0 &- Self.functionBeforeFirstFrame) }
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
