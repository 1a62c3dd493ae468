import CNavvizHeap

/// A global, an object or another heap block that a search has met.
final class HeapNode {
  enum Kind {
    // A path starts at one of these.
    case global(GlobalVariable)
    case tracked
    case suspendedTask
    case timer
    case observer
    /// A queue, a source, or the variables of libdispatch.
    case dispatch

    /// A class instance, a closure's context or a box.
    case object
    /// An instance of a class that is written in Objective-C.
    case objectiveC(ObjectiveCClasses.Class)
    /// A closure in the form that C and Objective-C use.
    case block
    /// Memory whose type is not known.
    case raw
    /// A running task. Its frames may hold an object, but it is no leak yet.
    case runningTask
    /// An object that is being freed, or one of navviz's own.
    case ignored
  }

  let address: UInt
  /// Nil until the backward search reaches it.
  var kind: Kind?
  /// Its type, if it is a Swift object.
  var type: Metadata?
  var counts = NavvizCounts()
  /// The references to it.
  var incoming: [HeapEdge] = []
  var isTarget: Bool = false
  /// The layout of a box, whose header does not tell it.
  var boxLayout: ObjectLayout?
  /// Whether all of its typed references are in the graph.
  var isRead: Bool = false
  var hasUnreadableParts: Bool = false

  var isQueuedBackward: Bool = false
  /// How many blocks of unknown type lie between it and the next object on the way to a target, itself included.
  var rawDepth: Int = 0
  var leadsToBlock: Bool = false
  /// Whether every pointer to it was looked at.
  var hasAllCandidates: Bool = false
  /// Whether its references account for its strong count.
  var isExplained: Bool = false

  init(address: UInt, kind: Kind? = nil) {
    self.address = address
    self.kind = kind
  }

  var isRoot: Bool {
    switch kind {
    case .global, .tracked, .suspendedTask, .timer, .observer, .dispatch: true
    default: false
    }
  }

  var isGlobal: Bool { if case .global = kind { true } else { false } }
  var isRaw: Bool { if case .raw = kind { true } else { false } }
  var isBlock: Bool { if case .block = kind { true } else { false } }
  var isIgnored: Bool { if case .ignored = kind { true } else { false } }

  /// Its class, if the system declares that. The storage of a collection belongs to whoever has the collection.
  var systemClass: (name: String, module: String)? {
    if case .objectiveC(let found) = kind { return found.isOfSystem ? (found.name, found.module) : nil }
    guard let type, type.kind == .class, type.author == .system, !type.isInStandardLibrary else { return nil }
    return (type.baseName, type.module)
  }

  /// Whether it is the storage of a collection, or memory that has no type.
  var isStorage: Bool { isRaw || type.map { $0.kind == .class && $0.isInStandardLibrary } == true }

  /// Whether it starts as an Objective-C object does, as against memory from `malloc` or `allocate`.
  var startsWithType: Bool { Memory.checkedWord(address).map { navviz_is_in_image(navviz_mask_isa($0)) } ?? false }

  var isTask: Bool {
    switch kind {
    case .suspendedTask, .runningTask: true
    default: false
    }
  }
}

/// A reference, or a word that may be one.
struct HeapEdge {
  /// The graph owns the nodes, which may form cycles.
  unowned let source: HeapNode
  let hops: [FieldHop]
  /// Set if the source is a collection's storage.
  var collection: CollectionKind?
  /// Whether it is not known to be a strong reference.
  var isGuess: Bool = false
  /// Whether the strong count needs this guess.
  var isConfirmed: Bool = false
  /// What lies between the last hop before the source and the first of `hops`.
  var wrapper: Wrapper?
  /// For a guess of the backward search, the address of the word.
  var location: UInt?
  /// If the word is a typed pointer, the type that it points to.
  var pointee: Metadata?
  /// What the type of the elements says, if the word is in a buffer's tail or behind a typed pointer.
  var verdict: ManualElements.Verdict = .untyped

  var isCertain: Bool { !isGuess || isConfirmed }
}
