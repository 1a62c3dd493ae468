import CNavvizHeap

/// The objects at which a walk stops.
package struct TrackedAddresses {
  let contains: (UInt) -> Bool
  /// Whether a weak or unowned reference leads to one of them.
  let isTarget: (NonOwningReference) -> Bool
  /// Some of them, in ascending order, that need not be listed where a long array starts with them.
  let setAside: [UInt]

  package init(
    setAside: [UInt] = [], isTarget: @escaping (NonOwningReference) -> Bool = { _ in false },
    contains: @escaping (UInt) -> Bool
  ) {
    self.contains = contains
    self.isTarget = isTarget
    self.setAside = setAside
  }
}

/// Finds what an object refers to, from type metadata alone.
///
/// It retains nothing and runs no code of the objects it reads. Each object is copied through the kernel and each
/// metadata pointer is checked, so other threads may change or free objects during a walk. The reader itself must be
/// used by one thread at a time.
package final class HeapReader {
  /// How far a scan goes, other than along known paths.
  package struct Reach: Sendable {
    /// An object's own properties and the small objects behind them. Its cost does not depend on an app's data.
    package static let near = Reach(
      objectsPerProperty: 24, depth: 12, ownCollectionLength: 64, otherCollectionLength: 16, watchedDepth: 1,
      includesDistantFields: false)
    /// As far as the controls in a screen's views, but not into a store of models.
    package static let wide = Reach(
      objectsPerProperty: 1 << 24, depth: 32, ownCollectionLength: 256, otherCollectionLength: 64, watchedDepth: .max,
      includesDistantFields: true)

    let objectsPerProperty: Int
    let depth: Int
    let ownCollectionLength: Int
    let otherCollectionLength: Int
    /// A change to an object up to this deep makes the scan outdated.
    let watchedDepth: Int
    let includesDistantFields: Bool
  }

  /// False if the kernel refuses every way to copy memory. Every scan and search then finds nothing.
  package static var canReadMemory: Bool { navviz_can_read() }

  let table: LayoutTable
  private(set) lazy var tableWithData = LayoutTable(skipping: [], distant: [], readsData: true)
  let functionNames = FunctionNames()
  private(set) lazy var globals = GlobalTable(table: table)
  private(set) lazy var workFinder = WorkFinder(functionNames: functionNames, table: table)

  /// - Parameters:
  ///   - skipping: The types whose values are never looked into.
  ///   - distant: The classes whose own fields a near scan passes over.
  package init(skipping: [Any.Type] = [], distant: [Any.Type] = []) {
    table = LayoutTable(skipping: skipping, distant: distant)
  }

  /// Walks out from an object, as far as the tracked ones. The start may be one of them.
  ///
  /// - Parameter earlier: A walk from the same object that was read again just now, whose copies this one can use.
  package func scan(
    _ object: UInt, _ reach: Reach, following known: KnownPaths = KnownPaths(), after earlier: HeapScan? = nil,
    to tracked: TrackedAddresses
  ) -> HeapScan {
    func walk(after earlier: HeapScan?) -> HeapScan {
      HeapWalk(table: table, reach: reach, known: known, tracked: tracked).run(from: object, after: earlier)
    }
    let first = walk(after: earlier)
    guard !first.references.isEmpty, !first.isCurrent else { return first }
    // Another thread was at work, and freed memory can look like a reference. Only what shows twice is believed.
    let second = walk(after: nil)
    let believed = second.references.filter(Set(first.references).contains)
    // What showed once may be real, so the next sample must look again.
    if believed.count < second.references.count { navviz_snapshot_invalidate(second.snapshot) }
    second.references = believed
    return second
  }

  /// Reads everything that some objects can reach, each object once, however much that is.
  package func search(from sources: [UInt], isTracked: @escaping (UInt) -> Bool) -> HolderSearch {
    HolderSearch(from: sources, table: table, isTracked: isTracked)
  }

  /// Makes a scan outdated by any change to the references in an object's own properties.
  package func watch(_ object: UInt, in scan: HeapScan) {
    let layout = table.layout(ofObjectWithHeader: navviz_snapshot_peek(scan.snapshot, object, 0))
    _ = navviz_snapshot_add(scan.snapshot, object, layout.start, layout.end)
    // This forgets the peek, which would be stale by the next call.
    navviz_snapshot_set_source(scan.snapshot, nil)
  }

  /// Whether a subclass of `base` adds a stored property that could hold a reference. No object is read.
  package func addsReferences(_ type: AnyClass, to base: AnyClass) -> Bool {
    func count(_ type: AnyClass) -> Int {
      guard case .fixed(let slots) = table.layout(ofObjectWithHeader: Metadata(type).address).shape else { return 0 }
      return slots.count
    }
    return count(type) > count(base)
  }
}
