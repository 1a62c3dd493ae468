import NavvizTesting
import PortableUIKit
import Synchronization
import Testing

/// Leaks through places that some release could not read, and so gave another fingerprint.
@MainActor @Suite(.navviz)
struct Wrapped {
  @Test func genericFunctionMakesACycle() async throws {
    let app = await App()
    app.parent.open(GenericCycle<String>(router: app.parent.router)) { $0.bind(to: "text") }
    try await app.user.tapBack()
  }

  @Test func genericFunctionOfAClassMakesACycle() async throws {
    let app = await App()
    app.parent.open(BoundCycle(router: app.parent.router)) { $0.bind(to: Payload()) }
    try await app.user.tapBack()
  }

  @Test func methodOfAGenericClassMakesACycle() async throws {
    let app = await App()
    app.parent.open(BinderCycle(router: app.parent.router)) { $0.binder.bind(Payload(), to: $0) }
    try await app.user.tapBack()
  }

  @available(macOS 15, *)
  @Test func mutexHoldsIt() async throws {
    let app = await App()
    let list = LockedList()
    app.parent.kept = list
    app.parent.open(LockedChild(router: app.parent.router)) { child in list.flows.withLock { $0.append(child) } }
    try await app.user.tapBack()
  }

  @available(macOS 15, *)
  @Test func mutexMakesACycle() async throws {
    let app = await App()
    app.parent.open(LockedCycle(router: app.parent.router)) { child in
      child.list.flows.withLock { $0.append(child) }
    }
    try await app.user.tapBack()
  }
}

final class Payload {}

final class GenericCycle<Value>: Child {
  var onValue: ((Int) -> Void)?
  func bind(to value: Value) { onValue = { _ in withExtendedLifetime(value) { self.finish() } } }
}

final class BoundCycle: Child {
  var onDone: (() -> Void)?
  func bind<Value: AnyObject>(to value: Value) { onDone = { withExtendedLifetime(value) { self.finish() } } }
}

@MainActor final class Binder<Value: AnyObject> {
  var onValue: ((Int) -> Void)?
  func bind(_ value: Value, to child: Child) { onValue = { _ in withExtendedLifetime(value) { child.finish() } } }
}

final class BinderCycle: Child { let binder = Binder<Payload>() }

@available(macOS 15, *)
final class LockedList: Sendable { let flows = Mutex<[Child]>([]) }

final class LockedChild: Child {}

@available(macOS 15, *)
final class LockedCycle: Child { let list = LockedList() }

extension Parent {
  /// Pushes a child, and removes it when its screen leaves.
  func open<Flow: Child>(_ child: Flow, setUp: (Flow) -> Void = { _ in }) {
    let screen = DetailScreen()
    screen.weakDelegate = child
    addChild(child)
    setUp(child)
    router.push(screen) { [weak self, weak child] in self?.removeChild(child) }
  }
}
