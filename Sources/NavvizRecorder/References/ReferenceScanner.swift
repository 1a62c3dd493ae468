import NavvizHeap
import NavvizTrace

/// Reads the references between the objects of one test from the heap, and says which came and went.
final class ReferenceScanner {
  private unowned let registry: ObjectRegistry
  private let index: ObjectIndex
  private let paths: PathTable
  private let heap: HeapReader
  private let readsHeap: Bool
  private var dormant = DormantObjectCache()
  private var changes: [Change] = []
  /// The order at which every scan was last brought up to date.
  private(set) var lastReadingOrder: Int = 0

  init(registry: ObjectRegistry, session: RecordingSession) {
    self.registry = registry
    index = session.objects
    paths = session.paths
    heap = session.heap
    readsHeap = session.readsHeap
  }

  var hasDormantObjects: Bool { !dormant.isEmpty }

  /// Walks from each object whose surroundings changed. Returns false if dormant objects were woken, and so the
  /// caller must record the objects that were freed and read again.
  func read(includesTestCase: Bool, into add: ([Change]) -> Void) -> Bool {
    guard readsHeap else { return true }
    defer { add(takeChanges()) }
    lastReadingOrder = index.nextOrder()
    adoptUnattributedCoordinators()
    HeapScan.reread(registry.objects.compactMap(\.references.scan))
    var position = 0
    // The list grows as unattributed coordinators are found.
    while position < registry.objects.count {
      let holder = registry.objects[position]
      position += 1
      guard !holder.isState, !holder.isFixture || includesTestCase else { continue }
      guard walkIfOutdated(from: holder) || holder.references.needsResolving else { continue }
      guard dormant.isEmpty || dormantChecksum(of: holder) == holder.references.dormantChecksum else {
        wakeDormantObjects()
        return false
      }
      // A coordinator that is recalled from an earlier test makes the references to it count.
      repeat {
        holder.references.needsResolving = false
        resolveReferences(of: holder)
      } while holder.references.needsResolving
    }
    return true
  }

  /// Finds the weak references to coordinators that have just been freed. A reference that was set after the last
  /// sample would otherwise never be seen.
  func readLastPointers(to freed: [TrackedObject]) -> [Change] {
    let freed: [TrackedObject] = freed.filter { !$0.losesWeakReferences }
    guard readsHeap, !freed.isEmpty else { return [] }
    let screens = registry.objects.filter {
      $0.role == .screen && !$0.isState && $0.containment.container != nil && !$0.handle.isFreed
    }
    HeapScan.reread(screens.compactMap(\.references.scan))
    for screen in screens {
      if walkIfOutdated(from: screen) { screen.references.needsResolving = true }
      for coordinator in freed {
        var pointers = weakPointers(to: coordinator, in: screen.references.scan)
        // A screen that stays when its own coordinator goes is worth a look into its views.
        if pointers.isEmpty, coordinator.screens.contains(where: { $0 === screen }) {
          pointers = weakPointers(
            to: coordinator, in: heap.scan(screen.address, .wide, to: trackedAddresses(for: screen)))
        }
        for reference in pointers where screen.references.byKey[reference.key] == nil {
          screen.references.byKey[reference.key] = reference
          changes.append(.reference(reference.inTrace(from: screen)))
        }
      }
    }
    return takeChanges()
  }

  private func weakPointers(to target: TrackedObject, in scan: HeapScan?) -> [TrackedReference] {
    guard let scan, scan.mentions(target.address, weakKey: target.weakKey) else { return [] }
    return scan.nonOwning.filter { $0.strength == .weak && $0.key == target.weakKey }
      .map { TrackedReference(to: target, strength: .weak, path: paths.intern($0.path)) }.sorted { $0.precedes($1) }
  }

  /// The fields through which a coordinator has another in or near its properties now, if it has.
  func path(to child: TrackedObject, from holder: TrackedObject) -> [FieldHop]? {
    guard readsHeap, !holder.handle.isFreed else { return nil }
    if refreshScan(of: holder) { holder.references.needsResolving = true }
    return holder.references.scan?.references.first { $0.target == child.address }?.path.hops
  }

