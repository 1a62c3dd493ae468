import NavvizHeap
import NavvizTrace

/// A path as the trace has it. The recorder makes one for each distinct path, so that its number stands for it.
final class Route {
  private let number: Int
  let hops: [Hop]
  /// False if it goes through a list behind another object, which may be one that all tests share.
  let isClose: Bool
  /// Whether it goes through a property of another object.
  let crossesObject: Bool
  let sortKey: String

  fileprivate init(number: Int, hops: [Hop]) {
    self.number = number
    self.hops = hops
    isClose = !hops.passesOthersList
    crossesObject = hops.dropFirst().contains(where: \.isObjectProperty)
    sortKey = hops.map(\.description).joined()
  }

  /// An odd number that stands for this route with a strength of its last hop.
  func code(for strength: Reference.Strength) -> Int {
    switch strength {
    case .strong: number << 3 | 1
    case .weak: number << 3 | 3
    case .unowned: number << 3 | 5
    }
  }
}

/// The routes of a process.
final class RouteTable {
  private var routes: [[Hop]: Route] = [:]

  func route(for path: HeapPath) -> Route {
    if let known = path.memo { return unsafeDowncast(known, to: Route.self) }
    let hops = path.hops.map { hop in
      Hop(
        hop.type.limitedForTrace, hop.field, declaredIn: hop.declaringType.limitedForTrace,
        isCollection: hop.isCollection, isInline: hop.isInline)
    }
    let route = routes[hops] ?? Route(number: routes.count, hops: hops)
    (routes[hops], path.memo) = (route, route)
    return route
  }
}

/// A reference from one node to another.
final class Edge {
  let target: Node
  let strength: Reference.Strength
  let route: Route
  /// Equal for two edges of one node only if they are the same reference.
  let key: Int

  init(to target: Node, strength: Reference.Strength, route: Route) {
    self.target = target
    self.strength = strength
    self.route = route
    key = target.order << 32 | route.code(for: strength)
  }

  func reference(from source: Node) -> Reference {
    Reference(from: source.id, to: target.id, strength: strength, path: route.hops)
  }

  /// The order in which changes are written, which is the same in every run.
  func precedes(_ other: Edge) -> Bool {
    guard target === other.target else { return target.order < other.target.order }
    return route.sortKey + strength.rawValue < other.route.sortKey + other.strength.rawValue
  }
}
