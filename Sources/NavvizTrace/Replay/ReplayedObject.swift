/// A recorded object, as it stands at one step of a replay.
package final class ReplayedObject: Hashable {
  package let id: ObjectID
  package let type: String
  /// The type with its module and the types around it. Nil in a version 1 trace.
  package let qualifiedType: String?
  package let role: Role
  package let origin: Origin
  /// The order in which the objects of a test were first seen.
  package let index: Int

  package internal(set) var isAlive: Bool = true
  package internal(set) var isCoordinator: Bool = false
  package internal(set) var isReusable: Bool = false
  package internal(set) var name: String?
  /// Why its class counts as a coordinator. Nil if the app has stated that.
  package internal(set) var discoveryReason: String?

  package internal(set) var contents = ContainerState()
  package internal(set) var children: [ReplayedObject] = []
  /// The last of the children that are displayed.
  package internal(set) var displayedChild: ReplayedObject?
  package internal(set) var presented: ReplayedObject?
  /// The container or presenter.
  package internal(set) var container: ReplayedObject?
  /// Whether it was ever inside another or presented. If not, a container stands in for a window.
  package internal(set) var wasEverContained: Bool = false

  package internal(set) var statedParent: ReplayedObject?
  package internal(set) var statedOwner: ReplayedObject?
  /// The coordinators that were said to show their screens in this container.
  package internal(set) var statedUsers: [ReplayedObject] = []
  package internal(set) var involvements: [Involvement: [ReplayedObject]] = [:]

  package internal(set) var outgoing: Set<ReplayedReference> = []
  package internal(set) var incoming: [ReplayedReference] = []
  /// Whether it has ever had a reference to a stack, a screen or a window, as a flow has and a mere model has not.
  package internal(set) var knowsNavigation: Bool = false
  package internal(set) var outsideHolders: [OutsideReference] = []
  /// The paths that end in its other references. One with no source starts outside the recorded objects.
  package internal(set) var furtherHolders: [(source: ReplayedObject?, path: [Hop])] = []
  package internal(set) var footprint: Footprint?
  /// For a dependent, the screen or coordinator that held it.
  package internal(set) var formerHolder: ReplayedObject?
  package internal(set) var age: DependentAge?
  /// For a root, whether it is an object that made the app, and no test case.
  package internal(set) var isBuilder: Bool = false
  /// Whether it stayed alive for a whole grace period.
  package internal(set) var hasHadGracePeriod: Bool = false
  /// For how long it was overdue, if a running app freed it after its grace period.
  package internal(set) var overdueMilliseconds: Int?
  /// For a stack, whether no controller of the test listens for appearance calls.
  package internal(set) var ignoresAppearance: Bool = false
  /// Whether another screen arrived between its making and its own arrival.
  package internal(set) var wasPrepared: Bool = false
  package internal(set) var wasMadeBySystem: Bool = false
  package internal(set) var wasRefused: Bool = false
  package internal(set) var hasUncalledCompletion: Bool = false
  /// Whether it has said where it keeps its screens.
  package internal(set) var isRouter: Bool = false
  /// How many objects there were when it said so, which is at the end of its initializer.
  package internal(set) var objectCountAtPlaces: Int = 0
  package internal(set) var isMockRouter: Bool = false
  /// For a window, a container or a screen that is no object, the router whose state it stands for.
  package internal(set) var router: ReplayedObject?
  /// Whether the heap was searched for what holds it.
  package internal(set) var wasSearchedFor: Bool = false
  package internal(set) var hitLimit: Bool = false
  package internal(set) var unreadPaths: [[Hop]] = []

  init(id: ObjectID, role: Role, origin: Origin, qualifiedType: String?, index: Int) {
    self.qualifiedType = qualifiedType
    self.id = id
    self.role = role
    self.origin = origin
    self.index = index
    type = id.typeName
  }

  /// The type with the types around it, and without its module.
  package private(set) lazy var displayName: String = {
    let outerTypes = qualifiedType?.prefix { $0 != "<" }.split(separator: ".").dropFirst().dropLast() ?? []
    // A type that is declared in a function has that function in its name.
    let areAllTypes = outerTypes.allSatisfy { $0.allSatisfy { $0.isLetter || $0.isNumber || $0 == "_" } }
    return areAllTypes ? (outerTypes + [type[...]]).joined(separator: ".") : type
  }()

  package var isPresented: Bool { container?.presented === self }
  /// Whether it is older than the test.
  package var isInherited: Bool { origin != .thisTest }

  package static func == (lhs: ReplayedObject, rhs: ReplayedObject) -> Bool { lhs === rhs }
  package func hash(into hasher: inout Hasher) { hasher.combine(index) }

  func unlink() {
    children = []
    displayedChild = nil
    presented = nil
    container = nil
    statedParent = nil
    statedOwner = nil
    formerHolder = nil
    furtherHolders = []
    router = nil
    statedUsers = []
    involvements = [:]
    outgoing = []
    incoming = []
  }
}

/// A reference between two objects of a replay.
package final class ReplayedReference: Hashable {
  package let source: ReplayedObject
  package let target: ReplayedObject
  package let strength: Reference.Strength
  package let path: [Hop]

  package init(source: ReplayedObject, target: ReplayedObject, strength: Reference.Strength, path: [Hop]) {
    self.source = source
    self.target = target
    self.strength = strength
    self.path = path
  }

  package static func == (lhs: ReplayedReference, rhs: ReplayedReference) -> Bool {
    lhs === rhs
      || lhs.source === rhs.source && lhs.target === rhs.target && lhs.strength == rhs.strength && lhs.path == rhs.path
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(source.index)
    hasher.combine(target.index)
  }
}
