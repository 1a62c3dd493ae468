/// How a reference that does not keep its target alive is held.
package enum ReferenceStrength: Hashable, Sendable {
  case weak, unowned
}

/// One step of a path: a stored property, or a closure's captures.
package struct FieldHop: Hashable, Sendable {
  /// The type of the object or struct that has the field.
  package let type: String
  /// The type that declares the field, which may be a superclass.
  package let declaringType: String
  /// The field's name, or nil for a closure.
  package let field: String?
  /// Whether the path goes on through an array, set or dictionary in the field.
  package var isCollection: Bool = false
  /// Whether the field belongs to a struct, and so to the object of an earlier hop.
  package var isInline: Bool = false

  static let closure: FieldHop = FieldHop(type: "closure", declaringType: "closure", field: nil)
}

/// A chain of strong references to an object.
package struct HeapReference: Hashable {
  package let target: UInt
  package let path: [FieldHop]
}

/// A path as a list that shares its start with others, so that a walk makes no array until it finds something.
final class PathNode {
  let parent: PathNode?
  let hops: [FieldHop]
  let entersCollection: Bool

  init(_ parent: PathNode?, hops: [FieldHop] = [], entersCollection: Bool = false) {
    self.parent = parent
    self.hops = hops
    self.entersCollection = entersCollection
  }

  lazy var flattened: [FieldHop] = {
    var path = parent?.flattened ?? []
    if entersCollection, !path.isEmpty { path[path.count - 1].isCollection = true }
    // Thunks and boxes put one context inside another, where the author wrote a single closure.
    for hop in hops where hop.field != nil || path.last?.field != nil || path.isEmpty { path.append(hop) }
    return path
  }()

  var sortKey: String { flattened.map { "\($0.type).\($0.field ?? "")" }.joined(separator: " ") }
}
