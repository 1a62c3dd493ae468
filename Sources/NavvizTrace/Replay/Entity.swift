/// A recorded object, as it stands at one step of a replay.
package final class Entity: Hashable {
  package let id: ObjectID
  package let type: String
  package let kind: ObjectKind
  package let isInherited: Bool
  /// The order in which the objects of a test were first seen.
  package let index: Int

  package internal(set) var isAlive: Bool = true
  package internal(set) var isCoordinator: Bool = false
  package internal(set) var isReusable: Bool = false
  package internal(set) var name: String?

  package internal(set) var layout: Layout = Layout()
  package internal(set) var children: [Entity] = []
  package internal(set) var presented: Entity?
  /// The container or presenter.
  package internal(set) var host: Entity?
  /// Whether it was ever inside another or presented. If not, a container stands in for a window.
  package internal(set) var wasHosted: Bool = false

  package internal(set) var statedParent: Entity?
  package internal(set) var statedOwner: Entity?
  /// The coordinators that were said to show their screens in this container.
  package internal(set) var statedUsers: [Entity] = []

  package internal(set) var outgoing: Set<Edge> = []
  package internal(set) var incoming: [Edge] = []
  package internal(set) var hitLimit: Bool = false
  package internal(set) var unreadPaths: [[Hop]] = []

  init(id: ObjectID, kind: ObjectKind, isInherited: Bool, index: Int) {
    self.id = id
    self.kind = kind
    self.isInherited = isInherited
    self.index = index
    type = id.typeName
  }

  package var isPresented: Bool { host?.presented === self }

  /// The child that is displayed: the top of a stack, the selected tab, or the last embedded one.
  package var displayedChild: Entity? {
    guard kind == .tabs else { return children.last }
    return layout.selected.flatMap { children.indices.contains($0) ? children[$0] : nil }
  }

  package static func == (lhs: Entity, rhs: Entity) -> Bool { lhs === rhs }
  package func hash(into hasher: inout Hasher) { hasher.combine(index) }

  func unlink() {
    (children, presented, host) = ([], nil, nil)
    (statedParent, statedOwner, statedUsers) = (nil, nil, [])
    (outgoing, incoming) = ([], [])
  }
}

/// A reference between two objects of a replay.
package final class Edge: Hashable {
  package let source: Entity
  package let target: Entity
  package let strength: Reference.Strength
  package let path: [Hop]

  package init(source: Entity, target: Entity, strength: Reference.Strength, path: [Hop]) {
    self.source = source
    self.target = target
    self.strength = strength
    self.path = path
  }

  package static func == (lhs: Edge, rhs: Edge) -> Bool {
    lhs === rhs
      || lhs.source === rhs.source && lhs.target === rhs.target && lhs.strength == rhs.strength && lhs.path == rhs.path
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(source.index)
    hasher.combine(target.index)
  }
}
