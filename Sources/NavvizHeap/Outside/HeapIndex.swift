import CNavvizHeap

/// The heap's blocks at one time, and the words that pointed to each.
final class HeapIndex {
  /// An object with more pointers to it than this is not searched to the end.
  static let pointerLimit: Int = 512

  private let index: OpaquePointer

  /// Nil under a sanitizer or another allocator.
  init?() {
    guard let index: OpaquePointer = navviz_heap_index_create() else { return nil }
    self.index = index
  }

  deinit { navviz_heap_index_destroy(index) }

  var isComplete: Bool { navviz_heap_index_is_complete(index) }
  var blockCount: Int { navviz_heap_index_block_count(index) }

  func block(around address: UInt) -> NavvizBlock? {
    let block: NavvizBlock = navviz_heap_index_block(index, address)
    return block.size > 0 ? block : nil
  }

  /// The addresses of the words that pointed to a block, and still do.
  func pointers(to target: UInt, limit: Int = HeapIndex.pointerLimit) -> [UInt] {
    let locations: [UInt] = Array(unsafeUninitializedCapacity: limit) { buffer, count in
      count = buffer.baseAddress.map { navviz_heap_index_pointers(index, target, $0, limit) } ?? 0
    }
    return locations.filter { Memory.checkedWord($0).map(navviz_address_in) == target }
  }
}

extension HeapReader {
  /// How many heap blocks are in use. Nil if they cannot be listed, so that only globals are found as holders.
  package static func countHeapBlocks() -> Int? { HeapIndex()?.blockCount }
}
