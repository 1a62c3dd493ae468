/// A path from one recorded object to another, through objects that are not recorded.
package struct Reference: Hashable, Sendable {
  /// How the last hop holds its target. The others are strong.
  package enum Strength: String, Sendable {
    case strong, weak, unowned
  }

  package let source: ObjectID
  package let target: ObjectID
  package let strength: Strength
  package let path: [Hop]

  package init(from source: ObjectID, to target: ObjectID, strength: Strength = .strong, path: [Hop]) {
    self.source = source
    self.target = target
    self.strength = strength
    self.path = path
  }
}

/// A path to a recorded object that starts outside the recorded ones.
package struct OutsideReference: Hashable, Sendable {
  /// As a rule its first hop is the holder.
  package let path: [Hop]
  /// False if the object's strong count does not confirm it.
  package let isCertain: Bool
  /// The object's own property that has the task, the timer, the observer's token or the continuation.
  package let property: String?

  package init(path: [Hop], isCertain: Bool = true, property: String? = nil) {
    self.path = path
    self.isCertain = isCertain
    self.property = property
  }

  package var kind: HolderKind? { path.first?.holder }
}

/// What can hold an object from outside an app's coordinators and screens.
package enum HolderKind: String, Sendable {
  case global
  /// A task that is suspended in a loop over a stream, in a sleep, on a continuation, or on anything else.
  case streamTask, sleepingTask, continuationTask, task
  case timer
  /// On Linux a timer keeps its block after `invalidate()`.
  case invalidTimer
  case observer, dispatchBlock
  /// Closures and objects that hold one another.
  case cycle
  /// An object of the system, to which nothing of the app leads.
  case system

  package var isTask: Bool { [.streamTask, .sleepingTask, .continuationTask, .task].contains(self) }
}

/// A stored property, the captures of a closure, or an outside holder.
package struct Hop: Hashable, Sendable, CustomStringConvertible {
  /// How a property is declared. A `lazy` property is set once, and so counts as a constant.
  package enum Mutability: String, Sendable {
    case constant, variable
  }

  /// For an outside holder, its name.
  package let type: String
  /// Nil for a closure and for an outside holder.
  package let field: String?
  package let declaringType: String
  package let isCollection: Bool
  /// Whether the field is in a struct, and so part of the object before it.
  package let isInline: Bool
  /// Whether the field's type is a type eraser: it stores nothing but constant closures.
  package let isInTypeEraser: Bool
  /// Whether the collection is a dictionary.
  package var isKeyed: Bool = false
  /// Nil in a trace of version 1 or 2. A closure has it only if the path goes on through a captured `var`.
  package var mutability: Mutability?
  package var holder: HolderKind?
  /// The declaring type with its module and the types around it. For a closure or an outside holder, only the module.
  package var scope: String?
  /// A closure in words, such as `closure in Feed.subscribe()`.
  package var function: String?
  /// A closure's first line, or the `await` at which a task is suspended.
  package var site: SourceSite?
  /// The same, until the tool has looked up its `site`. Only a journal has this.
  package var address: CodeAddress?
  /// Whether it rests on a word that holds the right address, in memory whose type is not known.
  package var isGuessed: Bool = false
  /// The type that keeps the field's value out of reflection's sight, such as `Mutex`.
  package var wrapper: String?

  package init(
    _ type: String, _ field: String?, declaredIn declaringType: String? = nil, isCollection: Bool = false,
    isInline: Bool = false, isInTypeEraser: Bool = false, holder: HolderKind? = nil, scope: String? = nil
  ) {
    self.type = type
    self.field = field
    self.declaringType = declaringType ?? type
    self.isCollection = isCollection
    self.isInline = isInline
    self.isInTypeEraser = isInTypeEraser
    self.holder = holder
    self.scope = scope
  }

  package var isClosure: Bool { field == nil && holder == nil }
  /// Whether this is a property of an object, as against a struct's field or a closure's captures.
  package var isObjectProperty: Bool { field != nil && !isInline }
  package var module: String? { scope.map { String($0.prefix { $0 != "." }) } }
  package var description: String { field.map { "\(type).\($0)" } ?? type }
  /// The hop for a person to read, with a closure's name.
  package var label: String { function ?? description }
  /// The hop by its declaration, which does not change when a subclass is renamed.
  package var declaration: String { field.map { "\(declaringType).\($0)" } ?? type }
}

extension [Hop] {
  /// Whether the path goes through a collection behind its first hop, which others may share.
  package var crossesSharedCollection: Bool { dropFirst().contains(where: \.isCollection) }
}
