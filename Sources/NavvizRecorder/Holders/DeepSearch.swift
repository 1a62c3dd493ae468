import NavvizHeap

/// Looks through all that an app's objects hold for the holders of some survivors.
///
/// It writes no reference itself. It tells each holder's scan where to go, which from then on follows that path.
struct DeepSearch {
  /// Every object that shares a container holds all that the container does, and the nearest few say enough.
  private static let holderLimit: Int = 16

  let heap: HeapReader
  let index: ObjectIndex

  /// - Parameters:
  ///   - sources: The objects that may be holders, the targets among them.
  ///   - inUse: The addresses of the holders of which the nearest is wanted in any case.
  func extendScans(of sources: [TrackedObject], toFind targets: [TrackedObject], inUse: Set<UInt>) {
    let search = heap.search(from: sources.map(\.address)) { [index] in index.liveObject(at: $0) != nil }
    for target in targets {
      let holders = search.holders(
        of: target.address, limit: Self.holderLimit, isPreferred: inUse.contains)
      for holder in holders where !holder.objectsBetween.isEmpty {
        guard let references = index.byAddress[holder.address]?.references else { continue }
        references.knownPaths.add(objects: holder.objectsBetween)
        references.scan = nil
      }
    }
  }
}
