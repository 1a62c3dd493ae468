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
  package func scan(_ object: UInt, isLandmark: @escaping (UInt) -> Bool) -> HeapScan {
    func walk() -> HeapScan { HeapWalk(table: table, limits: limits, isLandmark: isLandmark).run(from: object) }
    let first = walk()
    guard !first.references.isEmpty, !first.isCurrent else { return first }
    // Another thread was at work, and freed memory can look like a reference. Only what shows twice is believed.
    let (second, earlier) = (walk(), Set(first.references))
    second.references.removeAll { !earlier.contains($0) }
    return second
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

/// What one walk found.
package final class HeapScan {
  /// A weak or unowned reference, whose target is never read and may be gone.
  package struct Link {
    /// For a weak reference, the target's `weakKey`. For an unowned one, its address.
    package let key: UInt
    package let strength: ReferenceStrength
    let node: PathNode

    package var path: [FieldHop] { node.flattened }
  }

  /// The strong references to landmarks.
  package internal(set) var references: [HeapReference] = []
  package internal(set) var links: [Link] = []
  /// Whether the walk stopped at one of its limits.
  package internal(set) var hitLimit: Bool = false
  var unknownNodes: [PathNode] = []
  var visited: [UInt: Int] = [:]
  /// The target of each reference, and the key of each link.
  var keys: Set<UInt> = []
  let snapshot: OpaquePointer? = navviz_snapshot_create()

  deinit { navviz_snapshot_destroy(snapshot) }

  /// The places that may hold references and could not be read.
  package var unknown: [[FieldHop]] { unknownNodes.map(\.flattened) }

  /// Whether every object that the walk read is unchanged, so that another walk would find the same.
  package var isCurrent: Bool { navviz_snapshot_is_current(snapshot) }

  /// Whether the walk went through an object.
  package func passes(_ address: UInt) -> Bool { visited[address] != nil }

  /// Whether any reference that the walk found leads to an object.
  package func mentions(_ address: UInt, weakKey: UInt) -> Bool { keys.contains(address) || keys.contains(weakKey) }
}

/// A weak reference, and the key by which a walk knows other weak references to the same object.
package final class WeakHandle {
  package private(set) weak var object: AnyObject?

  package init(_ object: AnyObject) { self.object = object }

  /// What every weak reference to the object holds: its side table, or for an Objective-C object its address.
  package var weakKey: UInt {
    UnsafeRawPointer(Unmanaged.passUnretained(self).toOpaque()).word(at: Memory.objectHeaderSize) & ~7
  }
}
