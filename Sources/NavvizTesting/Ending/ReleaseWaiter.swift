import Foundation
import NavvizRecorder
import NavvizTrace
import XCTest

/// Waits beside a live app for what is overdue, searches for the holders of what stays, and has that judged.
///
/// It waits once for each bug. When an object stays for a whole grace period, later objects with its fingerprint
/// get at most a brief wait.
@MainActor
final class ReleaseWaiter {
  /// Serves the tests of the process that do not fail in place. A test that does has a waiter of its own, since a wrong
  /// verdict there would be more than one more occurrence of a real bug.
  nonisolated static let shared: ReleaseWaiter = forOneTest()

  /// A `deinit` that cancels a task frees what the task holds well within this time.
  private static let cancellationTime: TimeInterval = 0.1
  /// A search can show that the app holds what only the test seemed to, and a free can leave a view model behind.
  private static let roundLimit: Int = 3
  private static let turnsAfterSearch: Int = 3
  /// The tests that are ready for a search.
  private static var readyToSearch: [Timeline] = []

  let grace: TimeInterval
  private(set) var knownFingerprints: Set<String> = []
  private var knownTypes: Set<String> = []
  private lazy var briefWaits = BriefWaits(grace: grace)

  nonisolated init(grace: TimeInterval) {
    self.grace = grace
  }

  nonisolated static func forOneTest() -> ReleaseWaiter { ReleaseWaiter(grace: Recorder.shared.configuration.grace) }

  func recordAsKnown(_ fingerprints: some Sequence<String>) { knownFingerprints.formUnion(fingerprints) }

  func judge(_ timeline: Timeline) async {
    guard timeline.needsJudging else { return }
    timeline.prepareToJudge(baseTestCase: XCTestCase.self)
    guard timeline.hasSuspects else { return }
    var awaited: Set<ObjectID> = []
    for _ in 0..<Self.roundLimit {
      if await hasOnlyKnownLeaks(timeline) { break }
      let overdue: Set<ObjectID> = timeline.overdue
      await wait(for: overdue.subtracting(awaited), in: timeline)
      awaited.formUnion(overdue)
      guard timeline.overdue.isSubset(of: awaited) else { continue }
      await search(timeline)
      if timeline.overdue.isSubset(of: awaited) { break }
    }
    guard grace > 0 else { return timeline.conclude(waitedFor: []) }
    let stayed: Set<ObjectID> = timeline.overdue.intersection(awaited)
    if !stayed.isEmpty {
      knownTypes.formUnion(stayed.map(\.typeName))
      recordAsKnown(timeline.pendingFingerprints)
    }
    timeline.conclude(waitedFor: stayed)
  }

  /// Only a type that has leaked before is searched for at once, so a sound app with requests in flight never is.
  private func hasOnlyKnownLeaks(_ timeline: Timeline) async -> Bool {
    let overdue: Set<ObjectID> = timeline.overdue
    guard !overdue.isEmpty, overdue.allSatisfy({ knownTypes.contains($0.typeName) }) else { return false }
    await waitBriefly(for: timeline.orphans, in: timeline)
    await search(timeline)
    return timeline.pendingFingerprints.isSubset(of: knownFingerprints)
  }

  /// An orphan goes with its app whether or not it has leaked, so nothing later shows that its clean-up was only slow.
  private func waitBriefly(for orphans: Set<ObjectID>, in timeline: Timeline) async {
    guard !orphans.isEmpty, briefWaits.begin() else { return }
    var period = GracePeriod(length: grace)
    await period.wait(upTo: Self.cancellationTime) { !timeline.overdue.isDisjoint(with: orphans) }
    briefWaits.end()
    await TestEnding.drain([timeline])
  }

  private func wait(for objects: Set<ObjectID>, in timeline: Timeline) async {
    func isAnyOverdue() -> Bool { !timeline.overdue.isDisjoint(with: objects) }
    var period = GracePeriod(length: grace)
    await period.wait(upTo: Self.cancellationTime, while: isAnyOverdue)
    if grace > 0, isAnyOverdue() { timeline.recordWait() }
    await period.wait(while: isAnyOverdue)
    await TestEnding.drain([timeline])
  }

  /// The tests whose waits end together share one search.
  private func search(_ timeline: Timeline) async {
    Self.readyToSearch.append(timeline)
    await nextTurn()
    if Self.readyToSearch.contains(where: { $0 === timeline }) {
      let timelines: [Timeline] = Self.readyToSearch
      Self.readyToSearch = []
      Timeline.searchForHolders(in: timelines)
    }
    // A request whose reply came during the search gets to finish before the verdict.
    for _ in 0..<Self.turnsAfterSearch where grace > 0 { await nextTurn() }
  }
}
