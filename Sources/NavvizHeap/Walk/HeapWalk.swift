import CNavvizHeap

/// One breadth-first walk from an object to the tracked objects near it, so that each path it reports is a shortest
/// one.
///
/// The walk has a budget of objects, which each object divides among those that it holds. So it stops short of a
/// container of services or a store of models, and where it stops does not depend on the order of a dictionary.
final class HeapWalk: ReferenceVisitor {
  private final class Visit {
    let address: UInt
    let layout: ObjectLayout?
    let isClosure: Bool
    let depth: Int
    var path: HeapPath
    /// The position in the queue of the object that holds this one.
    var holder: Int
    /// How many objects may be read from here on, this one included.
    var budget: Int = 0
    /// Whether it is read only as part of a closure. Its own closures then are not.
    var isBeyondBudget: Bool = false
    /// The positions of its copies in the snapshot.
    var firstCopy: Int = 0
    var endOfCopies: Int = 0
    /// The nearest instance of an app's class on the path, this object included.
    var appObject: UInt?

    init(address: UInt, layout: ObjectLayout?, isClosure: Bool, depth: Int, path: HeapPath, holder: Int) {
      self.address = address
      self.layout = layout
      self.isClosure = isClosure
      self.depth = depth
      self.path = path
      self.holder = holder
    }
  }

  /// A closure with more captures than this is not read beyond the budget.
  private static let captureLimit: Int = 8
  /// In a known collection with more elements than this, only the known ones are followed.
  private static let knownElementLimit: Int = 256

  private let table: LayoutTable
  private let reach: HeapReader.Reach
  private let known: KnownPaths
  private let tracked: TrackedAddresses
  private let scan = HeapScan()
  private var queue: [Visit] = []
  private var position: Int = 0
  /// The untracked objects that the object being read holds.
  private var held: [Visit] = []
  private var followsOnlyKnownObjects: Bool = false
  /// The positions of the objects that hold a tracked one.
  private var lastHolders: [Int] = []

  init(table: LayoutTable, reach: HeapReader.Reach, known: KnownPaths, tracked: TrackedAddresses) {
    self.table = table
    self.reach = reach
    self.known = known
    self.tracked = tracked
  }

  func run(from object: UInt, after earlier: HeapScan?) -> HeapScan {
    navviz_snapshot_set_source(scan.snapshot, earlier?.snapshot)
    defer { withExtendedLifetime(earlier) { navviz_snapshot_set_source(scan.snapshot, nil) } }
    let reader = ObjectReader(
      table: table, snapshot: scan.snapshot, readsDistantSlots: reach.includesDistantFields || known.hasDistantFields,
      setAside: tracked.setAside, visitor: self)
    queue.reserveCapacity(12)
    queue.append(Visit(address: object, layout: nil, isClosure: false, depth: 0, path: table.emptyPath, holder: 0))
    while position < queue.count {
      let visit = queue[position]
      followsOnlyKnownObjects = false
      visit.firstCopy = navviz_snapshot_count(scan.snapshot)
      reader.read(visit.address, as: visit.layout, path: visit.path)
      visit.endOfCopies = navviz_snapshot_count(scan.snapshot)
      if position > 0 { recordClass(reader.lastAppClass, of: visit) }
      if !held.isEmpty { enqueueObjects(heldBy: visit) }
      position += 1
    }
    rememberKnownObjects()
    forgetUnwatchedCopies()
    return scan
  }

  // MARK: What an object holds

  func wantsElements(count: Int) -> Bool {
    let storage = queue[position]
    if count <= (storage.depth == 1 ? reach.ownCollectionLength : reach.otherCollectionLength) { return true }
    followsOnlyKnownObjects = count > max(Self.knownElementLimit, 2 * known.objectCount)
    return known.contains(storage.path) || known.contains(object: storage.address)
  }

