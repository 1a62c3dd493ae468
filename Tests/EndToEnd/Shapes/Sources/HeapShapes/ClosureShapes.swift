import Foundation

private final class Screen {
  var onDone: (() -> Void)?
  init(_ onDone: (() -> Void)?) { self.onDone = onDone }
}

private class Flow<Result> {
  var result: Result?
  @inline(never) func capturing(_ target: Target) -> () -> Void { { use((self, target)) } }
  @inline(never) func capturing(value: Result) -> () -> Void { { use((self, value)) } }
  @inline(never) func capturing(weakly target: Target) -> () -> Void { { [weak target] in use((self, target)) } }
  @inline(never) func weakSelf(_ target: Target) -> () -> Void { { [weak self] in use((self, target)) } }
  @inline(never) func capturing<Other>(other: Other) -> () -> Void { { use((self, other)) } }
  @inline(never) func withNumber(_ number: Int) -> () -> Void { { use((number, self)) } }
  @inline(never) func run() { use(self) }
}

private final class SubFlow<Extra>: Flow<Target> {}

private struct Pair {
  var number = 1
  var child: Target
}

@inline(never) private func generic<Value>(_ value: Value) -> () -> Void { { use(value) } }
@inline(never) private func generic<A, B>(_ first: A, _ second: B) -> () -> Void { { use((first, second)) } }
@inline(never) private func constrained<Value: Hashable>(_ value: Value) -> () -> Void { { use(value.hashValue) } }
@inline(never) private func wrap(_ inner: @escaping () -> Void) -> () -> Void { { use(inner()) } }
@inline(never) private func wrap(optional inner: (() -> Void)?) -> () -> Void { { use(inner?()) } }

@inline(never) private func wrap<Value>(handler: @escaping (Value) -> Void, _ value: Value) -> () -> Void {
  { use(handler(value)) }
}

private func flow(holding target: Target) -> Flow<Target> {
  let flow = Flow<Target>()
  flow.result = target
  return opaque(flow)
}

func closureShapes() -> [Shape] { plainClosureShapes() + genericClosureShapes() }

