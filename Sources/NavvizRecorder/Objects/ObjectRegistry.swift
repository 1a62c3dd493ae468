import NavvizTrace

/// Is told as objects become known in a registry.
protocol ObjectRegistryDelegate: AnyObject {
  /// A dormant object is in use again, or has been freed and its address taken.
  func registryWillReuseDormantAddress()
  func registryDidAdd(_ tracked: TrackedObject)
  func registryDidAdd(controller: TrackedObject)
  func registryDidAdd(router: TrackedObject)
  func registryDidDescribe(coordinator: TrackedObject)
  func registryDidCarryOver(_ old: TrackedObject, as new: TrackedObject)
}

/// The objects of one test: it names them, and knows which have been freed.
final class ObjectRegistry {
  /// The live objects, oldest first, without the dormant objects.
  private(set) var objects: [TrackedObject] = []
  /// The test case, until the test's first object is registered.
  weak var unregisteredTestCase: AnyObject?
  /// The order of the coordinator that was tracked first, which is as a rule the app's root.
  private(set) var firstCoordinator: Int?

  /// The classes of the test's controllers.
  private(set) var controllerClasses: [ObjectIdentifier: AnyClass] = [:]
  /// The orders at which the test first and last showed a screen.
  private(set) var firstShowingOrder: Int?
  private var lastShowingOrder: Int
  private var lastStateReadingOrder: Int = 0

  weak var delegate: (any ObjectRegistryDelegate)?
  private let functions: FunctionTable
  /// Whether the test has a start, before which an object can have been made.
  private let isTestBounded: Bool
  private let index: ObjectIndex
  private let startOrder: Int
  private var typeCounts: [String: Int] = [:]
  private var changes: [Change] = []
  /// The earlier tests whose coordinators have been carried over.
  private var predecessors: [ObjectRegistry] = []

  init(index: ObjectIndex, functions: FunctionTable, isTestBounded: Bool) {
    self.functions = functions
    self.isTestBounded = isTestBounded
    self.index = index
    startOrder = index.nextOrder()
    lastShowingOrder = startOrder
  }

  /// Returns the changes that name the objects registered since the last call.
  func takeChanges() -> [Change] {
    defer { changes = [] }
    return changes
  }

  /// An inlined method has no frame, so the call stack would then credit its caller.
  var hasOptimisedCoordinator: Bool { objects.contains { $0.lineage.first?.isOptimised == true } }

  func contains(_ tracked: TrackedObject) -> Bool { tracked.recording?.registry === self }

  func recordStateReading() { lastStateReadingOrder = index.nextOrder() }

  /// - Parameter isInState: Such a screen is seen late, and may have come at any time since the state was last read.
  func recordShowing(isInState: Bool) {
    lastShowingOrder = isInState ? max(lastShowingOrder, lastStateReadingOrder) : index.nextOrder()
    firstShowingOrder = firstShowingOrder ?? lastShowingOrder
  }

  // MARK: Adding

  /// This test's record of an object, which is made if there is none.
  func trackedObject(for object: AnyObject, role: Role? = nil) -> TrackedObject {
    if let testCase = unregisteredTestCase {
      // The test case is registered first, so that no path runs through it: what it holds, the app does not.
      unregisteredTestCase = nil
      _ = trackedObject(for: testCase, role: .root)
    }
    if let old = index.byAddress[address(of: object)], old.isDormant, contains(old) {
      delegate?.registryWillReuseDormantAddress()
    }
    let known = index.liveObject(at: address(of: object))
    if let known, known.recording == nil { adopt(known) }
    if let known, contains(known) { return known }

    let role: Role = role ?? known.flatMap { $0.isMockRouter ? $0.role : nil } ?? Role(of: object)
    let tracked = TrackedObject(object, role: role, order: known?.order ?? index.nextOrder())
    tracked.description = known?.description
    tracked.lineage = known?.lineage ?? []
    tracked.fallibleInitializer = known?.fallibleInitializer
    tracked.places = known?.places ?? []
    tracked.isMockRouter = known?.isMockRouter ?? false
    tracked.wasTrackedOnMainThread = known?.wasTrackedOnMainThread ?? true
    if role.isController { controllerClasses[ObjectIdentifier(type(of: object))] = type(of: object) }
    tracked.earlierScreenOrder = known?.earlierScreenOrder ?? lastShowingOrder
    add(tracked, names: index.names(of: object), origin: known == nil ? .thisTest : .earlierTest)
    if let known {
      carryOver(known, as: tracked)
    } else if tracked.role.isController, !tracked.isState {
      delegate?.registryDidAdd(controller: tracked)
    }
    return tracked
  }

