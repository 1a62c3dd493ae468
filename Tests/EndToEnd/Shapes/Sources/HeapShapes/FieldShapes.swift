import Foundation
import Observation

private class Base {
  var padding = 1
  var child: Target?
}
private final class Derived: Base { var name = "derived" }
private class GenericBase<Value> { var stored: Value? }
private final class GenericDerived<Other>: GenericBase<[Target]> { var other: Other? }
private final class Constrained<Items: Collection> where Items.Element: Hashable { var first: Items.Element? }
private final class Weak { weak var child: Target? }
private final class WeakBound { weak var child: (any Bound)? }
private final class WeakGeneric<Value: AnyObject> { weak var child: Value? }
private final class Unowned { unowned var child: Target? }
private final class UnownedBound { unowned var child: (any Bound)? }
private final class Unsafe { unowned(unsafe) var child: Target? }
private final class Lazy { lazy var child: Target? = nil }
private final class FromFoundation: NSObject { var child: Target? }
private final class Liar: CustomReflectable {
  var child: Target?
  var customMirror: Mirror { Mirror(self, children: []) }
}
private final class Wrapped { @Strongly var child: Target? = nil }
private final class WrappedWeak { @Weakly() var child: Target? }
private final class Block {
  var block: (@convention(block) () -> Void)?
  var function: (@convention(c) () -> Void)?
  var child: Target?
}
private final class ThinTuple {
  var pair: (Int.Type, Target)?
}
private actor Keeper {
  let child: Target
  init(child: Target) { self.child = child }
}

@available(macOS 14, *)
@Observable private final class Model { var child: Target? }

@available(macOS 14, *)
private final class Pack<each Value> {
  let values: (repeat each Value)
  init(_ values: repeat each Value) { self.values = (repeat each values) }
}

@propertyWrapper private struct Strongly { var wrappedValue: Target? }
@propertyWrapper private struct Weakly {
  weak var storage: Target?
  var wrappedValue: Target? {
    get { storage }
    set { storage = newValue }
  }
}
private struct State: Opaque {
  var flag = true
  var child: Target?
}
private struct Large: Opaque {
  var numbers = (1, 2, 3, 4)
  var child: Target
}
private struct WeakStruct: Opaque { weak var child: Target? }
private struct UnownedStruct { unowned let child: Target }
private struct UnsafeStruct { unowned(unsafe) let child: Target }
private struct Failure: Error { let child: Target }
private struct Aligned {
  var vector = SIMD4<Float>()
  var child: Target
}
private enum Route {
  case none, other
  case number(UInt)
  case child(Target)
  case pair(Int, Target)
  case state(State)
  case weak(WeakStruct)
  case action(() -> Void)
  case typed(Int.Type, Target)
}
private enum Two {
  case left(Target)
  case right(Box<Int>)
}
private indirect enum List {
  case end
  case node(Target?, List)
}
private enum Either<Left, Right> {
  case left(Left)
  case right(Right)
}

func with<Holder: AnyObject>(_ holder: Holder, _ change: (Holder) -> Void) -> AnyObject {
  change(holder)
  return holder
}

func fieldShapes() -> [Shape] { propertyShapes() + enumShapes() + collectionShapes() + existentialShapes() }

