import CNavvizHeap
import Foundation

/// Code that may run later with no help from its test: a task, a dispatch block, a timer or a thread.
package struct PendingWork: Hashable, Sendable {
  /// Stands for whatever is missing from a list, as under another allocator.
  package static let unknown = PendingWork(address: 0, code: [])

  let address: UInt
  /// The addresses of its closure, or of its `await`s. They are the same each time that a line schedules it.
  package let code: [UInt]
}

extension HeapReader {
  /// All the pending work of the process, but for the recorder's own. It costs a pass over the heap's blocks.
  package func pendingWork() -> Set<PendingWork> { workFinder.all() }

  /// Whether some work is still where it was found. This is cheap.
  package func isStillPending(_ work: PendingWork) -> Bool { workFinder.work(at: work.address) == work }
}

/// Reads tasks, blocks, timers and threads as `PendingWork`.
struct WorkFinder {
  private static let limit: Int = 50_000
  private static let thunkLimit: Int = 4
  private static let taskType: UInt = navviz_task_type()
  private static let timerType = Metadata(Timer.self)
  private static let threadType = Metadata(Thread.self)

  let functionNames: FunctionNames
  let untypedWords: UntypedWords

  func all() -> Set<PendingWork> {
    let types: [UInt] = [
      Self.taskType, navviz_block_type(), navviz_foreign_timer_type(), Self.timerType.address, Self.threadType.address,
    ]
    var isComplete: Bool = false
    let addresses: [UInt] = Array(unsafeUninitializedCapacity: Self.limit) { buffer, count in
      count = buffer.baseAddress.map { navviz_list_instances(types, types.count, $0, Self.limit, &isComplete) } ?? 0
    }
    return Set(addresses.compactMap(work) + (isComplete ? [] : [.unknown]))
  }

  func work(at address: UInt) -> PendingWork? {
    let code: [UInt] = code(ofRecordAt: address)
    let isRecorders: Bool = code.contains { functionNames.function(at: $0)?.author == .recorder }
    return code.isEmpty || isRecorders ? nil : PendingWork(address: address, code: code)
  }

  /// Empty for work that is over.
  private func code(ofRecordAt address: UInt) -> [UInt] {
    guard let header: UInt = Memory.checkedWord(address), header != 0 else { return [] }
    switch header {
    case Self.taskType:
      return code(of: TaskRecord(address: address))
    case Self.timerType.address:
      let isInvalid: Bool = TimerRecord(address: address, fields: untypedWords.fields(of: Self.timerType)).isInvalid
      return isInvalid ? [] : code(inField: "fire", of: Self.timerType, at: address)
    case Self.threadType.address:
      return code(inField: "main", of: Self.threadType, at: address)
    default:
      break
    }
    switch navviz_foreign_kind(header) {
    case .block: return code(of: BlockRecord(address: address))
    // A timer's block is listed too. Only its class is known of a timer that has a selector.
    case .timer: return [navviz_mask_isa(header)]
    case .observer, .other: return []
    }
  }

  /// A task that waits with no function of the app in it is the test runner's, or the recorder's.
  private func code(of task: TaskRecord) -> [UInt] {
    guard !task.isComplete else { return [] }
    let inApp: [UInt] = task.resumeAddresses.filter { functionNames.function(at: $0)?.author == .app }
    return inApp.isEmpty ? task.startingFunction.map { [$0] } ?? [] : inApp
  }

  private func code(of block: BlockRecord) -> [UInt] {
    let closure: [UInt] = block.closureLocation.map(functions) ?? []
    return closure.isEmpty ? block.function.map { [$0] } ?? [] : closure
  }

  private func code(inField name: String, of type: Metadata, at address: UInt) -> [UInt] {
    guard let field: StoredField = untypedWords.fields(of: type).first(where: { $0.hop.field == name }) else {
      return []
    }
    return functions(ofClosureAt: address + UInt(field.offset))
  }

  /// A closure's function. If that is a thunk, which many closures share, the function in its context follows it.
  private func functions(ofClosureAt start: UInt) -> [UInt] {
    var functions: [UInt] = []
    var location: UInt = start
    while functions.count < Self.thunkLimit, let function: UInt = Memory.checkedWord(location) {
      guard navviz_is_in_image(function) else { break }
      functions.append(function)
      guard functionNames.function(at: function) == nil else { break }
      let context: UInt = Memory.checkedWord(location + UInt(Memory.wordSize)) ?? 0
      location = context &+ UInt(Memory.objectHeaderSize)
    }
    return functions
  }
}
