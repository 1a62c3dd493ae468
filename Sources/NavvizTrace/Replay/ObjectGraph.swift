/// The state of one test, replayed step by step.
package final class ObjectGraph {
  /// What applying one step did.
  package struct Effects {
    package var tracked: [ReplayedObject] = []
    package var freed: [ReplayedObject] = []
    package var waited: [ReplayedObject] = []
    package var addedEdges: [ReplayedReference] = []
    /// The references that ended, also by the freeing of either end.
    package var removedEdges: [ReplayedReference] = []
    package var reparented: [ReplayedObject] = []
    /// The dependents whose screen or coordinator was freed.
    package var leftBehind: [ReplayedObject] = []
    package var dangling: [(screen: ReplayedObject, coordinator: ReplayedObject)] = []
    package var zeroed: [ReplayedObject] = []
    package var assigned: [ReplayedObject] = []
    package var expected: [(screen: ReplayedObject, container: ReplayedObject)] = []
    /// The objects whose layout changed, each with its layout before.
    package var laidOut: [(object: ReplayedObject, old: ContainerState)] = []

    package init() {}
  }

  package private(set) var objects: [ReplayedObject] = []
  /// The live windows, and the containers that stand in for one.
  package private(set) var roots: [ReplayedObject] = []
  package private(set) var hasMockRouter: Bool = false
  /// The classes that made and showed screens, and are no coordinators.
  package private(set) var uncountedTypes: Set<String> = []
  private var byID: [ObjectID: ReplayedObject] = [:]

  package init() {}

  deinit {
    for object in objects { object.unlink() }
  }

  package subscript(id: ObjectID) -> ReplayedObject? { byID[id] }

  package func apply(_ step: Step) throws(TraceError) -> Effects {
    var effects = Effects()
    for change in step.changes { try apply(change, effects: &effects) }
    if let subject = step.subject { _ = try object(subject) }
    for (object, _) in effects.laidOut {
      try checkChain(from: object, \.container, of: "containers")
      if !object.wasEverContained, !roots.contains(object) { roots.append(object) }
    }
    for object in effects.reparented { try checkChain(from: object, \.statedParent, of: "parents") }
    if !effects.laidOut.isEmpty || !effects.freed.isEmpty { roots.removeAll { $0.wasEverContained || !$0.isAlive } }
    return effects
  }

  private func apply(_ change: Change, effects: inout Effects) throws(TraceError) {
    switch change {
    case .new(let id, let role, let origin, let qualifiedType):
      let object = ReplayedObject(
        id: id, role: role, origin: origin, qualifiedType: qualifiedType, index: objects.count)
      guard byID.updateValue(object, forKey: id) == nil else { throw .inconsistent("\(id) is created twice") }
      objects.append(object)
    case .track(let id, let name, let isReusable, let reason):
      let object = try liveObject(id)
      if !object.isCoordinator { effects.tracked.append(object) }
      object.isCoordinator = true
      object.name = name
      object.isReusable = isReusable
      object.discoveryReason = reason
    case .uncounted(_, let type):
      uncountedTypes.insert(type)
    case .free(let id):
      free(try liveObject(id), effects: &effects)
    case .layout(let id, let layout):
      let object = try liveObject(id)
      effects.laidOut.append((object, object.contents))
      try lay(out: object, as: layout)
    case .parent(let id, let parent):
      let child = try liveObject(id)
      child.statedParent = try parent.map(liveObject)
      effects.reparented.append(child)
    case .owner(let id, let owner):
      let screen = try liveObject(id)
      screen.statedOwner = try liveObject(owner)
      if screen.role != .screen { screen.statedUsers.append(try liveObject(owner)) }
      effects.assigned.append(screen)
    case .link(let id, let container):
      try liveObject(container).statedUsers.append(try liveObject(id))
    case .expect(let id, let container):
      effects.expected.append((try liveObject(id), try liveObject(container)))
    case .reference(let reference):
      let edge = try edge(for: reference)
      guard edge.source.outgoing.insert(edge).inserted else { return }
      edge.target.incoming.append(edge)
      if edge.target.role.isController || edge.target.role == .window { edge.source.knowsNavigation = true }
      effects.addedEdges.append(edge)
    case .dereference(let reference):
      let wanted = try edge(for: reference)
      guard let edge = wanted.source.outgoing.remove(wanted) else { return }
      edge.target.incoming.removeAll { $0 === edge }
      effects.removedEdges.append(edge)
    case .involvement(let id, let involvement, let coordinators):
      try liveObject(id).involvements[involvement] = coordinators.map(object)
    case .searched(let id):
      let object = try liveObject(id)
      object.wasSearchedFor = true
      object.outsideHolders = []
      object.furtherHolders = []
    case .builder(let id):
      let root = try liveObject(id)
      root.isBuilder = true
    case .waited(let id):
      let object = try object(id)
      object.hasHadGracePeriod = true
      effects.waited.append(object)
    case .twin(let id, let original):
      try copyHolders(of: object(original), to: liveObject(id), effects: &effects)
    case .stayed(let id, let milliseconds):
      let object = try object(id)
      object.overdueMilliseconds = milliseconds
    case .ignoresAppearance(let id):
      let stack = try object(id)
      stack.ignoresAppearance = true
    case .heldFromOutside(let id, let reference):
      guard !reference.path.isEmpty else { throw .inconsistent("a holder of \(id) has no path") }
      let object = try liveObject(id)
      if !object.outsideHolders.contains(reference) { object.outsideHolders.append(reference) }
    case .alsoHeld(let id, let holder, let path):
      guard !path.isEmpty else { throw .inconsistent("a holder of \(id) has no path") }
      try liveObject(id).furtherHolders.append((try holder.map(object), path))
    case .size(let id, let footprint):
      let object = try liveObject(id)
      object.footprint = footprint
    case .dependency(let id, let holder, let age):
      let dependent = try liveObject(id)
      dependent.formerHolder = try object(holder)
      dependent.age = age
      effects.leftBehind.append(dependent)
    case .uncalled(let id):
      let screen = try object(id)
      screen.hasUncalledCompletion = true
    case .router(let id, let isMock):
      let object = try liveObject(id)
      if !object.isRouter { object.objectCountAtPlaces = objects.count }
      object.isRouter = true
      object.isMockRouter = isMock
      if isMock { hasMockRouter = true }
    case .state(let id, let router):
      let node = try liveObject(id)
      node.router = try object(router)
    case .prepared(let id):
      let object = try liveObject(id)
      object.wasPrepared = true
    case .madeBySystem(let id):
      let object = try liveObject(id)
      object.wasMadeBySystem = true
    case .dangling(let id, let coordinator):
      effects.dangling.append((try object(id), try object(coordinator)))
    case .zeroed(let id):
      effects.zeroed.append(try object(id))
    case .refused(let id):
      // It no longer stands in for a window.
      let object = try liveObject(id)
      object.wasRefused = true
      object.wasEverContained = true
      effects.laidOut.append((object, object.contents))
    case .unread(let id, let path):
      let object = try liveObject(id)
      if path.isEmpty { object.hitLimit = true } else { object.unreadPaths.append(path) }
    }
  }

  private func lay(out object: ReplayedObject, as layout: ContainerState) throws(TraceError) {
    let children = try layout.children.map(liveObject)
    let presented = try layout.presented.map(liveObject)
    vacate(object)
    object.contents = layout
    object.children = children
    object.displayedChild = children.last { $0.id == layout.visible.last }
    object.presented = presented
    for content in children + [presented].compactMap(\.self) {
      guard content.role.isController else {
        throw .inconsistent("\(object.id) holds \(content.id), which is no controller")
      }
      guard content.container !== object else { throw .inconsistent("\(object.id) holds \(content.id) twice") }
      // A controller that moves may be listed by its new container before the old one has dropped it.
      evict(content)
      content.container = object
      content.wasEverContained = true
    }
  }

  private func vacate(_ object: ReplayedObject) {
    for child in object.children { child.container = nil }
    object.presented?.container = nil
    object.children = []
    object.displayedChild = nil
    object.presented = nil
  }

  private func evict(_ content: ReplayedObject) {
    guard let container = content.container else { return }
    if content.isPresented { container.presented = nil } else { container.children.removeAll { $0 === content } }
    if container.displayedChild === content { container.displayedChild = container.children.last }
    content.container = nil
  }

  private func copyHolders(of original: ReplayedObject, to twin: ReplayedObject, effects: inout Effects)
    throws(TraceError)
  {
    twin.wasSearchedFor = true
    twin.outsideHolders = original.outsideHolders
    twin.furtherHolders = original.furtherHolders.filter { $0.source == nil }
    // A reference that the recorder sees without a search, it has seen for the twin too.
    guard !twin.incoming.contains(where: { $0.strength == .strong }) else { return }
    for edge in original.incoming where edge.strength == .strong {
      let source: ObjectID = edge.source === original ? twin.id : edge.source.id
      try apply(.reference(Reference(from: source, to: twin.id, path: edge.path)), effects: &effects)
    }
  }

  private func free(_ object: ReplayedObject, effects: inout Effects) {
    object.isAlive = false
    for edge in object.incoming { edge.source.outgoing.remove(edge) }
    for edge in object.outgoing { edge.target.incoming.removeAll { $0 === edge } }
    effects.removedEdges += object.incoming + object.outgoing
    object.incoming = []
    object.outgoing = []
    vacate(object)
    evict(object)
    effects.freed.append(object)
  }

  private func checkChain(from start: ReplayedObject, _ next: (ReplayedObject) -> ReplayedObject?, of what: String)
    throws(TraceError)
  {
    var current = next(start)
    var depth = 0
    while let object = current {
      if object === start { throw .inconsistent("\(start.id) is in a cycle of \(what)") }
      if depth == TraceLimits.nesting { throw .tooLarge("\(start.id) has more than \(depth) \(what) above it") }
      current = next(object)
      depth += 1
    }
  }

  private func edge(for reference: Reference) throws(TraceError) -> ReplayedReference {
    guard !reference.path.isEmpty else { throw .inconsistent("a reference from \(reference.source) has no path") }
    return ReplayedReference(
      source: try liveObject(reference.source), target: try liveObject(reference.target),
      strength: reference.strength, path: reference.path)
  }

  private func object(_ id: ObjectID) throws(TraceError) -> ReplayedObject {
    guard let object = byID[id] else { throw .inconsistent("the id \(id) is unknown") }
    return object
  }

  private func liveObject(_ id: ObjectID) throws(TraceError) -> ReplayedObject {
    let object = try object(id)
    guard object.isAlive else { throw .inconsistent("\(id) is used after it was freed") }
    return object
  }
}