private func propertyShapes() -> [Shape] {
  var shapes = [
    Shape("let", .strong, path: "Box<Target>.value") { Box($0) },
    Shape("optional", .strong) { Box(Optional($0)) },
    Shape("double optional", .strong) { Box(Optional(Optional($0))) },
    Shape("cleared", .nothing) { t in with(Box(Optional(t))) { $0.value = nil } },
    Shape("inherited", .strong, path: "Derived.child") { t in with(Derived()) { $0.child = t } },
    Shape("generic superclass", .strong) { t in with(GenericDerived<Int>()) { $0.stored = [t] } },
    Shape("generic subclass", .strong) { t in with(GenericDerived<Target>()) { $0.other = t } },
    Shape("associated type", .strong) { t in with(Constrained<[Target]>()) { $0.first = t } },
    Shape("weak", .link) { t in with(Weak()) { $0.child = t } },
    Shape("weak existential", .link) { t in with(WeakBound()) { $0.child = t } },
    Shape("weak generic", .link) { t in with(WeakGeneric<Target>()) { $0.child = t } },
    Shape("unowned", .link) { t in with(Unowned()) { $0.child = t } },
    Shape("unowned existential", .link) { t in with(UnownedBound()) { $0.child = t } },
    Shape("unsafe", .link) { t in with(Unsafe()) { $0.child = t } },
    Shape("unmanaged", .link) { Box(Unmanaged.passUnretained($0)) },
    Shape("identifier", .nothing) { Box(ObjectIdentifier($0)) },
    Shape("address", .nothing) { Box(UInt(bitPattern: ObjectIdentifier($0))) },
    Shape("lazy", .strong, path: "Lazy.child") { t in with(Lazy()) { $0.child = t } },
    Shape("lazy unset", .nothing) { _ in Lazy() },
    Shape("NSObject subclass", .strong) { t in with(FromFoundation()) { $0.child = t } },
    Shape("custom mirror", .strong) { t in with(Liar()) { $0.child = t } },
    Shape("wrapper", .strong, path: "Wrapped.child") { t in with(Wrapped()) { $0.child = t } },
    Shape("weak wrapper", .link) { t in with(WrappedWeak()) { $0.child = t } },
    Shape("beside a block", .strong) { t in with(Block()) { $0.child = t } },
    Shape("tuple with a metatype", .strongOrUnknown) { t in with(ThinTuple()) { $0.pair = (Int.self, t) } },
    Shape("actor", .strong, path: "Keeper.child") { Keeper(child: $0) },
    Shape("struct", .strong, path: "Box<State>.value State.child") { Box(State(child: $0)) },
    Shape("optional struct", .strong) { Box(Optional(State(child: $0))) },
    Shape("cleared struct", .nothing) { t in with(Box(Optional(Large(child: t)))) { $0.value = nil } },
    Shape("aligned struct", .strong) { Box([Aligned(child: $0)]) },
    Shape("weak in struct", .link) { Box(WeakStruct(child: $0)) },
    Shape("unowned in struct", .link) { Box(UnownedStruct(child: $0)) },
    Shape("unsafe in struct", .link) { Box(UnsafeStruct(child: $0)) },
    Shape("tuple", .strong) { Box((true, "text", $0)) },
    Shape("chain of objects", .strong) { Box(Box(Box($0))) },
    Shape("weak behind an object", .link) { t in Box(with(Weak()) { $0.child = t }) },
    Shape("Foundation values", .strong) { Box((Date(), UUID(), Data(count: 99), URL(string: "a:b"), NSLock(), $0)) },
    Shape("task", .strongOrUnknown) { t in
      Box(Task { if (try? await Task.sleep(for: .seconds(60))) != nil { t.run() } })
    },
  ]
  if #available(macOS 14, *) {
    shapes.append(Shape("observable", .strong, path: "Model.child") { t in with(Model()) { $0.child = t } })
    shapes.append(Shape("parameter pack", .strongOrUnknown) { Pack(1, $0) })
  }
  return shapes
}

private func enumShapes() -> [Shape] {
  [
    Shape("payload", .strong) { Box(Route.child($0)) },
    Shape("tuple payload", .strong) { Box(Route.pair(1, $0)) },
    Shape("struct payload", .strong) { Box(Route.state(State(child: $0))) },
    Shape("weak payload", .link) { Box(Route.weak(WeakStruct(child: $0))) },
    Shape("closure payload", .strong) { Box(Route.action($0.run)) },
    Shape("metatype payload", .strongOrUnknown) { Box(Route.typed(Int.self, $0)) },
    Shape("address payload", .nothing) { Box(Route.number(UInt(bitPattern: ObjectIdentifier($0)))) },
    Shape("changed case", .nothing) { t in with(Box(Route.pair(1, t))) { $0.value = .other } },
    Shape("tag in spare bits", .strong) { Box(Two.left($0)) },
    Shape("indirect", .strong) { Box(List.node(nil, .node($0, .end))) },
    Shape("generic enum", .strong) { Box(Either<Int, Target>.right($0)) },
    Shape("generic address", .nothing) { Box(Either<UInt, Target>.left(UInt(bitPattern: ObjectIdentifier($0)))) },
    Shape("success", .strong) { Box(Result<Target, any Error>.success($0)) },
    Shape("failure", .strong) { Box(Result<Int, any Error>.failure(Failure(child: $0))) },
  ]
}