  /// Claims a coordinator that was made where no test could be told.
  func adopt(_ unattributed: TrackedObject) {
    guard let object = unattributed.handle.object else { return }
    if unattributed.isCoordinator { unattributed.lineage = functions.lineage(of: object) }
    let isOlderThanTest = unattributed.order < startOrder && isTestBounded
    add(unattributed, names: index.names(of: object), origin: isOlderThanTest ? .beforeTest : .thisTest)
  }

  func describe(_ coordinator: TrackedObject, as description: CoordinatorDescription) {
    coordinator.description = description
    firstCoordinator = firstCoordinator ?? coordinator.order
    changes.append(
      .track(
        coordinator.id, name: description.name, isReusable: description.isReusable, reason: description.discoveryReason)
    )
    delegate?.registryDidDescribe(coordinator: coordinator)
  }

  func describe(router: TrackedObject) {
    changes.append(.router(router.id, isMock: router.isMockRouter))
    delegate?.registryDidAdd(router: router)
  }

  /// Says that the coordinator that was tracked first belongs to a router whose initializer made it, so the router is
  /// the root.
  func replaceFirstCoordinator(with root: TrackedObject) { firstCoordinator = root.order }

  func nextID(forType type: String) -> ObjectID {
    let number = typeCounts[type, default: 0] + 1
    typeCounts[type] = number
    return "\(type)#\(number)"
  }

  private func add(_ tracked: TrackedObject, names: ObjectIndex.TypeNames, origin: Origin) {
    tracked.id = nextID(forType: names.plain)
    tracked.origin = origin
    index.insert(tracked)
    delegate?.registryDidAdd(tracked)
    objects.append(tracked)
    changes.append(.new(tracked.id, role: tracked.role, origin: origin, qualifiedType: names.qualified))
    if let description = tracked.description {
      changes.append(
        .track(
          tracked.id, name: description.name, isReusable: description.isReusable, reason: description.discoveryReason))
    }
    if !tracked.places.isEmpty { describe(router: tracked) }
  }

  /// Says again what an earlier test was told of an object, and takes in that test's other coordinators with it.
  private func carryOver(_ old: TrackedObject, as new: TrackedObject) {
    guard let test = old.recording, !test.isOpen, old.role != .root else { return }
    let earlier: ObjectRegistry = test.registry
    func carriedOver(_ old: TrackedObject?) -> TrackedObject? { old?.handle.object.map { trackedObject(for: $0) } }
    if !predecessors.contains(where: { $0 === earlier }) {
      predecessors.append(earlier)
      for old in earlier.objects where old.isCoordinator && !old.isRetired {
        guard let coordinator = carriedOver(old), let parent = carriedOver(old.statedParent) else { continue }
        coordinator.statedParent = parent
        changes.append(.parent(coordinator.id, parent.id))
        parent.statedChildren.append(coordinator)
      }
    }
    if let owner = carriedOver(old.statedOwner) {
      new.statedOwner = owner
      owner.associate(with: new)
      changes.append(.owner(new.id, owner.id))
    }
    new.containment.carryOver(old.containment)
    new.references.knownPaths = old.references.knownPaths
    delegate?.registryDidCarryOver(old, as: new)
  }

  // MARK: Removing

  var hasFreedObjects: Bool { objects.contains(where: \.handle.isFreed) }
  var freedObjects: [TrackedObject] { objects.filter { $0.handle.isFreed } }

  /// Whether the rest of the app is expected to go when this object does.
  func isMainstayOfApp(_ tracked: TrackedObject) -> Bool {
    tracked.role == .window && !tracked.isState || tracked.order == firstCoordinator
  }

  func remove(_ freed: [TrackedObject]) -> [Change] {
    for tracked in freed {
      index.remove(tracked)
      tracked.recording = nil
      tracked.unlink()
    }
    objects.removeAll { $0.recording == nil }
    return freed.map { .free($0.id) }
  }

  /// Takes the objects that have become dormant off the list.
  func removeDormantObjects() { objects.removeAll(where: \.isDormant) }

  func restore(_ woken: [TrackedObject]) { objects = (objects + woken).sorted { $0.order < $1.order } }

  /// Leaves the survivors to the index, with only what a later test would carry over.
  func close() {
    predecessors = []
    for tracked in objects { tracked.isRetired = tracked.hasLeftHierarchy && tracked.description?.isReusable != true }
    _ = remove(objects.filter { $0.role == .root && !$0.isMockRouter || $0.handle.isFreed })
    for tracked in objects { tracked.references.unlink() }
    index.addSurvivors(objects)
  }
}
