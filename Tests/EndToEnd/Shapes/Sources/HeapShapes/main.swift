// Checks the heap reader against the truth: does the target survive when only the holder is left?
// It is a program of its own so that the tests can also run it in a release build, where the optimiser reshapes
// closure contexts.
import Foundation
import NavvizHeap

func address(_ object: AnyObject) -> UInt { UInt(bitPattern: ObjectIdentifier(object)) }

func describe(_ hop: FieldHop) -> String {
  (hop.field.map { "\(hop.type).\($0)" } ?? "closure") + (hop.wrapper.map { "(\($0))" } ?? "")
}

/// Returns what is wrong, if anything.
@inline(never)
func check(_ shape: Shape, reader: HeapReader) -> String? {
  var target: Target? = Target()
  weak var survivor: Target?
  survivor = target
  guard let (holder, targetAddress, handle) = target.map({ (shape.make($0), address($0), WeakHandle($0)) }) else {
    return "no target"
  }
  let tracked = TrackedAddresses { $0 == targetAddress }
  // A scan goes into a long collection only where a search has found something, as in the recorder.
  let known = KnownPaths()
  let holders = reader.search(from: [address(holder), targetAddress]) { $0 == targetAddress }
    .holders(of: targetAddress, limit: 1) { _ in false }
  for found in holders { known.add(objects: found.objectsBetween) }
  let scan = reader.scan(address(holder), .wide, following: known, to: tracked)
  let isLinked = scan.nonOwning.contains { $0.key == ($0.strength == .weak ? handle.weakKey : targetAddress) }
  let path = scan.references.first?.path.hops.map(describe)
  target = nil
  let survives = survivor != nil
  // By now any unowned reference dangles.
  let later = reader.scan(address(holder), .wide, to: tracked)
  defer { withExtendedLifetime(holder) {} }

  if !survives, !scan.references.isEmpty || !later.references.isEmpty { return "false strong reference" }
  if let expected = shape.path, path?.joined(separator: " ") != expected { return "path is \(path ?? [])" }
  switch shape.expectation {
  case .strong: return !survives ? "target died" : scan.references.isEmpty ? "missed" : nil
  case .link: return survives ? "target survived" : isLinked ? nil : "link missed"
  case .nothing: return survives ? "target survived" : nil
  case .strongOrUnknown:
    return !survives ? "target died" : scan.references.isEmpty && scan.unknown.isEmpty ? "not called unknown" : nil
  }
}

let reader = HeapReader()
let shapes = fieldShapes() + closureShapes() + noncopyableShapes() + inlineArrayShapes() + packShapes() + bufferShapes()
let failures = shapes.compactMap { shape in check(shape, reader: reader).map { "\(shape.name): \($0)" } }
for failure in failures { print(failure) }
print("\(shapes.count) shapes, \(failures.count) wrong")
exit(failures.isEmpty ? 0 : 1)
