import Foundation
import NavvizHeap

/// Everything that has a target's address, or had it, and does not hold it.
final class Decoys {
  nonisolated(unsafe) static var all: [Decoys] = []
  nonisolated(unsafe) static weak var weakStatic: Target?
  nonisolated(unsafe) static unowned var unownedStatic: Target?
  nonisolated(unsafe) static unowned(unsafe) var unsafeStatic: Target?
  nonisolated(unsafe) static var number: UInt = 0

  weak var weakField: Target?
  unowned(unsafe) let unsafeField: Target
  let identifiers: [ObjectIdentifier: UInt]
  var emptiedArray: [Target]
  var emptiedDictionary: [Int: Target]
  let weakCapture: () -> Void
  // What the recorder has.
  let handle: WeakHandle
  let scan: HeapScan
  // These only the strong count can tell from a holder.
  unowned var unownedField: Target?
  let memory: UnsafeMutablePointer<UInt> = .allocate(capacity: 4)

  /// - Parameter misleads: Whether to add those that only the strong count can tell from a holder.
  init(for target: Target, reader: HeapReader, misleads: Bool) {
    weakField = target
    unsafeField = target
    identifiers = [ObjectIdentifier(target): address(target)]
    emptiedArray = [Target(), target]
    emptiedArray.removeLast()
    emptiedDictionary = [1: Target(), 2: target]
    emptiedDictionary[2] = nil
    weakCapture = { [weak target] in target?.run() }
    handle = WeakHandle(target)
    // The snapshot keeps copies of an owner that has gone, and of the target.
    let owner: Box<Target> = opaque(Box(target))
    scan = withExtendedLifetime(owner) { reader.scan(address(owner), .wide, to: TrackedAddresses { _ in false }) }
    memory.initialize(repeating: misleads ? address(target) : 0, count: 4)
    Self.weakStatic = target
    Self.number = address(target)
    guard misleads else { return }
    unownedField = target
    Self.unownedStatic = target
    Self.unsafeStatic = target
  }

  deinit {
    memory.update(repeating: 0, count: 4)
    use(memory)
    memory.deallocate()
    Self.unownedStatic = nil
    Self.unsafeStatic = nil
  }

  /// Keeps the optimiser from removing the variables.
  static func touch() { use((weakStatic, unownedStatic, unsafeStatic, number, all)) }
}

/// Keeps other threads allocating and freeing objects, closures and large blocks until the process ends.
func startAllocatingThreads() {
  for seed in 0..<2 {
    Thread.detachNewThread {
      var kept: [Any] = Array(repeating: 0, count: 500)
      for step in seed... {
        let box: Box<[Int]> = Box(Array(repeating: step, count: step % 997 == 0 ? 40_000 : step % 200))
        kept[step * 7 % kept.count] = step % 3 == 0 ? { use(box) } : box
        if step % 200 == 0 { usleep(50) }
      }
    }
  }
}
