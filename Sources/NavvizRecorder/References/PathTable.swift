import NavvizHeap
import NavvizJudge
import NavvizTrace

/// A path as the trace has it. There is one object for each distinct path, so that paths compare by identity.
final class InternedPath {
  let number: Int
  let hops: [Hop]
  /// False if it goes through a collection behind another object, since all tests may share that object.
  let isDirect: Bool
  let isSubscription: Bool
  /// Whether it goes through a property of another object.
  let crossesObject: Bool
  let sortKey: String

  fileprivate init(number: Int, hops: [Hop]) {
    self.number = number
    self.hops = hops
    isSubscription = hops.isSubscription
    isDirect = !hops.crossesSharedCollection
    crossesObject = hops.dropFirst().contains(where: \.isObjectProperty)
    sortKey = hops.map(\.label).joined() + hops.compactMap(\.address).map { " \($0.offset)" }.joined()
  }

  /// An odd number that stands for this path with a strength of its last hop.
  func code(for strength: Reference.Strength) -> Int {
    switch strength {
    case .strong: number << 3 | 1
    case .weak: number << 3 | 3
    case .unowned: number << 3 | 5
    }
  }
}

/// The paths of a process.
final class PathTable {
  private let heap: HeapReader
  private var paths: [[Hop]: InternedPath] = [:]
  /// The heap reader keeps its paths, so they too are known by identity.
  private var byHeapPath: [ObjectIdentifier: InternedPath] = [:]

  init(heap: HeapReader) {
    self.heap = heap
  }

  func hop(for found: FieldHop) -> Hop {
    var hop = Hop(
      found.type.limitedForTrace, found.field, declaredIn: found.declaringType.limitedForTrace,
      isCollection: found.isCollection, isInline: found.isInline, isInTypeEraser: found.isInTypeEraser)
    hop.isGuessed = found.isGuessed
    hop.wrapper = found.wrapper
    hop.isKeyed = found.isKeyed
    hop.mutability = found.isVariable.map { $0 ? .variable : .constant }
    if let function = heap.function(of: found) {
      hop.scope = function.module
      hop.function = function.name.limitedForTrace
      hop.address = CodeAddress(function.location)
    } else if !found.qualifiedDeclaringType.isEmpty {
      hop.scope = found.qualifiedDeclaringType.limitedForTrace
    }
    return hop
  }

  func intern(_ path: HeapPath) -> InternedPath {
    if let known = byHeapPath[ObjectIdentifier(path)] { return known }
    let hops = path.hops.map(hop(for:))
    let interned = paths[hops] ?? InternedPath(number: paths.count, hops: hops)
    paths[hops] = interned
    byHeapPath[ObjectIdentifier(path)] = interned
    return interned
  }
}

extension CodeAddress {
  init(_ location: CodeLocation) { self.init(image: location.image, offset: location.offset) }
}
