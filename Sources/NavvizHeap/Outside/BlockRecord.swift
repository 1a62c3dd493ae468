/// A block's memory, as `Block_layout` has it: its type, flags, function and descriptor, and then its captures.
struct BlockRecord {
  private static let flags: UInt = 8
  private static let function: UInt = 16
  private static let descriptor: UInt = 24
  private static let captures: Int = 32
  /// Where a descriptor has the size of the block, unless it is a small one.
  private static let sizeInDescriptor: UInt = 8
  private static let hasSmallDescriptor: UInt = 1 << 22

  let address: UInt

  /// Whether an offset is among the captures. The allocator's spare bytes after them keep what was there before.
  func hasCapture(at offset: Int) -> Bool { offset >= Self.captures && UInt(offset) < size ?? .max }

  /// The function that calling the block runs.
  var function: UInt? { Memory.checkedWord(address + Self.function) }

  /// Where the block has its closure, if Swift code made it.
  var closureLocation: UInt? { hasCapture(at: Self.captures) ? address + UInt(Self.captures) : nil }

  private var size: UInt? {
    guard let flags: UInt = Memory.checkedWord(address + Self.flags), flags & Self.hasSmallDescriptor == 0,
      let descriptor: UInt = Memory.checkedWord(address + Self.descriptor)
    else { return nil }
    return Memory.checkedWord(descriptor &+ Self.sizeInDescriptor)
  }
}
