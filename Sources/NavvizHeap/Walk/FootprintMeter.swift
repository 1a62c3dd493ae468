import CNavvizHeap

/// Measures what would be freed with some objects, by counting their releases as the runtime would. So it never enters
/// a service that something else holds too.
///
/// A size is what the types and the counts of elements need. The allocator's own sizes differ from run to run.
package final class FootprintMeter: ReferenceVisitor {
  /// No more objects than this are counted by one meter.
  private static let objectLimit: Int = 200_000
  /// Where a string's storage has its length in bytes, below some flags.
  private static let stringLengthOffset: UInt = 24
  private static let stringLengthMask: UInt = (1 << 48) - 1

  private let table: LayoutTable
  private let isBoundary: (UInt) -> Bool
  private let snapshot: OpaquePointer? = navviz_snapshot_create()
  private let noPath = HeapPath(canGrow: false)
  private lazy var reader = ObjectReader(table: table, snapshot: snapshot, readsDistantSlots: true, visitor: self)
  private var remainingOwners: [UInt: Int] = [:]
  private var released: [(address: UInt, boxLayout: ObjectLayout?)] = []
  private var measuredCount: Int = 0

  /// - Parameter isBoundary: Tells the objects that are measured by themselves, if at all.
  package init(heap: HeapReader, stoppingAt isBoundary: @escaping (UInt) -> Bool) {
    table = heap.tableWithData
    self.isBoundary = isBoundary
  }

  deinit { navviz_snapshot_destroy(snapshot) }

  /// What an object shares with one that was measured before counts for this one.
  package func measure(_ object: UInt) -> (objects: Int, bytes: Int) {
    var total: (objects: Int, bytes: Int) = (0, 0)
    remainingOwners[object] = 0
    released = [(object, nil)]
    while let (address, boxLayout) = released.popLast(), measuredCount < Self.objectLimit || address == object {
      guard let type: Metadata = type(at: address) else { continue }
      let layout: ObjectLayout = boxLayout ?? table.layout(ofObjectWithHeader: type.address)
      measuredCount += 1
      total.bytes += size(of: address, type: type, layout: layout)
      let isStorage: Bool = type.kind != .class || type.isInStandardLibrary
      if !isStorage { total.objects += 1 }
      navviz_snapshot_clear(snapshot)
      navviz_snapshot_set_source(snapshot, nil)
      reader.read(address, as: layout, path: noPath)
    }
    return total
  }

  private func type(at address: UInt) -> Metadata? {
    let found: Metadata? = Memory.checkedWord(address).flatMap {
      table.checkedType(navviz_declared_class(navviz_mask_isa($0)))
    }
    return found.flatMap { [.class, .context, .genericBox, .errorBox].contains($0.kind) ? $0 : nil }
  }

  private func size(of address: UInt, type: Metadata, layout: ObjectLayout) -> Int {
    guard type.kind == .class else { return layout.end }
    func number(at offset: UInt) -> Int { Int((Memory.checkedWord(address &+ offset) ?? 0) & Self.stringLengthMask) }
    let elementCount: Int = min(number(at: UInt(ObjectReader.countOffset)), Int(Int32.max))
    let payload: Int =
      switch layout.shape {
      case .array(let element): elementCount * element.stride
      case .hashed(let parts): elementCount * parts.reduce(0) { $0 + $1.stride }
      default:
        switch type.baseName {
        case "__StringStorage": number(at: Self.stringLengthOffset)
        case "__DataStorage": type.offset(ofField: "_length").map { number(at: UInt($0)) } ?? 0
        default: 0
        }
      }
    return navviz_instance_size(type.address) + payload
  }

  func visitStrong(_ address: UInt, layout: ObjectLayout?, isClosure: Bool, path: HeapPath) {
    guard !isBoundary(address) else { return }
    let owners: Int =
      remainingOwners[address] ?? type(at: address).map { navviz_counts(address, $0.kind == .class).strong } ?? 0
    remainingOwners[address] = owners - 1
    if owners == 1 { released.append((address, layout)) }
  }

  func wantsElements(count: Int) -> Bool { true }
  func visitNonOwning(_ reference: NonOwningReference) {}
  func visitObjectsSetAside(sum: UInt, path: HeapPath) {}
  func visitUnreadable(_ path: HeapPath) {}
}