  func visitStrong(_ address: UInt, layout: ObjectLayout?, isClosure: Bool, path: HeapPath) {
    if tracked.contains(address) {
      scan.keys.insert(address)
      scan.references.append(HeapReference(target: address, path: path))
      remember(path)
    } else if !followsOnlyKnownObjects || known.contains(object: address) {
      let depth = queue[position].depth + 1
      held.append(
        Visit(address: address, layout: layout, isClosure: isClosure, depth: depth, path: path, holder: position))
    }
  }

  func visitNonOwning(_ reference: NonOwningReference) {
    scan.keys.insert(reference.key)
    scan.nonOwning.append(reference)
    // Every coordinator reaches the whole of a shared router's list, which is not worth following once it is long.
    if position > 0, !reference.path.crossesSharedCollection, tracked.isTarget(reference) { remember(reference.path) }
  }

  func visitObjectsSetAside(sum: UInt, path: HeapPath) {
    scan.skipped.append((path, sum))
    remember(path)
  }

  func visitUnreadable(_ path: HeapPath) { scan.unknown.append(path) }

  // MARK: Where to go on

  private func enqueueObjects(heldBy holder: Visit) {
    let share = holder.depth == 0 ? reach.objectsPerProperty : max(0, holder.budget - 1) / held.count
    let isSmallClosure = holder.isClosure && holder.budget > 0 && held.count <= Self.captureLimit
    // A struct of dependencies puts all of them into one property.
    let propertySizes: [String?: Int]? =
      holder.depth == 0 && held.count > share
      ? Dictionary(held.map { ($0.path.hops.first?.field, 1) }, uniquingKeysWith: +) : nil
    for visit in held {
      visit.budget = holder.depth < reach.depth ? share : 0
      if let propertySizes { visit.budget /= propertySizes[visit.path.hops.first?.field] ?? 1 }
      if visit.budget == 0 {
        let isPartOfClosure = isSmallClosure || visit.isClosure && holder.depth > 0 && !holder.isBeyondBudget
        if isPartOfClosure, holder.depth < reach.depth { visit.budget = 1 }
        visit.isBeyondBudget = true
      }
      enqueue(visit)
    }
    held.removeAll(keepingCapacity: true)
  }

  private func enqueue(_ visit: Visit) {
    guard visit.budget > 0 || known.contains(object: visit.address) || known.contains(visit.path) else {
      scan.passed.insert(visit.address)
      return
    }
    guard let earlier = scan.visited[visit.address].map({ queue[$0] }) else {
      guard visit.address != queue[0].address else { return }
      scan.visited[visit.address] = queue.count
      return queue.append(visit)
    }
    // Of two paths of one length the same must win in every run, whatever order a dictionary has.
    guard earlier.depth == visit.depth else { return }
    earlier.budget = max(earlier.budget, visit.budget)
    earlier.isBeyondBudget = earlier.isBeyondBudget && visit.isBeyondBudget
    guard earlier.path !== visit.path, visit.path.sortKey < earlier.path.sortKey else { return }
    earlier.path = visit.path
    earlier.holder = visit.holder
  }

  // MARK: What to keep

  private func recordClass(_ names: ClassNames?, of visit: Visit) {
    visit.appObject = queue[visit.holder].appObject
    guard let names else { return }
    scan.appObjects.append(
      NearObject(address: visit.address, enclosing: visit.appObject, path: visit.path, names: names))
    visit.appObject = visit.address
  }

  private func remember(_ path: HeapPath) {
    guard position > 0 else { return }
    known.add(path)
    if lastHolders.last != position { lastHolders.append(position) }
  }

  private func rememberKnownObjects() {
    var objects: Set<UInt> = []
    for var index in lastHolders {
      while index > 0, objects.insert(queue[index].address).inserted { index = queue[index].holder }
    }
    known.replaceObjects(with: objects)
  }

  /// A change to an object that many share would have each of them walk again. So beyond an object's own properties
  /// only the known paths are watched.
  private func forgetUnwatchedCopies() {
    for visit in queue where visit.depth > reach.watchedDepth && !known.contains(visit.path) {
      navviz_snapshot_forget(scan.snapshot, visit.firstCopy, visit.endOfCopies)
    }
  }
}
