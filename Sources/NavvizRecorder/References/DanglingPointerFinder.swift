import NavvizHeap
import NavvizTrace

/// Finds the screens that may point to a coordinator which went before they could be read.
///
/// A router's screens are first seen some time after they were shown, and Objective-C clears a weak reference at once.
struct DanglingPointerFinder {
  /// The coordinators that were freed since navigation last settled. Each still has the key of its weak references.
  private var freed: [TrackedObject] = []

  /// Takes in some coordinators that have just been freed, and says which of them lost their weak references.
  mutating func add(_ coordinators: [TrackedObject]) -> [Change] {
    freed += coordinators
    return coordinators.filter(\.losesWeakReferences).map { Change.zeroed($0.id) }
  }

  /// The routers' screens that point to one of the freed coordinators, which are then forgotten.
  mutating func takeChanges(among objects: [TrackedObject], heap: HeapReader) -> [Change] {
    defer { freed = [] }
    guard let oldest: Int = freed.map(\.order).min() else { return [] }
    return objects.filter { $0.role == .screen && $0.order > oldest }.flatMap { screen in
      let scans: [HeapScan] =
        screen.references.scan.map { [$0] }
        ?? screen.objectsInValue.filter(heap.mayBeAlive).map {
          heap.scan($0.address, .near, to: TrackedAddresses { _ in false })
        }
      let keys: Set<UInt> = Set(scans.flatMap(\.nonOwning).filter { $0.strength == .weak }.map(\.key))
      return freed.filter { keys.contains($0.weakKey) }.map { Change.dangling(screen.id, to: $0.id) }
    }
  }
}
