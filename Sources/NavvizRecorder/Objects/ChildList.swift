import Foundation

/// The children that a coordinator has stated, in its order. The list mostly changes at its end, and may be long.
struct ChildList {
  private(set) var objects: [TrackedObject] = []
  private var addresses: [UInt] = []

  mutating func append(_ child: TrackedObject) {
    objects.append(child)
    addresses.append(child.address)
  }

  /// Removes and returns the children from the first position at which a newer list differs.
  mutating func removeDifferences(from newer: UnsafeBufferPointer<UInt>) -> [TrackedObject] {
    let limit = min(objects.count, newer.count)
    var shared = 0
    if limit > 1, let start = newer.baseAddress, memcmp(start, addresses, (limit - 1) * MemoryLayout<UInt>.size) == 0 {
      shared = limit - 1
    }
    while shared < limit, objects[shared].recording != nil, addresses[shared] == newer[shared] { shared += 1 }
    guard shared < objects.count else { return [] }
    let removed = Array(objects[shared...])
    objects.removeLast(removed.count)
    addresses.removeLast(removed.count)
    return removed
  }
}
