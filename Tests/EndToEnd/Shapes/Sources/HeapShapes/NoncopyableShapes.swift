import Synchronization

struct Handle: ~Copyable {
  var descriptor: Int32 = 3
  var child: Target?
  var onClose: (() -> Void)?
  weak var observer: Target?
  var number: UInt = 0

  deinit { use(descriptor) }
}

private struct PrivateHandle: ~Copyable { var child: Target? }
private struct Unique<Value: ~Copyable>: ~Copyable {
  var flag: Bool = true
  var value: Value
}
private struct Nest: ~Copyable {
  var flag: Bool = true
  var handle: Handle = .init()
}
private enum Outer<Value> {
  struct Inner: ~Copyable { var value: Value? }
}
private enum Socket: ~Copyable {
  case closed
  case open(Handle)
  case named(handle: Handle)
  case numbered(Int, Handle)
  case plain(Target)
  case number(UInt)
}
private enum Choice<Value: ~Copyable>: ~Copyable {
  case none
  case number(UInt)
  case value(Value)
}

private final class Owner {
  var handle: Handle = .init()
  var hidden: PrivateHandle = .init()
  var optional: Handle?
  var nest: Nest = .init()
  var unique: Unique<Handle> = .init(value: Handle())
  var list: Unique<[Target]> = .init(value: [])
  var inner: Outer<Target>.Inner = .init()
  var socket: Socket = .closed
  var choice: Choice<Handle> = .none
  var after: Target?
}

private final class GenericOwner<Key: Hashable, Value> {
  var inner: Outer<Value>.Inner = .init()
  var handle: Handle = .init()
}

private final class AnyOwner<Value: ~Copyable> {
  var value: Value
  init(_ value: consuming Value) { self.value = value }
}

@available(macOS 15, *)
private struct Locked: ~Copyable { let targets: Mutex<[Target]> = .init([]) }

@available(macOS 15, *)
private final class LockOwner {
  let count: Atomic<Int> = .init(0)
  let targets: Mutex<[Target]> = .init([])
  let handle: Mutex<Handle> = .init(Handle())
  let locked: Locked = .init()
}

private func owner(_ change: (Owner) -> Void) -> AnyObject { with(opaque(Owner()), change) }

func noncopyableShapes() -> [Shape] { structShapes() + enumShapes() + lockShapes() }

private func structShapes() -> [Shape] {
  [
    Shape("noncopyable", .strong, path: "Owner.handle(noncopyable) Handle.child") { t in owner { $0.handle.child = t }
    },
    Shape("noncopyable's closure", .strong, path: "Owner.handle(noncopyable) Handle.onClose closure") { t in
      owner { $0.handle.onClose = { t.run() } }
    },
    Shape("noncopyable's weak", .link) { t in owner { $0.handle.observer = t } },
    Shape("noncopyable's number", .nothing) { t in owner { $0.handle.number = address(t) } },
    Shape("private noncopyable", .strong) { t in owner { $0.hidden.child = t } },
    Shape("optional noncopyable", .strong, path: "Owner.optional(noncopyable) Handle.child") { t in
      owner { $0.optional = Handle(child: t) }
    },
    Shape("cleared noncopyable", .nothing) { t in
      with(with(Owner()) { $0.optional = Handle(child: t) }) { ($0 as? Owner)?.optional = nil }
    },
    Shape("nested noncopyable", .strong) { t in owner { $0.nest.handle.child = t } },
    Shape("generic noncopyable", .strong) { t in owner { $0.unique.value.child = t } },
    Shape("noncopyable's array", .strong) { t in owner { $0.list.value = [t] } },
    Shape("noncopyable in a generic type", .strong) { t in owner { $0.inner.value = t } },
    Shape("after noncopyables", .strong, path: "Owner.after") { t in owner { $0.after = t } },
    Shape("noncopyable of a parameter", .strong) { t in with(GenericOwner<Int, Target>()) { $0.inner.value = t } },
    Shape("noncopyable of a number", .nothing) { t in
      with(GenericOwner<Target, UInt>()) { $0.inner.value = address(t) }
    },
    Shape("noncopyable in a generic class", .strong) { t in with(GenericOwner<Int, Int>()) { $0.handle.child = t } },
    Shape("noncopyable argument", .strong) { AnyOwner(Handle(child: $0)) },
  ]
}

private func enumShapes() -> [Shape] {
  [
    Shape("noncopyable payload", .strong, path: "Owner.socket(noncopyable) Handle.child") { t in
      owner { $0.socket = .open(Handle(child: t)) }
    },
    Shape("labelled noncopyable payload", .strong) { t in owner { $0.socket = .named(handle: Handle(child: t)) } },
    Shape("noncopyable tuple payload", .strong) { t in owner { $0.socket = .numbered(1, Handle(child: t)) } },
    Shape("noncopyable enum's object", .strong) { t in owner { $0.socket = .plain(t) } },
    Shape("noncopyable enum's number", .nothing) { t in owner { $0.socket = .number(address(t)) } },
    Shape("noncopyable enum's earlier case", .nothing) { t in
      owner {
        $0.socket = .open(Handle(child: t))
        opaque($0).socket = .closed
      }
    },
    Shape("generic noncopyable enum", .strong) { t in owner { $0.choice = .value(Handle(child: t)) } },
    Shape("generic noncopyable enum's number", .nothing) { t in owner { $0.choice = .number(address(t)) } },
  ]
}

private func lockShapes() -> [Shape] {
  guard #available(macOS 15, *) else { return [] }
  return [
    Shape("Mutex", .strong, path: "LockOwner.targets(Mutex)") { t in
      with(LockOwner()) { $0.targets.withLock { $0 = [t] } }
    },
    Shape("noncopyable in a Mutex", .strong, path: "LockOwner.handle(Mutex) Handle.child") { t in
      with(LockOwner()) { $0.handle.withLock { $0.child = t } }
    },
    Shape("Mutex in a noncopyable", .strong, path: "LockOwner.locked(noncopyable) Locked.targets(Mutex)") { t in
      with(LockOwner()) { $0.locked.targets.withLock { $0 = [t] } }
    },
  ]
}
