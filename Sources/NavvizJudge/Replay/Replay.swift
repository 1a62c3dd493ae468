import NavvizTrace

/// The steps at which an object came and went.
package final class Milestones {
  package let firstStep: Int
  /// Zero unless it is a coordinator.
  package fileprivate(set) var trackedStep: Int = 0
  /// Its place among the coordinators of its test, oldest first.
  fileprivate(set) var trackedOrder: Int = 0
  package fileprivate(set) var freedStep: Int?
  /// Where it was added to its parent, or else pushed or presented.
  package fileprivate(set) var site: SourceSite?

  var madeStep: Int { trackedStep == 0 ? firstStep : trackedStep }

  init(firstStep: Int) {
    self.firstStep = firstStep
  }
}

/// Replays a test, and works out at each step what is in the hierarchy, who owns it, and which coordinators are in use.
package final class Replay {
  /// Makes a coordinator that is older than the test come before all others, whenever it is first seen.
  private static let inheritedOrderShift: Int = 1 << 30

  package let graph = ObjectGraph()
  /// Whether this build's call stacks could not tell whose method was running.
  let lacksCallStacks: Bool
  /// False also for a version 1 trace, whose verdicts do not count as guesses.
  let hasCallStacks: Bool
  package let failedMechanisms: Set<Mechanism>
  package let isRunningApp: Bool
  /// Whether the test's body or the app runs on after this step, so that nothing was freed by the end of a test.
  var runsOnAfterStep: Bool { isRunningApp || step.wasAwaited && step.phase == .body }
  let source: SourceFacts
  let unlikeTheirBug: Set<ObjectID>
  /// Whether the recorder saw the test's body end, and so could have kept the app for its grace period.
  let hasBodyEnd: Bool
  private(set) var testCases: [ReplayedObject] = []
  package private(set) var states: [LifecycleState] = []
  /// The number of the last step applied, from 1.
  package private(set) var number: Int = 0
  package private(set) var step = Step(.update)
  private(set) var lastSettled: Int = 0
  package private(set) var effects = ObjectGraph.Effects()

  private let placements = HierarchyTracker()
  private let owners = OwnerInference()
  private let uses = UseTracker()
  private var trackedCount: Int = 0

  init(of test: TestRecord) {
    lacksCallStacks = test.callStacks == .optimised || test.callStacks == .stripped
    hasCallStacks = test.callStacks == .read
    failedMechanisms = test.failedMechanisms
    isRunningApp = test.isRunningApp
    source = test.source
    unlikeTheirBug = test.unlikeTheirBug
    hasBodyEnd = test.steps.contains { $0.action == .bodyEnd }
  }

  deinit {
    for state in states {
      state.ownership.unlink()
      state.parentage.unlink()
    }
  }

  package subscript(object: ReplayedObject) -> LifecycleState { states[object.index] }

  /// The screens and containers in the hierarchy, each after its container and after the screen beneath it.
  package var hierarchy: [LifecycleState] { placements.members }
  /// The objects that entered the hierarchy in the last step.
  package var arrived: [LifecycleState] { placements.arrived }
  /// The objects that left the hierarchy in the last step.
  var left: [LifecycleState] { placements.departed }
  package var inUse: [LifecycleState] { uses.inUse }
  /// The coordinators that came into use in the last step.
  package var started: [LifecycleState] { uses.started }
  /// What left the hierarchy in the last step, and the coordinators that went out of use.
  package var departed: [LifecycleState] { uses.departed }

  /// What had finished and was still alive when the last step settled, and was not so before.
  var newSurvivors: [LifecycleState] { uses.newSurvivors }
  /// What has finished, and is still alive, while navigation has yet to settle.
  var leaving: [LifecycleState] { uses.finishedSinceSettling.filter { $0.object.isAlive && $0.isFinished } }

  package var hasMockRouter: Bool { graph.hasMockRouter }
  var hasWindow: Bool { graph.roots.contains { $0.role == .window && !$0.children.isEmpty && !$0.contents.isClosed } }

  func advance(_ next: Step) throws(TraceError) {
    if step.isSettled {
      lastSettled = number
      owners.settle()
    }
    step = next
    number += 1
    effects = try graph.apply(next)
    recordMilestones()

    let didMove = try placements.update(self)
    let didReparent = ParentInference(replay: self).update()
    let didChangeOwner = owners.update(self)
    uses.update(self, needsRecount: didMove || didReparent || didChangeOwner || !effects.tracked.isEmpty)
  }

  /// The screen that a person would see in a root: in the topmost modal, down through what each container displays.
  package func frontScreen(of root: ReplayedObject) -> ReplayedObject {
    var current = root
    while let next = current.presented ?? current.displayedChild { current = next }
    return current
  }

  private func recordMilestones() {
    while states.count < graph.objects.count {
      let object: ReplayedObject = graph.objects[states.count]
      states.append(LifecycleState(object, firstStep: number))
      if object.role == .root { testCases.append(object) }
    }
    for object in effects.freed { self[object].milestones.freedStep = number }
    for object in effects.tracked {
      trackedCount += 1
      self[object].milestones.trackedStep = number
      self[object].milestones.trackedOrder = object.isInherited ? trackedCount - Self.inheritedOrderShift : trackedCount
    }
    guard let site = step.site, step.gesture == nil, let subject = step.subject.flatMap({ graph[$0] }) else { return }
    let milestones = self[subject].milestones
    switch step.action {
    case .addChild: milestones.site = site
    case .push, .present, .setStack, .setRoot, .embed: milestones.site = milestones.site ?? site
    default: break
    }
  }
}
