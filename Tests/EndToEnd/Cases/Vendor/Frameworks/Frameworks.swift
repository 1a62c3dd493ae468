// Stand-ins for frameworks that hold an object with no closure.
import Foundation

/// The run loop holds a display link, and the link holds its target.
public final class DisplayLink: @unchecked Sendable {
  private var target: AnyObject?
  private weak var timer: Timer?

  /// Starts to call a target.
  public init(target: AnyObject) {
    self.target = target
    let timer = Timer(timeInterval: 600, repeats: true) { _ in _ = self.target }
    RunLoop.main.add(timer, forMode: .default)
    self.timer = timer
  }

  /// Lets go of the target.
  public func invalidate() {
    timer?.invalidate()
    target = nil
  }
}

/// Holds the handlers of a web view's scripts.
public final class UserContentController {
  private var handlers: [String: AnyObject] = [:]

  /// Creates one with no handlers.
  public init() {}

  /// Holds a handler.
  public func add(_ handler: AnyObject, name: String) { handlers[name] = handler }

  /// Lets go of a handler.
  public func removeScriptMessageHandler(forName name: String) { handlers[name] = nil }
}

/// Makes objects, and keeps those that are not transient.
public final class Container {
  private var factories: [ObjectIdentifier: (isTransient: Bool, make: @MainActor () -> AnyObject)] = [:]
  private var instances: [ObjectIdentifier: AnyObject] = [:]

  /// Creates an empty container.
  public init() {}

  /// Says how to make a type.
  public func register(_ type: AnyClass, isTransient: Bool, make: @escaping @MainActor () -> AnyObject) {
    factories[ObjectIdentifier(type)] = (isTransient, make)
  }

  /// Makes an object of a type that was registered.
  @MainActor
  public func resolve<Object: AnyObject>(_ type: Object.Type) -> Object? {
    guard let factory = factories[ObjectIdentifier(type)] else { return nil }
    let object: AnyObject = factory.make()
    if !factory.isTransient { instances[ObjectIdentifier(type)] = object }
    return object as? Object
  }
}

/// A library of which navviz knows nothing.
public final class Player {
  private final class Engine { var audience: AnyObject? }

  private let engine = Engine()

  /// Holds its audience.
  public init(for audience: AnyObject) { engine.audience = audience }

  /// Lets go of the audience.
  public func stop() { engine.audience = nil }
}
