import NavvizTrace

/// An object that was still alive when navigation settled, though it had finished or had nothing to do.
package final class Survivor {
  package let state: LifecycleState
  /// The first settled step at which it was so.
  package let since: Int
  /// False if a busy app was looked at in the middle of a transition.
  let wasSeenSettled: Bool
  /// How its last screen left. Nil for a coordinator that never showed a screen.
  package let exit: Exit?
  /// The flows that it was part of. They may own a holder that navviz has not seen.
  let flowsAbove: [LifecycleState]
  /// The flows that still held it, or its owner, when it finished.
  package let flowsHolding: [LifecycleState]
  /// For a coordinator that never showed a screen, a screen of its parent that may really have been its own.
  var possibleScreen: LifecycleState?
  /// Whether that parent was in use before it made the coordinator, and so did not make it as a part of itself.
  var wasOpenedLater: Bool = false

  package var status: Status
  /// The path to it from something in use, as of the last settled step at which that holder was in use.
  package var hold: HoldingPath?
  /// The step at which that holder went out of use, with the path intact.
  var holderExitStep: Int?
  /// Whether it was freed just after a flow above it or the whole app, and so perhaps not by itself.
  var wentWithOwner: Bool = false
  /// The doubt with which it became a survivor, if nothing else would make it a survivor.
  private(set) var earlierDoubt: Doubt?
  /// Whether it has had its verdict, which nothing that happens later changes.
  package var isJudged: Bool = false

  init(_ state: LifecycleState, since: Int, wasSeenSettled: Bool = true, leftBehindBy holder: LifecycleState? = nil) {
    self.wasSeenSettled = wasSeenSettled
    self.state = state
    self.since = since
    exit = (holder ?? state).use.exit
    flowsAbove = (holder ?? state).formerFlowsAbove
    flowsHolding = holder.map { [$0] + $0.flowsAbove } ?? state.flowsAbove
    status = .overdue(since: exit?.step ?? since)
  }

  convenience init(_ state: LifecycleState, since: Int, because doubt: Doubt) {
    self.init(state, since: since)
    earlierDoubt = doubt
    status = .unknown(doubt)
  }

  package var object: ReplayedObject { state.object }
  /// Whether it is a view model or the like.
  var isModel: Bool { object.role == .dependent }
  var isScreen: Bool { !isModel && !object.isCoordinator }
}
