import CNavvizHeap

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