  /// The places that could not be read in some coordinators and screens that outlive the test.
  func unreadPlaces(in survivors: [TrackedObject]) -> [Change] {
    survivors.filter { readsHeap && $0.recording != nil && ($0.isCoordinator || $0.role == .screen) }.flatMap {
      survivor in
      let places = Set((survivor.references.scan?.unknown ?? []).map { paths.intern($0).hops }.filter { !$0.isEmpty })
      return places.sorted { ($0.count, "\($0)") < ($1.count, "\($1)") }.prefix(3).map {
        Change.unread(survivor.id, path: $0)
      }
    }
  }

  /// With no heap reading, says that the test case has properties of its own, which might hold the survivors.
  func unreadTestCase(subclassing base: AnyClass) -> [Change] {
    guard !readsHeap, let testCase = registry.objects.first(where: { $0.role == .root && !$0.isMockRouter }),
      !testCase.references.isKnownUnread, let object = testCase.handle.object,
      heap.addsReferences(type(of: object), to: base)
    else { return [] }
    testCase.references.isKnownUnread = true
    return [.unread(testCase.id, path: [])]
  }

  /// Called for an object that has just become known, or a coordinator. Earlier walks took it for an ordinary object.
  func invalidateScans(mentioning tracked: TrackedObject) {
    tracked.references.needsResolving = true
    for other in registry.objects {
      guard let scan = other.references.scan else { continue }
      if scan.passes(tracked.address) { other.references.scan = nil }
      if scan.mentions(tracked.address, weakKey: tracked.weakKey) { other.references.needsResolving = true }
    }
  }

  // MARK: Dormant objects

  var hasFreedDormantObjects: Bool { dormant.hasFreedObjects }

  func suspendScanningOfMassLeaks(where canRest: (TrackedObject) -> Bool) {
    let suspended = dormant.suspendScanning(ofMassLeaksIn: registry, where: canRest)
    guard !suspended.isEmpty else { return }
    for tracked in suspended where tracked.isCoordinator && readsHeap {
      heap.watch(tracked.address, in: dormant.coordinatorProperties)
    }
    for holder in dormant.takeReferencesToDormantObjects(from: registry.objects) {
      holder.references.dormantChecksum = dormantChecksum(of: holder)
    }
  }

  func wakeDormantObjects() {
    guard !dormant.isEmpty else { return }
    dormant.wakeAll(in: registry)
    dormant = DormantObjectCache()
  }

  func wakeDormantObjects(ifHeldByAnyOf freed: [TrackedObject]) {
    if freed.contains(where: { $0.references.dormantChecksum != 0 }) { wakeDormantObjects() }
  }

  /// Called as a screen arrives, which may be a dormant coordinator's though it does not point there. Says whether it
  /// woke them.
  func wakeDormantObjectsIfChanged() -> Bool {
    guard !dormant.isEmpty, !dormant.coordinatorProperties.isCurrent else { return false }
    wakeDormantObjects()
    return true
  }

  /// Sums up an object's references to dormant objects. If the sum changes, such a reference came, moved or went.
  private func dormantChecksum(of holder: TrackedObject) -> UInt {
    var checksum: UInt = 0
    for (path, sum) in holder.references.scan?.skipped ?? [] {
      checksum &+= sum &* UInt(paths.intern(path).code(for: .strong))
    }
    for reference in scannedReferences(of: holder) where reference.target.isDormant {
      checksum &+= reference.target.address &* UInt(reference.path.code(for: reference.strength))
    }
    return checksum
  }

  // MARK: Walking

  private func takeChanges() -> [Change] {
    defer { changes = [] }
    return changes
  }

  /// Walks again unless nothing that the last walk read has changed. Says whether it walked.
  private func refreshScan(of holder: TrackedObject) -> Bool {
    holder.references.scan?.isCurrent != true && walkIfOutdated(from: holder)
  }

  /// The same, for an object whose last walk has just been read again.
  private func walkIfOutdated(from holder: TrackedObject) -> Bool {
    if let scan = holder.references.scan, !scan.isOutdated { return false }
    let scan = heap.scan(
      holder.address, .near, following: holder.references.knownPaths, after: holder.references.scan,
      to: trackedAddresses(for: holder))
    holder.references.scan = scan
    holder.nearObjectsOrder = index.nextOrder()
    return true
  }

