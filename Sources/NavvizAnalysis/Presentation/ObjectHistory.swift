import NavvizJudge
import NavvizTrace

/// What happened to one coordinator or screen, step by step.
package struct ObjectHistory: Sendable {
  package struct Event: Sendable {
    package let step: Int
    package let text: String
    /// For a screen's new owner, why that coordinator was chosen.
    package var reason: String?
  }

  package let id: ObjectID
  package let isCoordinator: Bool
  package let firstStep: Int
  package let freedStep: Int?
  package let leak: Leak?
  package let events: [Event]
  /// Each status that it had, from the step at which it got that status.
  package let statuses: [(step: Int, status: Status)]

  /// Nil if it was not alive at the step.
  package func status(at step: Int) -> Status? {
    step < freedStep ?? .max ? statuses.last { $0.step <= step }?.status : nil
  }
}

/// Collects the events of each object's life.
struct HistoryBuilder {
  private(set) var events: [LifecycleState: [ObjectHistory.Event]] = [:]
  private(set) var statuses: [LifecycleState: [(step: Int, status: Status)]] = [:]
  /// The objects that have a new event or status.
  var changed: Set<LifecycleState> = []
  private var knownCount: Int = 0
  private var relatives: [LifecycleState: LifecycleState] = [:]

  /// Records the statuses that the end of the recording has changed.
  mutating func finish(_ judge: Judge) {
    for survivor in judge.survivors.all {
      recordStatus(
        survivor.status, of: survivor.state,
        at: survivor.state.milestones.freedStep.map { $0 - 1 } ?? judge.replay.number)
    }
  }

  private mutating func recordStatus(_ status: Status, of state: LifecycleState, at step: Int) {
    guard statuses[state]?.last?.status != status else { return }
    statuses[state, default: []].append((step, status))
    changed.insert(state)
  }

  mutating func observe(_ judge: Judge) {
    let replay: Replay = judge.replay
    changed.formUnion(replay.states[knownCount...])
    knownCount = replay.states.count
    let made: [LifecycleState] = replay.effects.tracked.map { replay[$0] }
    for state in made + replay.arrived + replay.started + replay.departed + judge.reconsidered.map(\.state) {
      recordStatus(judge.status(of: state), of: state, at: replay.number)
    }
    func add(_ state: LifecycleState, _ text: String, reason: String? = nil) {
      changed.insert(state)
      events[state, default: []].append(ObjectHistory.Event(step: replay.number, text: text, reason: reason))
    }
    for object in replay.effects.tracked { add(replay[object], "Created") }
    for state in replay.arrived where !state.object.isCoordinator { add(state, "Shown") }
    for state in replay.started { add(state, "In use") }
    for state in replay.hierarchy + replay.inUse + replay.effects.reparented.map({ replay[$0] }) {
      let relative = state.object.isCoordinator ? state.parent : state.owner
      guard relative !== relatives[state] else { continue }
      let old = relatives[state]
      relatives[state] = relative
      let role = state.object.isCoordinator ? "Child of" : "Owned by"
      let reason: String? = state.object.isCoordinator ? nil : state.ownership.decision?.explanation(for: state.object)
      add(state, relative.map { "\(role) \($0.object.id)" } ?? "Let go by \(old?.object.id ?? "")", reason: reason)
    }
    for state in replay.departed where state.object.isAlive {
      add(state, "\(state.object.isCoordinator ? "Finished" : "Left"): \(replay.step.summary)")
    }
    for object in replay.effects.freed { add(replay[object], "Freed") }
  }
}
