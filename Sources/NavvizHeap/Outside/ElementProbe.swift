import CNavvizHeap

/// Reads one element by its type to see whether it refers to an object. It follows no reference, since any may be
/// stale.
final class ElementProbe: ReferenceVisitor {
  private let target: UInt
  private(set) var holdsTarget: Bool = false
  private(set) var hasUnreadableParts: Bool = false

  init(_ element: CollectionElement, for target: UInt, table: LayoutTable) {
    self.target = target
    let snapshot: OpaquePointer? = navviz_snapshot_create()
    defer { navviz_snapshot_destroy(snapshot) }
    let reader = ObjectReader(table: table, snapshot: snapshot, readsDistantSlots: true, visitor: self)
    reader.read(element, path: HeapPath(canGrow: false))
  }

  func visitStrong(_ address: UInt, layout: ObjectLayout?, isClosure: Bool, path: HeapPath) {
    if address == target { holdsTarget = true }
  }

  func visitUnreadable(_ path: HeapPath) { hasUnreadableParts = true }
  func wantsElements(count: Int) -> Bool { false }
  func visitNonOwning(_ reference: NonOwningReference) {}
  func visitObjectsSetAside(sum: UInt, path: HeapPath) {}
}