  private func trackedAddresses(for holder: TrackedObject) -> TrackedAddresses {
    // Only an object of an earlier test can have a long list of that test's leaks.
    let setAside = holder.origin == .earlierTest && dormant.isEmpty ? index.retiredAddresses : dormant.addresses
    return TrackedAddresses(
      setAside: setAside, isTarget: { [index] in index.target(of: $0) != nil },
      contains: { [index] in index.liveObject(at: $0) != nil })
  }

  /// The references to other tracked objects that the last walk from an object found.
  private func scannedReferences(of holder: TrackedObject) -> [TrackedReference] {
    guard let scan = holder.references.scan else { return [] }
    var found: [TrackedReference] = []
    for reference in scan.references {
      guard let target = index.byAddress[reference.target] else { continue }
      found.append(TrackedReference(to: target, strength: .strong, path: paths.intern(reference.path)))
    }
    for pointer in scan.nonOwning {
      guard let target = index.target(of: pointer) else { continue }
      let reference = TrackedReference(
        to: target, strength: pointer.strength == .weak ? .weak : .unowned, path: paths.intern(pointer.path))
      if isEvidenceOfOwnership(reference, from: holder, scan: scan) { found.append(reference) }
    }
    return found
  }

  /// Whether a weak or unowned reference says anything about who owns what. The others stay out of the trace.
  private func isEvidenceOfOwnership(_ reference: TrackedReference, from holder: TrackedObject, scan: HeapScan) -> Bool
  {
    let target = reference.target
    guard target !== holder else { return false }
    guard holder.role == .coordinator else {
      return holder.isCoordinator || target.isCoordinator && holder.role.isController
    }
    // A path through a router's list leads to the target from every coordinator that shares the router.
    guard holder.isCoordinator, reference.path.isDirect else { return false }
    // Between two coordinators, a path through a third object shows that this object is shared.
    guard target.role != .coordinator else { return reference.path.crossesObject }
    // A weak reference to a controller adds nothing to a strong reference.
    return !scan.references.contains { $0.target == target.address }
  }

  /// Finds how an object's references differ from the references last written.
  private func resolveReferences(of holder: TrackedObject) {
    var gone = holder.references.byKey
    var added: [TrackedReference] = []
    for reference in scannedReferences(of: holder) where !reference.path.hops.isEmpty && !reference.target.isDormant {
      let target = reference.target
      if target.recording == nil, reference.path.isDirect { adopt(target) }
      guard registry.contains(target) else {
        if holder.role == .screen, target.isRetired, target.isCoordinator, reference.path.isDirect { recall(target) }
        continue
      }
      gone[reference.key] = nil
      guard holder.references.byKey[reference.key] == nil else { continue }
      holder.references.byKey[reference.key] = reference
      // A coordinator is often handed an older screen to present from, and a service may stand between any two.
      if !reference.path.crossesObject {
        if holder.order < target.order { holder.associate(with: target) } else { target.associate(with: holder) }
      }
      added.append(reference)
    }
    for reference in gone.values.sorted(by: { $0.precedes($1) }) {
      holder.references.byKey[reference.key] = nil
      // A reference to a freed object ended with it.
      if reference.target.recording != nil { changes.append(.dereference(reference.inTrace(from: holder))) }
    }
    changes += added.sorted { $0.precedes($1) }.map { .reference($0.inTrace(from: holder)) }
  }

  /// Takes in the coordinators that were made where no test could be told, if they point at this test's objects.
  private func adoptUnattributedCoordinators() {
    for coordinator in index.liveUnattributed() {
      _ = refreshScan(of: coordinator)
      let pointsIntoThisTest = scannedReferences(of: coordinator).contains {
        registry.contains($0.target) && $0.path.isDirect
      }
      if pointsIntoThisTest { adopt(coordinator) }
    }
  }

  /// Takes in a coordinator that an earlier test left finished, since a screen of this test points to it.
  private func recall(_ retired: TrackedObject) {
    guard let object = retired.handle.object else { return }
    _ = registry.trackedObject(for: object)
    changes += registry.takeChanges()
  }

  private func adopt(_ coordinator: TrackedObject) {
    registry.adopt(coordinator)
    changes += registry.takeChanges()
  }
}
