import Foundation
import NavvizHeap

/// Tries the heap reader on objects whose references are known.
package struct ReadingChecks {
  private let heap: HeapReader

  package init(heap: HeapReader) {
    self.heap = heap
  }

  package func readsCounts() -> Bool {
    let plants: [Unmanaged<AnyObject>] = [.passRetained(SwiftPlant()), .passRetained(FoundationPlant())]
    return plants.map(hasRightCounts).allSatisfy(\.self)
  }

  package func readsFields() -> Bool {
    let (inList, inEnum, delegate) = (SwiftPlant(), SwiftPlant(), SwiftPlant())
    let screen = ScreenPlant()
    screen.list = [inList]
    screen.state = .second(inEnum)
    screen.delegate = delegate
    let scan: HeapScan = self.scan(screen, for: [inList, inEnum, delegate])
    let weakKeys: [UInt] = scan.nonOwning.filter { $0.strength == .weak }.map(\.key)
    return fields(in: scan) == [address(of: inList): "list", address(of: inEnum): "state"]
      && weakKeys == [WeakHandle(delegate).weakKey]
  }

  package func readsClosures() -> Bool {
    let (first, second) = (SwiftPlant(), SwiftPlant())
    let screen = ScreenPlant()
    screen.onDone = { withExtendedLifetime((first, second)) {} }
    return fields(in: scan(screen, for: [first, second])) == [
      address(of: first): "onDone", address(of: second): "onDone",
    ]
  }

  /// Nil where there is no Objective-C.
  package func namesObjectiveCFields() -> Bool? {
    #if canImport(ObjectiveC)
      heap.namesObjectiveCField("list", declaredBy: ScreenPlant.self)
    #else
      nil
    #endif
  }

  /// Consumes the one reference to a plant. A weak reference moves the counts of a Swift object to a side table.
  private func hasRightCounts(_ plant: Unmanaged<AnyObject>) -> Bool {
    let address = UInt(bitPattern: plant.toOpaque())
    let before: Int = heap.strongCount(ofObjectAt: address)
    let handle = WeakHandle(plant.retain().retain().takeUnretainedValue())
    defer { for _ in 0..<3 { plant.release() } }
    return withExtendedLifetime(handle) { before == 1 && heap.strongCount(ofObjectAt: address) == 3 }
  }

  private func scan(_ screen: ScreenPlant, for targets: [SwiftPlant]) -> HeapScan {
    let addresses: [UInt] = targets.map(address(of:))
    let tracked = TrackedAddresses(isTarget: { _ in true }, contains: addresses.contains)
    return withExtendedLifetime((screen, targets)) { heap.scan(address(of: screen), .near, to: tracked) }
  }

  private func fields(in scan: HeapScan) -> [UInt: String?] {
    Dictionary(scan.references.map { ($0.target, $0.path.hops.first?.field) }) { first, _ in first }
  }
}
