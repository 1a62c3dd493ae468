import NavvizTrace

/// One chain of strong references that keeps a leaked object alive.
package struct Hold: Equatable, Sendable {
  /// The modules that declare screens and coordinators, and are never the team's.
  package static let modulesOfNavigation: Set<String> = ["HeadlessUIKit", "UIKit", "NavvizRouting"]

  /// Empty if the holder is not known.
  package var path: [Hop]
  package var outside: OutsideReference?
  /// Whether the path comes back to the object at which it starts.
  package var isCycle: Bool = false
  /// The positions of the hops that are no property of a coordinator, a screen or a view model.
  package var helperHops: Set<Int> = []
  /// How many hops at its end it has in common with the leak's first hold.
  package var sharedHopCount: Int = 0

  package init(from outside: OutsideReference?) {
    self.outside = outside
    path = outside?.path ?? []
    helperHops = Set(path.indices.dropFirst())
  }

  package init(along edges: [ReplayedReference]) {
    path = []
    isCycle = edges.first.map { first in edges.contains { $0.target === first.source } } ?? false
    append(edges)
  }

  package mutating func append(_ edges: [ReplayedReference]) {
    for edge in edges {
      helperHops.formUnion(edge.path.indices.dropFirst().map { path.count + $0 })
      path += edge.path
    }
  }

  /// Whether the closure at a position is a part of the type eraser that stores it, and so is meant to hold its
  /// subject.
  package func isPartOfEraser(_ index: Int) -> Bool {
    guard path[index].isClosure else {
      return path[index].isInTypeEraser && path.indices.contains(index + 1) && isPartOfEraser(index + 1)
    }
    guard index > 0, path[index - 1].isInTypeEraser else { return false }
    // A sink stores nothing but closures too, though it has written none of them.
    return path[index].authorType.map { $0 == path[index - 1].type.withoutGenerics } ?? true
  }
}

extension Hop {
  package var isMethodReference: Bool { function?.hasPrefix("method reference") == true }

  /// For a closure, the type in whose method it is written.
  package var authorType: String? {
    function.map { String($0.prefix { $0 != "(" }.split { $0 == "." || $0 == " " }.dropLast().last ?? "") }
  }

  /// Whether two hops are the same property or the same closure, so that one change to the source removes both.
  package func isSameReference(as other: Hop) -> Bool {
    declaration == other.declaration && function == other.function && site == other.site && address == other.address
  }
}

extension String {
  package var withoutGenerics: String { String(prefix { $0 != "<" }) }
}
