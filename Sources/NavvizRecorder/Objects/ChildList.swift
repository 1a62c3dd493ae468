import Foundation

/// The children that a coordinator has stated, in its order. The list mostly changes at its end, and may be long.
struct ChildList {
  private(set) var nodes: [Node] = []
  private var addresses: [UInt] = []

  mutating func append(_ node: Node) {
    nodes.append(node)
    addresses.append(node.address)
  }

  /// Removes the children from the first one on that a newer list does not have in its place, and returns them.
  mutating func removeDifferences(from newer: UnsafeBufferPointer<UInt>) -> [Node] {
    let limit = min(nodes.count, newer.count)
    var shared = 0
    if limit > 1, let start = newer.baseAddress, memcmp(start, addresses, (limit - 1) * MemoryLayout<UInt>.size) == 0 {
      shared = limit - 1
    }
    while shared < limit, nodes[shared].timeline != nil, addresses[shared] == newer[shared] { shared += 1 }
    var removed: [Node] = []
    while nodes.count > shared {
      removed.append(nodes.removeLast())
      addresses.removeLast()
    }
    if removed.count > 1 { removed.reverse() }
    return removed
  }
}
