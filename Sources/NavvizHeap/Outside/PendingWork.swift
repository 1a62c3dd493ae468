import CNavvizHeap
import Foundation

/// Code that may run later with no help from its test: a task, a dispatch block, a timer or a thread.
package struct PendingWork: Hashable, Sendable {
  /// Stands for whatever is missing from a list, as under another allocator.
  package static let unknown = PendingWork(address: 0, taskID: nil, code: [])

  let address: UInt
  /// Tells a task from a later task at the same address.
  let taskID: UInt?
  /// The addresses of its closure or its `await`s, and of the closures that it has captured. They are the same each
  /// time that a line schedules it.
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
  private static let captureDepth: Int = 4
  private static let taskType: UInt = navviz_task_type()
  private static let timerType = Metadata(Timer.self)
  private static let threadType = Metadata(Thread.self)

  private let functionNames: FunctionNames
  private let table: LayoutTable
  private let untypedWords: UntypedWords

  init(functionNames: FunctionNames, table: LayoutTable) {
    self.functionNames = functionNames
    self.table = table
    untypedWords = UntypedWords(table: table)
  }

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
    guard let header: UInt = Memory.checkedWord(address), header != 0 else { return nil }
    let task: TaskRecord? = header == Self.taskType ? TaskRecord(address: address) : nil
    let code: [UInt] = task.map(code(of:)) ?? code(ofRecordAt: address, header: header)
    let isRecorders: Bool = code.contains { functionNames.function(at: $0)?.author == .recorder }
    return code.isEmpty || isRecorders ? nil : PendingWork(address: address, taskID: task?.id, code: code)
  }

  /// Empty for work that is over.
  private func code(ofRecordAt address: UInt, header: UInt) -> [UInt] {
    switch header {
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
    let own: [UInt] = inApp.isEmpty ? task.startingFunction.map { [$0] } ?? [] : inApp
    guard !own.isEmpty, let location: UInt = task.ownedClosureLocation else { return own }
    return own + appFunctions(capturedByContextAt: location)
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
      let contextLocation: UInt = location + UInt(Memory.wordSize)
      let isThunk: Bool = functionNames.function(at: function) == nil
      guard isThunk else { return functions + appFunctions(capturedByContextAt: contextLocation) }
      location = (Memory.checkedWord(contextLocation) ?? 0) &+ UInt(Memory.objectHeaderSize)
    }
    return functions
  }

  /// An app often schedules all of its work through one helper, and then only the captured closures tell that work apart.
  private func appFunctions(capturedByContextAt location: UInt, depth: Int = Self.captureDepth) -> [UInt] {
    guard depth > 0, let context: UInt = Memory.checkedWord(location), let header: UInt = Memory.checkedWord(context),
      table.checkedType(header)?.kind == .context,
      case .fixed(let slots) = table.layout(ofObjectWithHeader: header).shape
    else { return [] }
    return slots.filter(\.mayBeClosure).flatMap { slot -> [UInt] in
      let closure: UInt = context + UInt(slot.offset)
      let function: UInt = Memory.checkedWord(closure) ?? 0
      guard navviz_is_in_image(function) else { return [] }
      let isApps: Bool = functionNames.function(at: function)?.author == .app
      let captured: [UInt] = appFunctions(capturedByContextAt: closure + UInt(Memory.wordSize), depth: depth - 1)
      return isApps ? [function] + captured : captured
    }
  }
}

extension Slot {
  /// An optional closure lies where a plain closure would.
  fileprivate var mayBeClosure: Bool {
    switch kind {
    case .closure: true
    case .enumeration(let layout): layout.cases.joined().contains { $0.offset == 0 && $0.mayBeClosure }
    default: false
    }
  }
}
