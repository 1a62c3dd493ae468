import NavvizHeap
import NavvizTrace

/// The objects of a mass leak, which the scanner has stopped reading.
///
/// When every round of a long test leaks, each sample would cost more than the last. So once many objects of one type
/// have left the hierarchy and stayed alive, all but the newest become dormant. They all wake as soon as a reference
/// to a dormant object comes or goes, when a screen arrives after one of the coordinators has changed, and at the end
/// of the test.
struct DormantObjectCache {
  private static let awakePerType: Int = 8
  /// A test with no more objects than this is cheap to read whole.
  private static let threshold: Int = 40

  /// The addresses of the dormant objects, in ascending order.
  private(set) var addresses: [UInt] = []
  /// The own properties of the dormant coordinators.
  let coordinatorProperties = HeapScan()

  private var objects: [TrackedObject] = []
  /// The references to them from the other objects.
  private var references: [(holder: TrackedObject, reference: TrackedReference)] = []

  var isEmpty: Bool { objects.isEmpty }
  var hasFreedObjects: Bool { objects.contains(where: \.handle.isFreed) }

  /// Makes the older objects of each mass leak dormant, and returns them.
  mutating func suspendScanning(ofMassLeaksIn registry: ObjectRegistry, where canRest: (TrackedObject) -> Bool)
    -> [TrackedObject]
  {
    guard registry.objects.count > Self.threshold || !isEmpty else { return [] }
    var counts: [String: Int] = [:]
    for tracked in registry.objects.reversed() where tracked.hasLeftHierarchy && canRest(tracked) {
      let count = counts[tracked.id.typeName, default: 0] + 1
      counts[tracked.id.typeName] = count
      tracked.isDormant = count > Self.awakePerType
    }
    let suspended = registry.objects.filter(\.isDormant)
    registry.removeDormantObjects()
    for tracked in suspended { insert(tracked) }
    return suspended
  }

  /// Keeps the references to dormant objects until the objects wake, and returns the holders that had any.
  mutating func takeReferencesToDormantObjects(from holders: [TrackedObject]) -> [TrackedObject] {
    holders.filter { holder in
      let taken = holder.references.all.filter(\.target.isDormant)
      for reference in taken {
        holder.references.byKey[reference.key] = nil
        if reference.target.isCoordinator { holder.references.holdsDormantCoordinator = true }
        references.append((holder, reference))
      }
      return !taken.isEmpty
    }
  }

  func wakeAll(in registry: ObjectRegistry) {
    for (holder, reference) in references where holder.recording != nil {
      holder.references.byKey[reference.key] = reference
    }
    registry.restore(objects)
    for tracked in registry.objects {
      tracked.isDormant = false
      tracked.references.dormantChecksum = 0
      tracked.references.holdsDormantCoordinator = false
      tracked.references.needsResolving = true
      if tracked.references.scan?.skipped.isEmpty == false { tracked.references.scan = nil }
    }
  }

  private mutating func insert(_ tracked: TrackedObject) {
    objects.append(tracked)
    addresses.insertInOrder(tracked.address)
  }
}

extension TrackedObject {
  /// Whether this is a screen that has left its container, or a childless coordinator whose screens all have.
  var hasLeftHierarchy: Bool {
    guard role == .coordinator else { return role == .screen && containment.hasLeftContainer }
    let hasChildren =
      !statedChildren.objects.isEmpty || references.holdsDormantCoordinator
      || references.all.contains(where: \.target.isCoordinator)
    return !screens.isEmpty && !hasChildren
      && screens.allSatisfy { $0.recording == nil || $0.containment.hasLeftContainer }
  }
}
