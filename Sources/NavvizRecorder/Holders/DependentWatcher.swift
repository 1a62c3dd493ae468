import NavvizHeap
import NavvizJudge
import NavvizTrace

/// Records the view models and the like that outlive one test's screens and coordinators, and what else uses them.
///
/// It keeps addresses, since a weak reference to an object that another thread may be freeing cannot be made safely.
final class DependentWatcher {
  /// An object that is in the trace.
  final class Dependent {
    let id: ObjectID
    let object: NearObject
    /// An object at the same address that was made after this order is another.
    fileprivate let seenOrder: Int
    fileprivate var age: DependentAge?
    /// A live object that has it near, with that reference as the trace has it.
    fileprivate var user: (holder: TrackedObject, reference: Reference)?

    fileprivate init(id: ObjectID, object: NearObject, seenOrder: Int) {
      self.id = id
      self.object = object
      self.seenOrder = seenOrder
    }
  }

  private struct Candidate {
    let object: NearObject
    let holder: TrackedObject
    let seenOrder: Int
  }

  /// While a test runs, only this many of the newest unused dependents are checked for having gone.
  private static let watchLimit: Int = 16

  /// What the objects held that were freed since navigation last settled.
  private var candidates: [Candidate] = []
  private var byAddress: [UInt: Dependent] = [:]
  private var watched: [Dependent] = []
  private var turn: Int = 0
  private let heap: HeapReader
  private let paths: PathTable

  init(heap: HeapReader, paths: PathTable) {
    self.heap = heap
    self.paths = paths
  }

  var hasCandidates: Bool { !candidates.isEmpty }
  /// Whether a dependent that nothing else is known to use may be alive.
  var hasUnusedDependents: Bool { !watched.isEmpty }
  /// Oldest first.
  var all: [Dependent] { byAddress.values.sorted { ($0.seenOrder, $0.id) < ($1.seenOrder, $1.id) } }

  func isAlive(_ dependent: Dependent) -> Bool { isAlive(dependent.object, seenAt: dependent.seenOrder) }

  /// Takes in what some objects held that have just been freed.
  ///
  /// - Parameter lastReadingOrder: When the holders' references were last read. A holder may have gone long before its
  ///   free was seen, and its model's address may have been reused since.
  func watch(objectsOf freed: [TrackedObject], lastReadingOrder: Int) {
    for holder in freed {
      let order: Int = max(holder.nearObjectsOrder, lastReadingOrder)
      holder.nearObjects.forEach(RuntimeHooks.watchAddress)
      candidates += holder.nearObjects.map { Candidate(object: $0, holder: holder, seenOrder: order) }
    }
  }

  /// The dependents that have come and gone since navigation last settled.
  func takeChanges(in registry: ObjectRegistry) -> [Change] {
    guard !candidates.isEmpty || !watched.isEmpty else { return [] }
    var changes: [Change] = takeFrees(among: watched.suffix(Self.watchLimit))
    var staying: Set<UInt> = []
    var new: [(candidate: Candidate, user: TrackedObject?)] = []
    // A screen's own model may also be within reach of a service that another freed object had.
    let nearestFirst: [Candidate] =
      candidates.filter { $0.object.enclosing == nil } + candidates.filter { $0.object.enclosing != nil }
    for candidate in nearestFirst where !staying.contains(candidate.object.address) {
      let address: UInt = candidate.object.address
      // What a dependent holds is part of that dependent.
      let isPart: Bool = candidate.object.enclosing.map(staying.contains) == true
      let user: TrackedObject? = isPart ? nil : user(of: address, among: registry.objects)
      guard isPart || user != nil || isAlive(candidate.object, seenAt: candidate.seenOrder) else { continue }
      staying.insert(address)
      if !isPart, user == nil || byAddress[address]?.user?.holder !== user { new.append((candidate, user)) }
    }
    candidates = []
    for (candidate, user) in new.sorted(by: { Self.precedes($0.candidate, $1.candidate) }) {
      changes += record(candidate, usedBy: user, in: registry)
    }
    return changes
  }

  /// Looks at every dependent again: which have gone, and what uses the others now.
  func takeAllChanges(in registry: ObjectRegistry) -> [Change] {
    takeChanges(in: registry) + takeFrees(among: all)
      + all.flatMap { update($0, usedBy: user(of: $0.object.address, among: registry.objects)) }
  }

