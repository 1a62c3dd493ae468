/// The state of one test, replayed step by step.
package final class Scene {
  /// What applying one step did.
  package struct Effects {
    package var tracked: [Entity] = []
    package var freed: [Entity] = []
    package var addedEdges: [Edge] = []
    /// The references that ended, also by the freeing of either end.
    package var removedEdges: [Edge] = []
    package var reparented: [Entity] = []
    package var assigned: [Entity] = []
    package var expected: [(screen: Entity, container: Entity)] = []
    /// The objects whose layout changed, each with its layout before.
    package var laidOut: [(entity: Entity, old: Layout)] = []

    package init() {}
  }

  package private(set) var entities: [Entity] = []
  /// The live windows, and the containers that stand in for one.
  package private(set) var roots: [Entity] = []
  private var byID: [ObjectID: Entity] = [:]

  package init() {}

  deinit {
    for entity in entities { entity.unlink() }
  }

  package subscript(id: ObjectID) -> Entity? { byID[id] }

  package func apply(_ step: Step) throws(TraceError) -> Effects {
    var effects = Effects()
    for change in step.changes { try apply(change, effects: &effects) }
    if let subject = step.subject { _ = try entity(subject) }
    for (entity, _) in effects.laidOut {
      try checkChain(from: entity, \.host, of: "containers")
      if !entity.wasHosted, !roots.contains(entity) { roots.append(entity) }
    }
    for entity in effects.reparented { try checkChain(from: entity, \.statedParent, of: "parents") }
    if !effects.laidOut.isEmpty || !effects.freed.isEmpty { roots.removeAll { $0.wasHosted || !$0.isAlive } }
    return effects
  }

  private func apply(_ change: Change, effects: inout Effects) throws(TraceError) {
    switch change {
    case .new(let id, let kind, let isInherited):
      let entity = Entity(id: id, kind: kind, isInherited: isInherited, index: entities.count)
      guard byID.updateValue(entity, forKey: id) == nil else { throw .inconsistent("\(id) is created twice") }
      entities.append(entity)
    case .track(let id, let name, let isReusable):
      let entity = try liveEntity(id)
      if !entity.isCoordinator { effects.tracked.append(entity) }
      (entity.isCoordinator, entity.name, entity.isReusable) = (true, name, isReusable)
    case .free(let id):
      free(try liveEntity(id), effects: &effects)
    case .layout(let id, let layout):
      let entity = try liveEntity(id)
      effects.laidOut.append((entity, entity.layout))
      try lay(out: entity, as: layout)
    case .parent(let id, let parent):
      let child = try liveEntity(id)
      child.statedParent = try parent.map(liveEntity)
      effects.reparented.append(child)
    case .owner(let id, let owner):
      let screen = try liveEntity(id)
      screen.statedOwner = try liveEntity(owner)
      if screen.kind != .screen { screen.statedUsers.append(try liveEntity(owner)) }
      effects.assigned.append(screen)
    case .link(let id, let container):
      try liveEntity(container).statedUsers.append(try liveEntity(id))
    case .expect(let id, let container):
      effects.expected.append((try liveEntity(id), try liveEntity(container)))
    case .reference(let reference):
      let edge = try edge(for: reference)
      guard edge.source.outgoing.insert(edge).inserted else { return }
      edge.target.incoming.append(edge)
      effects.addedEdges.append(edge)
    case .dereference(let reference):
      let wanted = try edge(for: reference)
      guard let edge = wanted.source.outgoing.remove(wanted) else { return }
      edge.target.incoming.removeAll { $0 === edge }
      effects.removedEdges.append(edge)
    case .unread(let id, let path):
      let entity = try liveEntity(id)
      if path.isEmpty { entity.hitLimit = true } else { entity.unreadPaths.append(path) }
    }
  }

  private func lay(out entity: Entity, as layout: Layout) throws(TraceError) {
    let (children, presented) = (try layout.children.map(liveEntity), try layout.presented.map(liveEntity))
    vacate(entity)
    (entity.layout, entity.children, entity.presented) = (layout, children, presented)
    for guest in children + [presented].compactMap(\.self) {
      guard guest.kind.isController else {
        throw .inconsistent("\(entity.id) holds \(guest.id), which is no controller")
      }
      guard guest.host !== entity else { throw .inconsistent("\(entity.id) holds \(guest.id) twice") }
      // A controller that moves may be listed by its new container before the old one has dropped it.
      evict(guest)
      (guest.host, guest.wasHosted) = (entity, true)
    }
  }

  private func vacate(_ entity: Entity) {
    for child in entity.children { child.host = nil }
    entity.presented?.host = nil
    (entity.children, entity.presented) = ([], nil)
  }

  private func evict(_ guest: Entity) {
    if guest.isPresented { guest.host?.presented = nil } else { guest.host?.children.removeAll { $0 === guest } }
    guest.host = nil
  }

  private func free(_ entity: Entity, effects: inout Effects) {
    entity.isAlive = false
    for edge in entity.incoming { edge.source.outgoing.remove(edge) }
    for edge in entity.outgoing { edge.target.incoming.removeAll { $0 === edge } }
    effects.removedEdges += entity.incoming + entity.outgoing
    (entity.incoming, entity.outgoing) = ([], [])
    vacate(entity)
    evict(entity)
    effects.freed.append(entity)
  }

  private func checkChain(from start: Entity, _ next: KeyPath<Entity, Entity?>, of what: String) throws(TraceError) {
    var (current, depth) = (start[keyPath: next], 0)
    while let entity = current {
      if entity === start { throw .inconsistent("\(start.id) is in a cycle of \(what)") }
      if depth == TraceLimits.nesting { throw .tooLarge("\(start.id) has more than \(depth) \(what) above it") }
      (current, depth) = (entity[keyPath: next], depth + 1)
    }
  }

  private func edge(for reference: Reference) throws(TraceError) -> Edge {
    guard !reference.path.isEmpty else { throw .inconsistent("a reference from \(reference.source) has no path") }
    return Edge(
      source: try liveEntity(reference.source), target: try liveEntity(reference.target),
      strength: reference.strength, path: reference.path)
  }

  private func entity(_ id: ObjectID) throws(TraceError) -> Entity {
    guard let entity = byID[id] else { throw .inconsistent("the id \(id) is unknown") }
    return entity
  }

  private func liveEntity(_ id: ObjectID) throws(TraceError) -> Entity {
    let entity = try entity(id)
    guard entity.isAlive else { throw .inconsistent("\(id) is used after it was freed") }
    return entity
  }
}
