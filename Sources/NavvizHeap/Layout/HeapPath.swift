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
  /// Whether that collection is a dictionary.
  package var isKeyed: Bool = false
  /// Whether the field is a `var` that is not `lazy`. For a closure it is nil, unless the capture is a `var`.
  package var isVariable: Bool?
  /// Whether the field belongs to a struct, and so to the object of an earlier hop.
  package var isInline: Bool = false
  /// Whether the type stores nothing but constant closures, as a type eraser does.
  package var isInTypeEraser: Bool = false
  /// The module of the declaring type. Empty for a closure.
  package var module: String = ""
  /// Whether the system declares the field.
  var isOfSystem: Bool = false
  /// The declaring type with its module and enclosing types, which is the same in every run. Empty for a closure.
  package var qualifiedDeclaringType: String = ""
  /// For a closure, the address of its function and of each closure that it wraps, outermost first. They differ from
  /// run to run. `HeapReader.function(of:)` names the one that matters.
  package var functions: [UInt] = []
  /// Whether the hop rests on a word that holds the right address, in memory whose type is not known.
  package var isGuessed: Bool = false
  /// What keeps the field's value or the closure's captures out of reflection's sight, as `Wrapper` spells it.
  package var wrapper: String?

  static let closure = FieldHop(type: "closure", declaringType: "closure", field: nil)

  /// The box in which a closure shares a variable with the code around it.
  static let capturedVariable = FieldHop(
    type: "closure", declaringType: "closure", field: nil, isVariable: true)

  static func closure(calling function: UInt) -> FieldHop {
    var hop: FieldHop = .closure
    hop.functions = [function]
    return hop
  }
}

/// The kinds of storage through which a path can go.
enum CollectionKind {
  case arrayOrSet
  case dictionary
}

extension [FieldHop] {
  /// Adds the hops within the next object of a path.
  ///
  /// - Parameter wrapper: What lies between the last hop so far and the new ones.
  mutating func extend(with hops: [FieldHop], entering collection: CollectionKind?, wrapper: Wrapper?) {
    if let collection, let last {
      self[count - 1].isCollection = true
      // A dictionary of lists keeps any number of objects for a key.
      self[count - 1].isKeyed = collection == .dictionary && (last.isKeyed || !last.isCollection)
    }
    if let wrapper, let last, last.wrapper == nil { self[count - 1].wrapper = wrapper.rawValue }
    for hop in hops {
      // Thunks and boxes put one context inside another, where the author wrote a single closure.
      if hop.field == nil, let last, last.field == nil {
        self[count - 1].functions += hop.functions
        self[count - 1].isVariable = hop.isVariable
        self[count - 1].isGuessed = last.isGuessed || hop.isGuessed
        self[count - 1].wrapper = last.wrapper ?? hop.wrapper
      } else {
        append(hop)
      }
    }
  }

  /// Orders paths by their fields, and then by their closures, whose order in an image is the same in every run.
  var sortKey: String {
    map { "\($0.type).\($0.field ?? "")" }.joined(separator: " ")
      + flatMap(\.functions).map { "\0\($0)" }.joined()
  }
}

/// The fields that lead from one object to another. A reader makes one object for each path, and keeps it.
package final class HeapPath {
  /// A longer path, as through a linked list, is cut short.
  private static let hopLimit: Int = 64

  package let hops: [FieldHop]
  /// The path through the same fields and any closures, if this one names the functions of its closures.
  private let general: HeapPath?
  /// The identities of the paths that this one continues.
  let prefixes: [ObjectIdentifier]
  /// Whether it goes through a collection behind its first hop, which other objects may share.
  let crossesSharedCollection: Bool
  /// What lies before its first hop, and so belongs on the last hop of a path that leads to its start.
  let leadingWrapper: Wrapper?
  let canGrow: Bool
  private var continuations: [String: HeapPath] = [:]

  /// An empty path. One that cannot grow serves a search that has no use for paths.
  init(canGrow: Bool) {
    hops = []
    general = nil
    prefixes = []
    crossesSharedCollection = false
    leadingWrapper = nil
    self.canGrow = canGrow
  }

  private init(_ start: HeapPath, adding addition: Extension) {
    var hops = start.hops
    hops.extend(with: addition.hops, entering: addition.collection, wrapper: addition.wrapper)
    self.hops = hops
    leadingWrapper = start.leadingWrapper ?? (start.hops.isEmpty ? addition.wrapper : nil)
    let namesFunctions: Bool = start.general != nil || addition.general != nil
    general = namesFunctions ? (addition.general ?? addition).after(start.general ?? start) : nil
    prefixes = start.prefixes + [start.identity]
    crossesSharedCollection = hops.dropFirst().contains(where: \.isCollection)
    canGrow = hops.count < Self.hopLimit && prefixes.count < 4 * Self.hopLimit
  }

  private(set) lazy var sortKey: String = hops.sortKey

  /// Equal for two paths that differ only in the functions of their closures.
  var identity: ObjectIdentifier {
    if let general { ObjectIdentifier(general) } else { ObjectIdentifier(self) }
  }

  /// Some hops that go on from a path.
  final class Extension {
    let hops: [FieldHop]
    let collection: CollectionKind?
    /// What lies before the first of the hops.
    let wrapper: Wrapper?
    /// The same hops without the function of the closure with which they end.
    let general: Extension?
    private let isEmpty: Bool
    /// Equal for two extensions with the same hops. A generic closure's extensions are made anew for each instance.
    private lazy var key: String =
      "\(collection == .dictionary)"
      + hops.map { "\($0.type) \($0.qualifiedDeclaringType) \($0.field ?? "") \($0.functions.first ?? 0)" }
      .joined(separator: "|") + (wrapper?.rawValue ?? "")
    private var lastStart: HeapPath?
    private var lastResult: HeapPath?

    init(
      hops: [FieldHop] = [], entering collection: CollectionKind? = nil, wrapper: Wrapper? = nil,
      general: Extension? = nil
    ) {
      self.general = general
      self.hops = hops
      self.collection = collection
      self.wrapper = wrapper
      isEmpty = hops.isEmpty && collection == nil && wrapper == nil
    }

    func after(_ start: HeapPath) -> HeapPath {
      if isEmpty || !start.canGrow { return start }
      if start === lastStart, let lastResult { return lastResult }
      let known: HeapPath? = start.continuations[key]
      let path: HeapPath = known ?? HeapPath(start, adding: self)
      if known == nil { start.continuations[key] = path }
      lastStart = start
      lastResult = path
      return path
    }
  }
}
