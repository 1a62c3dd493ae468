import Foundation
import NavvizHeap
import Synchronization

private final class Feed<Value> {
  var sinks: [(Value) -> Void] = []

  @inline(never) @_optimize(none)
  func assign<Root: AnyObject>(to path: ReferenceWritableKeyPath<Root, Value>, on root: Root) {
    sinks.append { root[keyPath: path] = $0 }
  }

  @inline(never) @_optimize(none)
  func assign<Root>(to path: ReferenceWritableKeyPath<Root, Value>, onAny root: Root) {
    sinks.append { root[keyPath: path] = $0 }
  }
}

@available(macOS 15, *)
private final class Guarded<Value: Sendable> {
  let value: Mutex<Value>
  init(_ value: Value) { self.value = Mutex(value) }
}

private enum Outer {
  final class Owner {
    let constant: Box<Int> = Box(1)
    var variable: Box<Box<Bool>> = Box(Box(true))
  }
}

/// What near scans say of closures, modules, hidden fields and the objects that they meet.
struct NearChecks {
  let reader: HeapReader

  /// Each check's name, and whether it holds.
  func run() -> [(String, Bool)] { closureChecks() + hiddenFieldChecks() + watchingChecks() + searchChecks() }

  private func scan(_ holder: AnyObject, for target: Target) -> HeapScan {
    let wanted: UInt = address(target)
    return withExtendedLifetime((holder, target)) {
      reader.scan(address(holder), .near, to: TrackedAddresses { $0 == wanted })
    }
  }

  @inline(never) private func first(_ target: Target) -> () -> Void { { use((1, target)) } }
  @inline(never) private func second(for target: Target) -> () -> Void { { use((target, "")) } }

  private func closureChecks() -> [(String, Bool)] {
    let target = Target()
    let paths: [HeapPath] = scan(Box([first(target), second(for: target)]), for: target).references.map(\.path)
    let names: [String] = paths.compactMap { $0.hops.last.flatMap(reader.function)?.name }.sorted()
    let hop: FieldHop? = paths.first?.hops.first
    return [
      ("two closures are two paths", paths.count == 2 && paths[0] !== paths[1]),
      ("thunks add no hop", paths.allSatisfy { $0.hops.map(\.field) == ["value", nil] }),
      ("closure names \(names)", names == ["closure in NearChecks.first(_:)", "closure in NearChecks.second(for:)"]),
      ("optimisation", reader.isOptimised(moduleOf: Target.self) == !_isDebugAssertConfiguration()),
      ("module", hop?.module == "HolderShapes"),
      ("qualified hop", hop?.qualifiedDeclaringType == "HolderShapes.Box<Swift.Array<() -> ()>>"),
      ("qualified private name", HeapReader.qualifiedName(ofType: Outer.Owner.self) == "HolderShapes.Outer.Owner"),
    ]
  }

  private func hiddenFieldChecks() -> [(String, Bool)] {
    let target = Target()
    let feeds: [Feed<Int>] = [Feed(), Feed()]
    feeds[0].assign(to: \Target.count, on: target)
    feeds[1].assign(to: \Target.count, onAny: target)
    var checks: [(String, Bool)] = [
      ("key path on a class", scan(feeds[0], for: target).references.count == 1),
      ("key path on any root", scan(feeds[1], for: target).references.count == 1),
    ]
    guard #available(macOS 15, *) else { return checks }
    for (name, holder) in [("object", Guarded(target) as AnyObject), ("array", Guarded([target]))] {
      let found: HeapScan = scan(holder, for: target)
      // An optimised build may have no symbol for the field.
      let paths: [HeapPath] = found.references.map(\.path) + (isDebugBuild ? [] : found.unknown)
      checks.append(("\(name) in a Mutex", paths.map { $0.hops.map(\.field) } == [["value"]]))
    }
    checks.append(("address in a Mutex", scan(Guarded(address(target)), for: target).references.isEmpty))
    return checks
  }

  private func watchingChecks() -> [(String, Bool)] {
    let owner: Outer.Owner = opaque(Outer.Owner())
    defer { withExtendedLifetime(owner) {} }
    let objects: [NearObject] = reader.scan(address(owner), .near, to: TrackedAddresses { _ in false }).appObjects
    guard objects.map(\.type) == ["Box<Int>", "Box<Box<Bool>>", "Box<Bool>"] else { return [("near objects", false)] }
    let wereAlive: Bool = objects.allSatisfy(reader.mayBeAlive)
    reset(&owner.variable, to: Box(Box(false)))
    return [
      ("enclosing objects", objects.map(\.enclosing) == [nil, nil, objects[1].address]), ("alive", wereAlive),
      ("freed", objects.map(reader.mayBeAlive) == [true, false, false]),
    ]
  }

  private func searchChecks() -> [(String, Bool)] {
    Target.recent = (0..<50).map { _ in Target() }
    let targets: [UInt] = Target.recent.map(address)
    let handles: [WeakHandle] = Target.recent.map(WeakHandle.init)
    let noObjects: [UInt] = [0, 8, 1 << 40, .max]
    let found: [UInt: OutsideHolding] = reader.outsideHolders(of: targets + noObjects) { _ in false }
    let again: [UInt: OutsideHolding] = reader.outsideHolders(of: targets + noObjects) { _ in false }
    reset(&Target.recent, to: [])
    return [
      ("many targets", targets.allSatisfy { found[$0]?.holders.count == 1 && found[$0]?.isFullyExplained == true }),
      ("no objects", noObjects.allSatisfy { found[$0] == OutsideHolding() }),
      ("the same twice", found == again),
      ("nothing retained", handles.allSatisfy(\.isFreed)),
    ]
  }
}
