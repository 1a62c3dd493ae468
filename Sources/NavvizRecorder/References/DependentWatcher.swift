import NavvizHeap
import NavvizTrace

/// The view models and the like, in all the tests of a process, whose screens or coordinators have been freed.
final class DependentIndex {
  fileprivate var watchers: [UInt: DependentWatcher] = [:]
  /// The objects that a search has found to be singletons, which are not searched for again.
  fileprivate var shared: [UInt: NearObject] = [:]

  /// Stops watching what a live object holds. It is shared, or else a new object at the address of a freed one.
  func forgetObjects(in scan: HeapScan) {
    guard !watchers.isEmpty else { return }
    for object in scan.appObjects { watchers.removeValue(forKey: object.address)?.candidates[object.address] = nil }
  }
}

/// Remembers what one test's finished screens and coordinators held, to see at its end whether that has gone too.
///
/// It keeps addresses, since a weak reference to an object that another thread may be freeing cannot be made safely.
final class DependentWatcher {
  struct Candidate {
    let object: NearObject
    let holder: ObjectID
    let holderOrder: Int
  }

  fileprivate var candidates: [UInt: Candidate] = [:]
  private var newAddresses: [UInt] = []
  /// The dependents that are in the trace.
  private var survivors: [(id: ObjectID, object: NearObject)] = []
  private let index: DependentIndex
  private let heap: HeapReader

  init(session: RecordingSession) {
    index = session.dependents
    heap = session.heap
  }

  func isAlive(_ id: ObjectID) -> Bool { survivors.contains { $0.id == id && heap.mayBeAlive($0.object) } }
  var hasSurvivors: Bool { !survivors.isEmpty || !liveCandidates().isEmpty }

  /// Takes in what some freed objects held, unless one that stays holds it too.
  func watch(objectsOf freed: [TrackedObject], staying: [TrackedObject]) {
    let scans = staying.compactMap { $0.handle.isFreed ? nil : $0.references.scan }
    for holder in freed {
      var shared: Set<UInt> = []
      for object in holder.references.scan?.appObjects ?? [] {
        guard object.enclosing.map(shared.contains) != true, !scans.contains(where: { $0.passes(object.address) })
        else {
          shared.insert(object.address)
          continue
        }
        index.watchers.updateValue(self, forKey: object.address)?.candidates[object.address] = nil
        candidates[object.address] = Candidate(object: object, holder: holder.id, holderOrder: holder.order)
        newAddresses.append(object.address)
      }
    }
  }

  /// Called as navigation settles, before a new object is likely to have the address of a freed one.
  func forgetNewFreedObjects() {
    for case let candidate? in newAddresses.map({ candidates[$0] }) where !heap.mayBeAlive(candidate.object) {
      remove(candidate)
    }
    newAddresses = []
  }

  /// The candidates that are still alive, without those that another of them holds.
  func liveCandidates() -> [Candidate] {
    for candidate in candidates.values where !heap.mayBeAlive(candidate.object) { remove(candidate) }
    return candidates.values.filter { candidate in
      let isKnownShared = index.shared[candidate.object.address]?.qualifiedType == candidate.object.qualifiedType
      return !isKnownShared && candidate.object.enclosing.flatMap { candidates[$0] } == nil
    }
    .sorted { ($0.holderOrder, $0.object.qualifiedType) < ($1.holderOrder, $1.object.qualifiedType) }
  }

  /// Puts into the trace the candidates that the search has found to leak, and forgets all of them.
  func record(_ live: [Candidate], from search: OutsideSearch, in registry: ObjectRegistry) -> [Change] {
    defer { close() }
    return live.flatMap { candidate -> [Change] in
      let object = candidate.object
      if search.isSharedForGood(object.address) { index.shared[object.address] = object }
      guard !search.changes(forDependentAt: object.address, id: "").isEmpty else { return [] }
      let id = registry.nextID(forType: object.type.limitedForTrace)
      survivors.append((id, object))
      return [
        .new(id, role: .dependent, qualifiedType: object.qualifiedType.limitedForTrace),
        .dependency(id, of: candidate.holder),
      ]
        + search.changes(forDependentAt: object.address, id: id)
    }
  }

  /// The dependents in the trace that have been freed since.
  func takeFrees(except kept: Set<ObjectID>) -> [Change] {
    let freed = survivors.filter { !kept.contains($0.id) && !heap.mayBeAlive($0.object) }.map(\.id)
    survivors.removeAll { freed.contains($0.id) }
    return freed.map(Change.free)
  }

  func close() { for candidate in candidates.values { remove(candidate) } }

  private func remove(_ candidate: Candidate) {
    candidates[candidate.object.address] = nil
    index.watchers[candidate.object.address] = nil
  }
}