private func collectionShapes() -> [Shape] {
  [
    Shape("array", .strong) { Box([Target(), $0]) },
    Shape("optional array", .strong) { Box(Optional([$0])) },
    Shape("array of optionals", .strong) { Box([nil, $0]) },
    Shape("nested array", .strong) { Box([[], [$0]]) },
    Shape("long array", .strong) { Box((0..<500).map { _ in Target() } + [$0]) },
    Shape("removed from array", .nothing) { t in with(Box([Target(), t])) { $0.value.removeLast() } },
    Shape("contiguous array", .strong) { Box(ContiguousArray([$0])) },
    Shape("slice", .strong) { Box([$0, Target()].dropFirst()) },
    Shape("grown slice", .strong) { t in with(Box<ArraySlice<Target>>([])) { $0.value.append(t) } },
    Shape("array of weak", .link) { Box([WeakStruct(child: $0)]) },
    Shape("array of unowned", .link) { Box([UnownedStruct(child: $0)]) },
    Shape("set", .strong) { Box(Set([Target(), $0])) },
    Shape("removed from set", .nothing) { t in with(Box(Set([Target(), t]))) { $0.value.remove(t) } },
    Shape("dictionary value", .strong) { Box(["key": $0]) },
    Shape("dictionary key", .strong) { Box([$0: 1]) },
    Shape("long dictionary", .strong) { t in
      Box(Dictionary(uniqueKeysWithValues: (0..<300).map { ($0, $0 == 7 ? t : nil) }))
    },
    Shape("removed from dictionary", .nothing) { t in with(Box([1: t, 2: Target()])) { $0.value[1] = nil } },
    Shape("dictionary of arrays", .strong) { Box([UUID(): [$0]]) },
    Shape("dictionary by identifier", .nothing) { Box([ObjectIdentifier($0): Target()]) },
    Shape("AnyHashable", .strong) { Box(Set([AnyHashable($0)])) },
    Shape("key-value pairs", .strong) { Box(["key": $0] as KeyValuePairs) },
    Shape("NSMutableArray", .strongOrUnknown) { Box(NSMutableArray(array: [$0])) },
  ]
}

private func existentialShapes() -> [Shape] {
  [
    Shape("Any", .strong) { Box($0 as Any) },
    Shape("AnyObject", .strong) { Box($0 as AnyObject) },
    Shape("class-bound", .strong) { Box($0 as any Bound) },
    Shape("opaque", .strong) { Box($0 as any Opaque) },
    Shape("composition", .strong) { Box($0 as any Opaque & Bound) },
    Shape("inline struct", .strong) { Box(State(child: $0) as any Opaque) },
    Shape("boxed struct", .strong) { Box(Large(child: $0) as any Opaque) },
    Shape("boxed weak", .link) { Box(WeakStruct(child: $0) as any Opaque) },
    Shape("array of existentials", .strong) { Box([$0] as [any Opaque]) },
    Shape("array in Any", .strong) { Box([$0] as Any) },
    Shape("closure in Any", .strong) { Box($0.run as Any) },
    Shape("cleared existential", .nothing) { t in with(Box<(any Opaque)?>(t)) { $0.value = nil } },
    Shape("address in Any", .nothing) { Box(ObjectIdentifier($0) as Any) },
    Shape("class as error", .strong) { Box($0 as any Error) },
    Shape("parameterised", .strong) { Box($0 as any Source<Int>) },
    Shape("parameterised class-bound", .strong) { Box($0 as any BoundSource<Int>) },
  ]
}
