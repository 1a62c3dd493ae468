import CNavvizHeap

/// What one walk found.
package final class HeapScan {
  /// The strong references to landmarks.
  package internal(set) var references: [HeapReference] = []
  /// Further ones, to landmarks that were set aside: each array's path, and the wrapping sum of their addresses.
  package internal(set) var skipped: [(path: HeapPath, sum: UInt)] = []
  package internal(set) var links: [HeapLink] = []
  /// The places that may hold references and could not be read.
  package internal(set) var unknown: [HeapPath] = []
  /// Whether the walk stopped at one of its limits.
  package internal(set) var hitLimit: Bool = false
  var visited: [UInt: Int] = Dictionary(minimumCapacity: 12)
  /// The target of each reference, and the key of each link.
  var keys: Set<UInt> = Set(minimumCapacity: 12)
  let snapshot: OpaquePointer? = navviz_snapshot_create()

  package init() {}

  deinit { navviz_snapshot_destroy(snapshot) }

  /// Reads the objects of some walks again, in as few calls to the kernel as can be.
  package static func reread(_ scans: [HeapScan]) {
    var snapshots: [OpaquePointer?] = []
    snapshots.reserveCapacity(scans.count)
    while snapshots.count < scans.count { snapshots.append(scans[snapshots.count].snapshot) }
    navviz_snapshots_reread(snapshots, snapshots.count)
    withExtendedLifetime(scans) {}
  }

  /// Reads the objects again, and says whether all are unchanged, so that another walk would find the same.
  package var isCurrent: Bool {
    var snapshot = snapshot
    navviz_snapshots_reread(&snapshot, 1)
    return !isOutdated
  }

  /// Whether an object had changed when they were last read again.
  package var isOutdated: Bool { navviz_snapshot_is_outdated(snapshot) }

  /// Whether the walk went through an object.
  package func passes(_ address: UInt) -> Bool { visited[address] != nil }

  /// Whether any reference that the walk found leads to an object.
  package func mentions(_ address: UInt, weakKey: UInt) -> Bool { keys.contains(address) || keys.contains(weakKey) }
}
