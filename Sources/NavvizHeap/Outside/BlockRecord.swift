/// A block's memory, as `Block_layout` has it: its type, flags, function and descriptor, and then its captures.
struct BlockRecord {
  private static let flags: UInt = 8
  private static let descriptor: UInt = 24
  private static let captures: Int = 32
  /// Where a descriptor has the size of the block, unless it is a small one.
  private static let sizeInDescriptor: UInt = 8
  private static let hasSmallDescriptor: UInt = 1 << 22

  let address: UInt

  /// Whether an offset is among the captures. The allocator's spare bytes after them keep what was there before.
  func hasCapture(at offset: Int) -> Bool { offset >= Self.captures && UInt(offset) < size ?? .max }

  private var size: UInt? {
    guard let flags: UInt = Memory.checkedWord(address + Self.flags), flags & Self.hasSmallDescriptor == 0,
      let descriptor: UInt = Memory.checkedWord(address + Self.descriptor)
    else { return nil }
    return Memory.checkedWord(descriptor &+ Self.sizeInDescriptor)
  }
}
