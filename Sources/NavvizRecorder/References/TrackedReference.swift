import NavvizHeap
import NavvizTrace

/// A reference from one tracked object to another.
final class TrackedReference {
  let target: TrackedObject
  let strength: Reference.Strength
  let path: InternedPath
  /// Equal for two references from one object only if they are the same reference.
  let key: Int

  init(to target: TrackedObject, strength: Reference.Strength, path: InternedPath) {
    self.target = target
    self.strength = strength
    self.path = path
    key = target.order << 32 | path.code(for: strength)
  }

  func inTrace(from source: TrackedObject) -> Reference {
    Reference(from: source.id, to: target.id, strength: strength, path: path.hops)
  }

  /// The order in which changes are written, which is the same in every run.
  func precedes(_ other: TrackedReference) -> Bool {
    guard target === other.target else { return target.order < other.target.order }
    return path.sortKey + strength.rawValue < other.path.sortKey + other.strength.rawValue
  }
}

/// What the `ReferenceScanner` knows of the references from one object.
final class OutgoingReferences {
  var scan: HeapScan?
  var knownPaths = KnownPaths()
  /// Whether the scan must be matched with the tracked objects again, though memory has not changed.
  var needsResolving: Bool = false
  /// The references last written, by their keys.
  var byKey: [Int: TrackedReference] = [:]
  /// For a test case, whether the trace says that it was not read.
  var isKnownUnread: Bool = false
  /// A checksum of the references to dormant objects, which is zero if there are none.
  var dormantChecksum: UInt = 0
  var holdsDormantCoordinator: Bool = false

  var all: [Int: TrackedReference].Values { byKey.values }

  func unlink() {
    scan = nil
    byKey = [:]
  }
}
