/// What the tool has looked up in the project's source for the leaks of one test.
package struct SourceFacts: Equatable, Sendable {
  /// The modules on the leaks' paths whose source is in the project, and not among its dependencies.
  package var ownModules: Set<String> = []
  /// The answer to each `SourceQuestion` that has one, by the question's key.
  package var lines: [String: SourceSite] = [:]

  package init() {}

  package subscript(question: SourceQuestion) -> SourceSite? { lines[question.key] }
}

/// Asks for a line that no address in the program stands for.
package struct SourceQuestion: Hashable, Sendable {
  package enum Kind: String, Sendable {
    /// Where the property is declared, or the type if there is no property.
    case declaration
    /// Where the type's own code, or the function around the origin, sets the property.
    case assignment
    /// Where an object is put into the property's collection.
    case store
    /// Where the type, or a registration of it, makes a call that matches the pattern.
    case call
    /// Where the function that starts at the origin passes one of the type's methods as a value.
    case methodReference
    /// The `await` after which a task goes on at the origin.
    case suspension
    /// Where the closure around the origin captures weakly, if it keeps nothing that it has unwrapped at the origin.
    case weakCapture
    /// Where a SwiftUI view clears the property as its screen leaves, unless the router's places declare that too.
    case viewCleanUp
  }

  package let kind: Kind
  /// The type with its module and the types around it. For a global variable, only the module.
  package let type: String
  /// The property's name, or for a call a regular expression.
  package let name: String
  /// The line at which the object was made or opened.
  package let origin: SourceSite?

  package init(_ kind: Kind, in type: String, name: String = "", from origin: SourceSite? = nil) {
    self.kind = kind
    self.type = type
    self.name = name
    self.origin = origin
  }

  package var key: String { "\(kind.rawValue) \(type) \(name)" + (origin.map { " from \($0)" } ?? "") }
}
