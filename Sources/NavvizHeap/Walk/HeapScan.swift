import CNavvizHeap

/// What one walk found.
package final class HeapScan {
  /// The strong references to landmarks.
  package internal(set) var references: [HeapReference] = []
  /// The number of further ones, to landmarks that were set aside.
  package internal(set) var skippedCount: Int = 0
  package internal(set) var links: [HeapLink] = []
  /// The places that may hold references and could not be read.
  package internal(set) var unknown: [HeapPath] = []
  /// Whether the walk stopped at one of its limits.
  package internal(set) var hitLimit: Bool = false
  var visited: [UInt: Int] = Dictionary(minimumCapacity: 12)
  /// The target of each reference, and the key of each link.
  var keys: Set<UInt> = Set(minimumCapacity: 12)
  let snapshot: OpaquePointer? = navviz_snapshot_create()

  deinit { navviz_snapshot_destroy(snapshot) }

  /// Whether every object that the walk read is unchanged, so that another walk would find the same.
  package var isCurrent: Bool { navviz_snapshot_is_current(snapshot) }

  /// Whether the walk went through an object.
  package func passes(_ address: UInt) -> Bool { visited[address] != nil }

  /// Whether any reference that the walk found leads to an object.
  package func mentions(_ address: UInt, weakKey: UInt) -> Bool { keys.contains(address) || keys.contains(weakKey) }
}
