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

/// A path as a list that shares its start with others, so that a walk makes no array until it finds something.
package final class HeapPath {
  private let parent: HeapPath?
  private let lastHops: [FieldHop]
  private let entersCollection: Bool
  /// What a caller has derived from this path. Later walks mostly find the same object.
  package var memo: AnyObject?

  init(_ parent: HeapPath? = nil, lastHops: [FieldHop] = [], entersCollection: Bool = false) {
    self.parent = parent
    self.lastHops = lastHops
    self.entersCollection = entersCollection
  }

  package private(set) lazy var hops: [FieldHop] = {
    var path = parent?.hops ?? []
    if entersCollection, !path.isEmpty { path[path.count - 1].isCollection = true }
    // Thunks and boxes put one context inside another, where the author wrote a single closure.
    for hop in lastHops where hop.field != nil || path.last?.field != nil || path.isEmpty { path.append(hop) }
    return path
  }()

  private(set) lazy var sortKey: String = hops.map { "\($0.type).\($0.field ?? "")" }.joined(separator: " ")

  /// A way to go on from a path. It remembers the last few paths that it made, since walks repeat themselves.
  final class Extension {
    private static let capacity: Int = 16

    let hops: [FieldHop]
    private let entersCollection: Bool
    private let isEmpty: Bool
    private var recent: [HeapPath] = []

    init(hops: [FieldHop] = [], entersCollection: Bool = false) {
      self.hops = hops
      self.entersCollection = entersCollection
      isEmpty = hops.isEmpty && !entersCollection
    }

    func after(_ start: HeapPath) -> HeapPath {
      if isEmpty { return start }
      var index = recent.count
      while index > 0 {
        index -= 1
        let known = recent[index]
        if known.parent === start { return known }
      }
      if recent.count == Self.capacity { recent = [] }
      let path = HeapPath(start, lastHops: hops, entersCollection: entersCollection)
      recent.append(path)
      return path
    }
  }
}
