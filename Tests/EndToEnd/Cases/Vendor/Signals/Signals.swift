// Owns as Combine and RxSwift do: the source and the token both hold the sink. It is built under several module names.

/// A source of values.
public final class Subject<Value> {
  private final class Sink {
    let receive: (Value) -> Void

    init(_ receive: @escaping (Value) -> Void) { self.receive = receive }
  }

  private final class Assign<Root: AnyObject> {
    let object: Root

    init(_ object: Root) { self.object = object }
  }

  /// As in RxSwift, the first subscriber is kept apart from the others.
  private var first: Sink?
  private var others: [Sink] = []
  private var upstream: Token?

  /// Creates a source with no subscribers.
  public init() {}

  /// Calls a closure with each value, until the token goes.
  public func sink(_ receive: @escaping (Value) -> Void) -> Token {
    let sink = Sink(receive)
    if first == nil { first = sink } else { others.append(sink) }
    return Token {
      if self.first === sink { self.first = nil }
      self.others.removeAll { $0 === sink }
    }
  }

  /// Writes each value to an object, which it holds.
  public func assign<Root: AnyObject>(to property: ReferenceWritableKeyPath<Root, Value>, on object: Root) -> Token {
    sink { [assign = Assign(object)] in assign.object[keyPath: property] = $0 }
  }

  /// Passes on the values that pass a test.
  public func filter(_ isIncluded: @escaping (Value) -> Bool) -> Subject {
    let filtered = Subject()
    filtered.upstream = sink { if isIncluded($0) { filtered.first?.receive($0) } }
    return filtered
  }
}

/// Ends its subscription as it goes.
public final class Token {
  private let cancel: () -> Void

  init(_ cancel: @escaping () -> Void) { self.cancel = cancel }

  deinit { cancel() }
}
