import NavvizTrace

/// Finds coordinators that were freed while a screen that points to them stayed in the hierarchy.
package final class EarlyReleaseRule {
  package struct Release {
    package let state: LifecycleState
    package let step: Int
    /// The step whose action let go of it.
    let cause: Int
    package var pointers: [ReplayedReference]
    /// The parent that outlived it. At the end of a test the parent goes too.
    let parent: LifecycleState?
    var hasTestGoneOn: Bool = false
    package var isJudged: Bool = false

    package var culprit: Culprit {
      Culprit(.releasedEarly, state, step: cause, heldBy: HoldingPath(edges: [pointers[0]]))
    }
  }

  private let replay: Replay
  private var pending: [Release] = []
  private var doubted: [Release] = []
  private var lastAction: Int = 0
  /// The last step that shows that the test's body had not ended.
  private var lastSignOfLife: Int = 0
  /// Zero while the test's body runs.
  private var bodyEndStep: Int = 0
  private var hasBodyEnded: Bool { bodyEndStep > 0 }
  package private(set) var results: [Release] = []

  init(replay: Replay) {
    self.replay = replay
  }

  /// The releases whose screens may yet leave by themselves.
  var unjudged: [Release] { results.filter { !$0.isJudged && replay[$0.pointers[0].source].isInHierarchy } }

  func observe() {
    let step = replay.step
    guard step.phase != .teardown else {
      pending = []
      return
    }
    if step.action == .bodyEnd || step.phase == .backOut, !hasBodyEnded { recordBodyEnd() }
    if hasBodyEnded { followGracePeriod() }
    if step.action == .checkpoint {
      for index in results.indices where replay.effects.waited.contains(results[index].pointers[0].source) {
        results[index].isJudged = true
      }
    }
    let goesOn = step.isAction && step.action != .removeChild
    if goesOn { lastAction = replay.number }
    if goesOn || step.wasAwaited { lastSignOfLife = replay.number }
    for index in pending.indices where goesOn { pending[index].hasTestGoneOn = true }
    for object in replay.effects.freed where object.isCoordinator && !object.isInherited { suspect(replay[object]) }
    // Until navigation settles a screen may be away only for the length of a swipe.
    guard !pending.isEmpty, step.isSettled else { return }

    pending = pending.compactMap { release in
      var release = release
      release.pointers.removeAll { pointer in
        !replay[pointer.source].isInHierarchy || isUnderSpy(replay[pointer.source]) || isRepointed(pointer)
      }
      release.hasTestGoneOn = release.hasTestGoneOn || replay.runsOnAfterStep
      guard !release.pointers.isEmpty else { return nil }
      guard release.hasTestGoneOn || release.parent?.object.isAlive == true else { return release }
      if release.pointers.allSatisfy(isFromUnshownWindow) { doubted.append(release) } else { results.append(release) }
      return nil
    }
  }

  /// The coordinators of the last step whose screens may never have been in sight.
  func takeDoubted() -> [Survivor] {
    defer { doubted = [] }
    return doubted.map { Survivor($0.state, since: $0.step, because: .screenMayRemain) }
  }

  /// Many tests never show their only window. But nothing tells when an app hides a second window that was never shown.
  private func isFromUnshownWindow(_ pointer: ReplayedReference) -> Bool {
    guard let window = replay[pointer.source].whereabouts.root, window.contents.wasNeverShown else { return false }
    return replay.graph.roots.contains { $0.role == .window && $0.index < window.index }
  }

  /// The releases that a crash cut off before navigation could settle. A dangling `unowned` may be its cause.
  package var unsettled: [Release] {
    pending.compactMap { release in
      var release = release
      release.pointers.removeAll { $0.strength != .unowned || !replay[$0.source].isInHierarchy }
      return release.pointers.isEmpty ? nil : release
    }
  }

  /// An app may close a screen a moment after its coordinator has gone. A gesture of navviz proves no such thing.
  private func followGracePeriod() {
    if replay.step.action == .judge || replay.step.gesture != nil {
      for index in results.indices { results[index].isJudged = true }
    }
    guard replay.step.isSettled else { return }
    results.removeAll { release in
      let exit: Exit? = replay[release.pointers[0].source].whereabouts.exit
      let hasLeftSinceBodyEnd: Bool = exit.map { $0.step > bodyEndStep && !$0.wasDropped } ?? false
      return !release.isJudged && hasLeftSinceBodyEnd && !replay[release.pointers[0].source].isInHierarchy
    }
  }

  /// A mock router often goes on listing a screen that the app has asked it to close. It is read only as navigation
  /// settles, and until then its screens seem to be in no window.
  private func isUnderSpy(_ screen: LifecycleState) -> Bool {
    screen.whereabouts.isInMockRouter || replay.hasMockRouter && !screen.whereabouts.isInWindow
  }

  /// A test's local variables go with its body, while navviz may keep its window and root alive. A parent that outlives
  /// a child only for that reason is no evidence.
  private func recordBodyEnd() {
    bodyEndStep = replay.number
    pending.removeAll { !$0.hasTestGoneOn && $0.parent.map(wouldOutliveBody) != true }
    results.removeAll { $0.step > lastSignOfLife && $0.parent.map(wouldOutliveBody) == false }
  }

  private func wouldOutliveBody(_ flow: LifecycleState) -> Bool {
    flow.object.isInherited || HoldingPath.shortest(to: flow.object, through: { _ in true }, from: \.isTestCase) != nil
  }

  private func suspect(_ state: LifecycleState) {
    let pointers = replay.effects.removedEdges.filter { edge in
      guard edge.target === state.object, edge.source.role == .screen, edge.strength != .strong else { return false }
      // Another flow's screen may know it as an observer or a passing delegate, and rightly outlives it.
      let screen = replay[edge.source]
      guard !isUnderSpy(screen) else { return false }
      return screen.isOrWasOwned(by: state)
        || !state.use.wasEverActive && !edge.path.contains(where: \.isCollection)
    }
    guard !pointers.isEmpty else { return }
    // Freed with no action since the last settled state, it may just be a local variable of a test that has ended.
    let followsAction = lastAction > replay.lastSettled
    pending.append(
      Release(
        state: state, step: replay.number, cause: followsAction ? lastAction : replay.number,
        pointers: pointers.sorted {
          ($0.path.count, $0.source.index, "\($0.path)") < ($1.path.count, $1.source.index, "\($1.path)")
        },
        parent: followsAction ? state.parentage.lastParent ?? state.opener : nil))
  }

  /// Whether the same field now leads to another coordinator, which has taken over.
  private func isRepointed(_ pointer: ReplayedReference) -> Bool {
    pointer.source.outgoing.contains {
      $0.target.isCoordinator && $0.path.map(\.declaration) == pointer.path.map(\.declaration)
    }
  }
}
