import NavvizHeap
import NavvizRecorder

/// Follows the process's pending work while one test waits for its verdict.
@MainActor
final class WorkWatch {
  private let timeline: Timeline
  private let beganAlone: Bool = RunningTests.isAtMostOne
  /// What is left of the first list that was made, if one was needed.
  private var firstWork: Set<PendingWork>?
  private var watched: [PendingWork] = []

  init(in timeline: Timeline) {
    self.timeline = timeline
  }

  /// Whether any work of interest is pending. The heap is listed again only when all that was found is over.
  func isAnyPending(where isOfInterest: (PendingWork) -> Bool) -> Bool {
    if watched.contains(where: { isOfInterest($0) && timeline.isStillPending($0) }) { return true }
    let work: Set<PendingWork> = timeline.pendingWork
    firstWork = firstWork ?? work
    watched = work.filter(isOfInterest)
    return !watched.isEmpty
  }

  /// Call it at each pause of a wait, since new work with the same code may soon get the address of work that is over.
  func forgetEndedWork() { firstWork = firstWork?.filter(timeline.isStillPending) }

  /// The work that has outlasted the wait. What is pending at its end may be new, if other tests ran meanwhile.
  var lastingWork: Set<PendingWork> {
    let work: Set<PendingWork> = timeline.pendingWork
    return beganAlone && RunningTests.isAtMostOne ? work : work.intersection(firstWork ?? [])
  }
}
