struct Shape {
  enum Expectation { case strong, link, nothing, strongOrUnknown }

  let name: String
  let expectation: Expectation
  /// The hops, each with its wrapper in brackets.
  let path: String?
  let make: (Target) -> AnyObject

  init(_ name: String, _ expectation: Expectation, path: String? = nil, make: @escaping (Target) -> AnyObject) {
    self.name = name
    self.expectation = expectation
    self.path = path
    self.make = make
  }
}

protocol Opaque {}
protocol Bound: AnyObject {}
protocol Source<Value> { associatedtype Value }
protocol BoundSource<Value>: AnyObject { associatedtype Value }

final class Target: Hashable, Opaque, Bound, Source, BoundSource, Error {
  typealias Value = Int
  static func == (lhs: Target, rhs: Target) -> Bool { lhs === rhs }
  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
  @inline(never) func run() { use(self) }
}

final class Box<Value> {
  var value: Value
  init(_ value: Value) { self.value = value }
}

/// Keeps the optimiser from dropping a capture.
@inline(never) @_optimize(none)
func use<Value>(_ value: Value) {}

/// Keeps the optimiser from folding a constant into a closure.
@inline(never) @_optimize(none)
func opaque<Value>(_ value: Value) -> Value { value }
