import CNavvizHeap

/// Finds what an object refers to, from type metadata alone.
///
/// It retains nothing and runs no code of the objects it reads. Each object is copied through the kernel and each
/// metadata pointer is checked, so other threads may change or free objects during a walk. The reader itself must be
/// used by one thread at a time.
package final class HeapReader {
  /// The bounds of one walk.
  package struct Limits {
    package var depth: Int = 32
    package var objects: Int = 5_000
    package var bytesPerObject: Int = 1 << 20

    package init() {}
  }

  private let table: LayoutTable
  private let limits: Limits

  /// Creates a reader that does not look inside values of some types.
  package init(skipping types: [Any.Type] = [], limits: Limits = Limits()) {
    table = LayoutTable(skipping: types)
    self.limits = limits
  }

  /// Walks out from an object, as far as the objects for which `isLandmark` holds. The start may be one of them.
  ///
  /// - Parameters:
  ///   - earlier: A walk from the same object that was read again just now, whose copies this one can use.
  ///   - setAside: Landmarks, in ascending order, that need not be listed where a long array starts with them.
  package func scan(
    _ object: UInt, after earlier: HeapScan? = nil, setAside: [UInt] = [], isLandmark: @escaping (UInt) -> Bool
  ) -> HeapScan {
    func walk(after earlier: HeapScan?) -> HeapScan {
      HeapWalk(table: table, limits: limits, setAside: setAside, isLandmark: isLandmark).run(
        from: object, after: earlier)
    }
    let first = walk(after: earlier)
    guard !first.references.isEmpty, !first.isCurrent else { return first }
    // Another thread was at work, and freed memory can look like a reference. Only what shows twice is believed.
    let (second, seen) = (walk(after: nil), Set(first.references))
    second.references.removeAll { !seen.contains($0) }
    return second
  }

  /// Makes a scan outdated by any change to the references in an object's own properties.
  package func watch(_ object: UInt, in scan: HeapScan) {
    let layout = table.layout(ofObjectWithHeader: navviz_snapshot_peek(scan.snapshot, object, 0))
    _ = navviz_snapshot_add(scan.snapshot, object, layout.start, min(layout.end, limits.bytesPerObject))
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
