import Foundation
import NavvizTrace

/// Judges an app that has no end by the clock: each overdue object gets its grace period, and then its verdict.
///
/// It is used only with the recorder's lock held.
final class Checkpoints {
  /// So many steps with no settled step among them, for so many seconds, show an app that may never settle.
  private static let busyStepCount: Int = 8
  private static let busyTime: TimeInterval = 0.5
  /// A script can make so many visits, and have the app killed, within one grace period. No person can.
  private static let burstSize: Int = 10
  /// The share of the grace period for which the app must be quiet after such a burst.
  private static let burstPause: Double = 0.05
  /// The share of the grace period that lies between two verdicts, so that many objects share one checkpoint.
  private static let verdictSpacing: Double = 0.1

  private let grace: TimeInterval
  private var search = OncePerBugSearch()
  private var now: TimeInterval = 0
  /// When each object became overdue, before its verdict and after it.
  private var waiting: [ObjectID: TimeInterval] = [:]
  private var judged: [ObjectID: TimeInterval] = [:]
  /// The types of which an object has gone by itself while it waited, or whose burst has been looked at.
  private var patientTypes: Set<String> = []
  private var lastSettling: TimeInterval = 0
  private var lastVerdict: TimeInterval = -.infinity

  init(grace: TimeInterval) {
    self.grace = grace
  }

  func isWaiting(for id: ObjectID) -> Bool { waiting[id] != nil }

  /// Starts the grace period of what has become overdue. Call it when navigation has settled.
  func startWaiting(_ judging: Judging) {
    lastSettling = now
    updateWaiting(judging)
  }

  /// For each object that some changes free after its verdict, how long it had been overdue.
  func stays(endedBy changes: [Change]) -> [Change] {
    changes.compactMap { change in
      guard case .free(let id) = change else { return nil }
      if waiting.removeValue(forKey: id) != nil { patientTypes.insert(id.typeName) }
      return judged.removeValue(forKey: id).map { .stayed(id, milliseconds: Int((now - $0) * 1_000)) }
    }
  }

  /// - Parameter time: The seconds for which the app has run.
  func tick(at time: TimeInterval, judging: Judging) {
    now = time
    judging.recording.log.add(judging.session.selfTest.gaps)
    if !waiting.isEmpty || !judged.isEmpty { judging.recordSilentFrees() }
    if judging.recording.log.unsettledStepCount >= Self.busyStepCount, now - lastSettling >= Self.busyTime {
      judging.writeCheckpoint(judging: [])
      startWaiting(judging)
    }
    guard now - lastVerdict >= grace * Self.verdictSpacing, !waiting.isEmpty else { return }
    let burst: Set<ObjectID> = self.burst
    guard !burst.isEmpty || waiting.values.contains(where: isDue) else { return }

    judging.refresh()
    updateWaiting(judging)
    let due: Set<ObjectID> = Set(waiting.filter { isDue($0.value) }.keys)
    let suspects: Set<ObjectID> = due.union(burst.filter(isWaiting))
    // A request whose reply came during the search gets to finish before the verdict, which the next tick gives.
    guard !search.searchIfNew(among: suspects, judging: judging) else { return }
    patientTypes.formUnion(burst.map(\.typeName))
    let stayed: [ObjectID] = suspects.filter {
      due.contains($0) || judging.recording.judge?.hasLastingHolder($0) == true
    }.sorted()
    guard !stayed.isEmpty else { return }
    for id in stayed { judged[id] = waiting.removeValue(forKey: id) }
    judging.writeCheckpoint(judging: stayed)
    search.forget(stayed)
    lastVerdict = now
  }

  private func isDue(_ start: TimeInterval) -> Bool { now - start >= grace }

  /// The objects of the types that have piled up in a burst of visits, none of which has ever gone by itself.
  private var burst: Set<ObjectID> {
    guard waiting.count >= Self.burstSize, now - lastSettling >= grace * Self.burstPause else { return [] }
    let byType: [String: [ObjectID]] = Dictionary(grouping: waiting.keys, by: \.typeName)
    return Set(byType.filter { $0.value.count >= Self.burstSize && !patientTypes.contains($0.key) }.values.joined())
  }

  private func updateWaiting(_ judging: Judging) {
    let awaited: Set<ObjectID> = judging.recording.judge?.awaitingVerdict ?? []
    waiting = Dictionary(uniqueKeysWithValues: awaited.map { ($0, waiting[$0] ?? now) })
  }
}

extension Judging {
  /// Writes what has gone with no event, as an object does that a request held.
  fileprivate func recordSilentFrees() {
    if recording.references.hasFreedDormantObjects { recording.references.wakeDormantObjects() }
    let freedModels: [Change] = recording.dependents.takeFreesInTurn()
    guard !freedModels.isEmpty || recording.registry.hasFreedObjects else { return }
    recording.recordFrees()
    recording.add(freedModels)
    recording.flush()
  }

  fileprivate func writeCheckpoint(judging stayed: [ObjectID]) {
    refresh()
    let alive: [ObjectID] = request(for: stayed).targets.map(\.id)
    recording.add(alive.map(Change.waited) + measure(recording.judge?.unmeasured(among: alive) ?? []))
    recording.write(Step(.checkpoint, isSettled: !recording.idle.isDirty), amendsLastStep: false)
  }
}