private func plainClosureShapes() -> [Shape] {
  let (number, flag, text, other) = opaque((7, true, String(repeating: "x", count: 40), Target()))
  return [
    Shape("one capture", .strong, path: "Screen.onDone closure") { t in Screen { t.run() } },
    Shape("method", .strong, path: "Screen.onDone closure") { Screen($0.run) },
    Shape("no capture", .nothing) { _ in Screen {} },
    Shape("weak capture", .link) { t in Screen { [weak t] in t?.run() } },
    Shape("unowned capture", .link) { t in Screen { [unowned t] in t.run() } },
    Shape("unsafe capture", .nothing) { t in Screen { [unowned(unsafe) t] in t.run() } },
    Shape("after a number", .strong) { t in Screen { use((number, t)) } },
    Shape("after a flag", .strong) { t in Screen { use((flag, t)) } },
    Shape("after a string", .strong) { t in Screen { use((text, t)) } },
    Shape("two objects", .strong, path: "Screen.onDone closure") { t in Screen { use((other, t)) } },
    Shape("weak among several", .link) { t in Screen { [weak t] in use((other, t, number)) } },
    Shape("unowned among several", .link) { t in Screen { [unowned t] in use((other, t, number)) } },
    Shape("strong beside weak", .strong) { t in Screen { [weak other] in use((other, t)) } },
    Shape("strong beside unowned", .strong) { t in Screen { [unowned other] in use((other, t)) } },
    Shape("weak existential capture", .link) { t in Screen { [weak bound = opaque(t as any Bound)] in use(bound) } },
    Shape("captured address", .nothing) { t in Screen { [id = ObjectIdentifier(t)] in use((id, other)) } },
    Shape("captured struct", .strong) { t in Screen { [pair = opaque(Pair(child: t))] in use(pair) } },
    Shape("captured array", .strong) { t in Screen { [list = opaque([t])] in use(list) } },
    Shape("captured dictionary", .strong) { t in Screen { [map = opaque([1: t])] in use((flag, map)) } },
    Shape("captured optional", .strong) { t in Screen { [maybe = opaque(Optional(t))] in use((flag, maybe)) } },
    Shape("captured existential", .strong) { t in Screen { [any = opaque(t as any Opaque)] in use(any) } },
    Shape("captured class-bound", .strong) { t in Screen { [any = opaque(t as any Bound)] in use(any) } },
    Shape("captured holder", .strong) { t in Screen { [box = opaque(Box(t))] in use(box) } },
    Shape("after a metatype", .strong) { t in Screen { [type = opaque(Target.self)] in use((type, t)) } },
    Shape("after a thin metatype", .strong) { t in Screen { [type = opaque(Int.self)] in use((type, t)) } },
    Shape("after a date", .strong) { t in Screen { [date = Date(), id = UUID()] in use((date, id, t)) } },
    Shape("captured variable", .strong, path: "Screen.onDone closure") { t in
      var variable: Target? = t
      return Screen { variable = opaque(variable) }
    },
    Shape("cleared variable", .nothing) { t in
      var variable: Target? = t
      let screen = Screen { variable = opaque(variable) }
      variable = nil
      return screen
    },
    Shape("cleared closure", .nothing) { t in
      let screen = opaque(Screen { t.run() })
      screen.onDone = nil
      return screen
    },
    Shape("closure in a closure", .strong, path: "Screen.onDone closure") { Screen(wrap($0.run)) },
    Shape("optional closure in a closure", .strong) { Screen(wrap(optional: $0.run)) },
    Shape("weak in a closure", .link) { t in Screen(wrap { [weak t] in t?.run() }) },
    Shape("behind a thunk", .strong) { t in Box { (value: Int) in use((value, t)) } },
    Shape("weak behind a thunk", .link) { t in Box { [weak t] (value: Int) in use((value, t)) } },
    Shape("array of closures", .strong) { Box([$0.run]) },
    Shape("dictionary of closures", .strong) { Box([other: $0.run]) },
    Shape("async", .strong) { t in Box<() async throws -> Void> { t.run() } },
    Shape("main actor", .strong) { t in Box<@MainActor @Sendable () -> Void> { t.run() } },
  ]
}

private func genericClosureShapes() -> [Shape] {
  [
    Shape("generic function", .strong) { Screen(generic($0)) },
    Shape("generic struct value", .strong) { Screen(generic(Pair(child: $0))) },
    Shape("generic address value", .nothing) { Screen(generic(ObjectIdentifier($0))) },
    Shape("generic closure value", .strong, path: "Screen.onDone closure") { Screen(generic($0.run)) },
    Shape("after a generic metatype", .strong) { Screen(generic(Int.self, $0)) },
    Shape("two generics", .strong) { Screen(generic(true, $0)) },
    Shape("constrained generic", .strong) { Screen(constrained($0)) },
    Shape("generic handler", .strong) { t in Screen(wrap(handler: { use(($0, t)) }, 1)) },
    Shape("after a generic handler", .strong) { Screen(wrap(handler: { use($0) }, $0)) },
    Shape("generic self alone", .strong) { Screen(flow(holding: $0).run) },
    Shape("generic self and a number", .strong) { Screen(flow(holding: $0).withNumber(opaque(1))) },
    Shape("generic self and an object", .strong) { Screen(Flow<Int>().capturing($0)) },
    Shape("generic self and its value", .strong) { Screen(Flow<Target>().capturing(value: $0)) },
    Shape("generic self and a large value", .strong) { Screen(Flow<(String, Target)>().capturing(value: ("", $0))) },
    Shape("generic self and an address", .nothing) { Screen(Flow().capturing(value: ObjectIdentifier($0))) },
    Shape("generic subclass and its value", .strong) { Screen(SubFlow<Int>().capturing(value: $0)) },
    Shape("generic self and weak", .link) { Screen(Flow<Int>().capturing(weakly: $0)) },
    Shape("weak generic self", .strong) { Screen(Flow<Int>().weakSelf($0)) },
    Shape("generic method", .strong) { Screen(Flow<Int>().capturing(other: $0)) },
  ]
}