  /// The frees among the newest unused dependents and a few older dependents, taken in turn.
  func takeFreesInTurn() -> [Change] {
    turn = turn + Self.watchLimit < watched.count ? turn + Self.watchLimit : 0
    return takeFrees(among: watched.suffix(Self.watchLimit))
      + takeFrees(among: Array(watched.dropFirst(turn).prefix(Self.watchLimit)))
  }

  /// The frees among some dependents, which are then forgotten.
  func takeFrees(among dependents: [Dependent]) -> [Change] {
    let freed: [Dependent] = dependents.filter { byAddress[$0.object.address] === $0 && !isAlive($0) }
    guard !freed.isEmpty else { return [] }
    for dependent in freed { byAddress[dependent.object.address] = nil }
    watched.removeAll { byAddress[$0.object.address] !== $0 }
    return freed.map { .free($0.id) }
  }

  private static func precedes(_ first: Candidate, _ second: Candidate) -> Bool {
    (first.holder.order, first.object.qualifiedType) < (second.holder.order, second.object.qualifiedType)
  }

  /// The allocator reuses an address at once, often for an object of the same class.
  private func isAlive(_ object: NearObject, seenAt order: Int) -> Bool {
    RuntimeHooks.age(of: object, against: order) != .newer && heap.mayBeAlive(object)
  }

  /// The live object that has an address near it by the simplest path. A subscription is no use.
  private func user(of address: UInt, among objects: [TrackedObject]) -> TrackedObject? {
    objects.first { holder in
      guard !holder.isFixture, let near = holder.nearObject(at: address) else { return false }
      let hops: [FieldHop] = near.path.hops
      let isOwn: Bool = hops.dropFirst().allSatisfy { $0.isInline || $0.field == nil }
      if holder.role == .screen, isOwn { return true }
      guard hops.allSatisfy({ $0.field != nil && !$0.isCollection }) else { return false }
      return hops.count == 1 || !paths.intern(near.path).isSubscription
    }
  }

  private func record(_ candidate: Candidate, usedBy user: TrackedObject?, in registry: ObjectRegistry) -> [Change] {
    let object: NearObject = candidate.object
    // A model that is in use needs no age, which the hooks cannot always tell.
    let age: DependentAge? =
      user == nil ? RuntimeHooks.age(of: object, against: candidate.holder.earlierScreenOrder) : nil
    var changes: [Change] = takeFrees(among: byAddress[object.address].map { [$0] } ?? [])
    if byAddress[object.address]?.age == .older, age == .older { return changes }
    let dependent: Dependent
    if let known = byAddress[object.address] {
      dependent = known
    } else {
      dependent = Dependent(
        id: registry.nextID(forType: object.type.limitedForTrace), object: object, seenOrder: candidate.seenOrder)
      byAddress[object.address] = dependent
      changes.append(.new(dependent.id, role: .dependent, qualifiedType: object.qualifiedType.limitedForTrace))
    }
    dependent.age = age
    return changes + [.dependency(dependent.id, of: candidate.holder.id, age: age)] + update(dependent, usedBy: user)
  }

  private func update(_ dependent: Dependent, usedBy user: TrackedObject?) -> [Change] {
    let isUnused: Bool = user == nil && dependent.age != .older
    if isUnused != watched.contains(where: { $0 === dependent }) {
      watched = watched.filter { $0 !== dependent } + (isUnused ? [dependent] : [])
    }
    guard user !== dependent.user?.holder else { return [] }
    // A reference from a freed object ended with that object.
    var changes: [Change] =
      dependent.user.flatMap { $0.holder.recording == nil ? nil : [.dereference($0.reference)] } ?? []
    dependent.user = nil
    guard let user, let near = user.nearObject(at: dependent.object.address) else { return changes }
    var hops: [Hop] = paths.intern(near.path).hops
    if user.isState { hops = [Hop(user.id.typeName, "value")] + hops.dropFirst() }
    guard !hops.isEmpty else { return changes }
    let reference = Reference(from: user.id, to: dependent.id, path: hops)
    dependent.user = (user, reference)
    changes.append(.reference(reference))
    return changes
  }
}
