import Foundation
import NavvizRecorder
import NavvizTrace
import XCTest

/// Waits beside a live app for what is overdue, searches for the holders of what stays, and has that judged.
///
/// When an object stays for a whole grace period, a later object with its fingerprint is waited for only while work is
/// pending that no leak of its type has outlasted.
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
  private var known = KnownLeaks()

  var knownFingerprints: Set<String> { known.fingerprints }

  nonisolated init(grace: TimeInterval) {
    self.grace = grace
  }

  nonisolated static func forOneTest() -> ReleaseWaiter { ReleaseWaiter(grace: Recorder.shared.configuration.grace) }

  func recordAsKnown(_ fingerprints: some Sequence<String>) { known.fingerprints.formUnion(fingerprints) }

  func judge(_ timeline: Timeline) async {
    guard timeline.needsJudging else { return }
    timeline.prepareToJudge(baseTestCase: XCTestCase.self)
    guard timeline.hasSuspects else { return }
    let watch = WorkWatch(in: timeline)
    var awaited: Set<ObjectID> = []
    for _ in 0..<Self.roundLimit {
      let overdue: Set<ObjectID> = timeline.overdue
      var period = GracePeriod(length: grace)
      if await repeatsKnownLeaks(timeline, watch: watch, period: &period) { break }
      let unawaited: Set<ObjectID> = overdue.subtracting(awaited)
      await wait(in: timeline, for: &period) {
        watch.forgetEndedWork()
        return !timeline.overdue.isDisjoint(with: unawaited)
      }
      awaited.formUnion(overdue)
      guard timeline.overdue.isSubset(of: awaited) else { continue }
      await search(timeline)
      if timeline.overdue.isSubset(of: awaited) { break }
    }
    guard grace > 0 else { return timeline.conclude(waitedFor: []) }
    let stayed: Set<ObjectID> = timeline.overdue.intersection(awaited)
    if !stayed.isEmpty {
      known.add(Set(stayed.map(\.typeName)), outlasting: watch.lastingWork)
      recordAsKnown(timeline.pendingFingerprints)
    }
    timeline.conclude(waitedFor: stayed)
  }

  /// Whether the test needs no more of its grace period: all that is overdue is held as a known leak is, and nothing
  /// is pending that may be its clean-up.
  ///
  /// Only a type that has leaked before is searched for so soon, so a sound app with requests in flight never is.
  private func repeatsKnownLeaks(_ timeline: Timeline, watch: WorkWatch, period: inout GracePeriod) async -> Bool {
    let types: Set<String> = Set(timeline.overdue.map(\.typeName))
    guard known.haveLeaked(types) else { return false }
    func mayYetGo() -> Bool {
      watch.forgetEndedWork()
      return !timeline.overdue.isEmpty && watch.isAnyPending { known.mayBeCleanUp($0, of: types) }
    }
    await wait(in: timeline, for: &period, while: mayYetGo)
    guard !period.isOver else { return false }
    await search(timeline)
    // One list can miss both a piece of work and the next, if another thread hands over while the heap is read.
    await wait(in: timeline, for: &period, while: mayYetGo)
    return !period.isOver && timeline.pendingFingerprints.isSubset(of: knownFingerprints)
  }

  private func wait(in timeline: Timeline, for period: inout GracePeriod, while condition: () -> Bool) async {
    await period.wait(upTo: Self.cancellationTime, while: condition)
    let hasHadCancellationTime: Bool = period.elapsed >= min(grace, Self.cancellationTime)
    if grace > 0, hasHadCancellationTime, condition() {
      timeline.recordWait()
      await period.wait(while: condition)
    }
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
