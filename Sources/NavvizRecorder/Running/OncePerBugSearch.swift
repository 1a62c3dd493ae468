import NavvizJudge
import NavvizTrace

/// Searches a running app for the holders of the first object of each bug. Later objects are written as twins, so that
/// the app does not pause at each visit.
struct OncePerBugSearch {
  /// All that is cheap to learn of an object, and that differs between bugs.
  private struct Signature: Hashable {
    let type: String
    let ownerCount: Int
    let creationCalls: [UInt]
    let knownHolders: Set<[String]>
  }

  private static let creationCallLimit: Int = 4

  /// The object that was searched for last with each signature.
  private var originals: [Signature: ObjectID] = [:]
  /// The objects that have been looked at, and have no verdict yet.
  private var signatures: [ObjectID: Signature] = [:]
  private var searched: Set<ObjectID> = []

  /// Returns true if it had to search for any of the suspects, and otherwise writes which of them are twins.
  mutating func searchIfNew(among suspects: Set<ObjectID>, judging: Judging) -> Bool {
    guard judging.readsHeap, let judge = judging.recording.judge else { return false }
    sign(suspects.subtracting(signatures.keys), judging: judging, judge: judge)
    let unexplained: Set<ObjectID> = Set(judge.unexplained)
    let orphans: [ObjectID] = judging.withMoreOwners(than: judge.sampleOfOrphans)
    let wanted: Set<ObjectID> = suspects.intersection(unexplained.union(orphans)).subtracting(searched)

    var new: [ObjectID] = []
    var twins: [Change] = []
    for id in judging.request(for: Array(wanted)).targets.map(\.id) {
      guard let signature = signatures[id] else { continue }
      if let original = originals[signature], judge.isUnexcused(original) {
        twins.append(.twin(id, of: original))
      } else {
        new.append(id)
        // If the last original was excused or freed, so may these be, and one search serves them all.
        if originals[signature] == nil { originals[signature] = id }
      }
    }
    guard !new.isEmpty else {
      searched.formUnion(wanted)
      judging.recording.add(twins)
      judging.refresh()
      return false
    }
    for id in new { if let signature = signatures[id] { originals[signature] = id } }
    searched.formUnion(new)
    // A flow only seems to have finished if it holds, from afar, a child that is in use.
    let children: [ObjectID] = unexplained.filter(judge.isInUse).sorted()
    let unheld: [SearchTarget] = judging.searchApp(for: new.filter(unexplained.contains) + children).targets
    judging.finder.searchOutside([judging.request(for: unheld.map(\.id) + new.filter(orphans.contains))])
    judging.refresh()
    return true
  }

  mutating func forget(_ judged: [ObjectID]) {
    searched.subtract(judged)
    for id in judged { signatures[id] = nil }
  }

  private mutating func sign(_ ids: Set<ObjectID>, judging: Judging, judge: Judge) {
    guard !ids.isEmpty else { return }
    judging.finder.searchNearby(judging.request(for: judge.unexplained.filter(ids.contains)))
    judging.refresh()
    for target in judging.request(for: Array(ids)).targets {
      let frames: [AppFrame] = target.tracked?.involvements.creationFrames ?? []
      signatures[target.id] = Signature(
        type: target.id.typeName, ownerCount: judging.session.heap.strongCount(ofObjectAt: target.address),
        creationCalls: frames.prefix(Self.creationCallLimit).map(\.call.instruction),
        knownHolders: judge.knownHolders(of: target.id))
    }
  }
}
