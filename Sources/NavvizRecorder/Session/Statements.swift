import NavvizHeap
import NavvizTrace

/// Records what the app states through the hooks: its coordinators, their children, and the owners of screens.
struct Statements {
  enum Relation { case owner, link }

  let recording: TestRecording
  private var registry: ObjectRegistry { recording.registry }

  /// - Parameter callerFrames: For a coordinator that is found only as it runs, the frames that stand for its maker's.
  func track(
    _ object: AnyObject, as description: CoordinatorDescription, site: SourceSite?,
    callerFrames: ArraySlice<AppFrame>? = nil
  ) {
    recording.recordFrees()
    let coordinator = registry.trackedObject(for: object)
    guard coordinator.description != description else { return }
    let isNew = !coordinator.isCoordinator
    registry.describe(coordinator, as: description)
    guard isNew else { return recording.idle.markDirty() }
    recording.idle.recordNewCoordinator()
    coordinator.lineage = recording.session.functions.lineage(of: object)
    if coordinator.lineage.isEmpty { recording.log.recordCallStacks(.stripped) }
    // The stated site is the line in the base class, which serves only if the call stack cannot be read.
    let call: CallSite = recording.involvements.recordCreation(ofCoordinator: coordinator, in: callerFrames)
    var step = Step(.create, site: call.address == nil ? site : nil)
    step.place(at: call)
    recording.recordNewCoordinator(coordinator)
    recording.record(step, subject: object)
  }

  /// Tracks the coordinators whose methods are running, and that were not found as they were made.
  func trackCallers(in frames: [AppFrame]) {
    let session: RecordingSession = recording.session
    guard recording.findsCoordinators else { return }
    for found in CallerSurvey(heap: session.heap, index: session.objects).candidates(in: frames)
    where !session.functions.isInitializing(type(of: found.object)) {
      let description = CoordinatorDescription(name: nil, isReusable: false, discoveryReason: found.reason)
      track(found.object, as: description, site: nil, callerFrames: found.outerFrames)
    }
  }

  func track(router object: AnyObject, _ statement: RouterStatement) {
    recording.recordFrees()
    if let description = statement.description { track(object, as: description, site: statement.site) }
    let isFixture: Bool = statement.description == nil && Role(of: object) == .coordinator
    let router: TrackedObject = registry.trackedObject(for: object, role: isFixture ? .root : nil)
    router.add(statement)
    registry.describe(router: router)
    for warning in statement.warnings { recording.log.add(.note(warning)) }
    recording.state.readInitialState(of: router)
    recording.recordNewRouter(router)
  }

  /// This test's record of an object that the app treats as a coordinator, which is tracked if it was not.
  func coordinator(_ object: AnyObject) -> TrackedObject {
    if !registry.trackedObject(for: object).isCoordinator {
      track(object, as: CoordinatorDescription(name: nil, isReusable: false), site: nil)
    }
    return registry.trackedObject(for: object)
  }

  /// Keeps a fact, which is written with the next step.
  func state(_ relation: Relation, between coordinator: AnyObject, and other: AnyObject) {
    let owner = self.coordinator(coordinator)
    let target = registry.trackedObject(for: other)
    if relation == .owner {
      target.statedOwner = owner
      owner.associate(with: target)
    }
    recording.add([relation == .owner ? .owner(target.id, owner.id) : .link(owner.id, container: target.id)])
    recording.idle.markDirty()
  }

  /// Takes the whole list of a coordinator's children, and writes a step for each that came or went.
  func state(_ children: UnsafeBufferPointer<UInt>, of object: AnyObject, site: SourceSite?) {
    recording.recordFrees()
    let parent = registry.trackedObject(for: object)
    let retired = recording.session.objects.retiredAddresses
    guard parent.origin == .earlierTest, !retired.isEmpty else { return update(children, of: parent, site: site) }
    children.removing(sorted: retired).withUnsafeBufferPointer { update($0, of: parent, site: site) }
  }

  private func update(_ children: UnsafeBufferPointer<UInt>, of parent: TrackedObject, site: SourceSite?) {
    let old = parent.statedChildren.removeDifferences(from: children)
    if old.contains(where: \.isDormant) {
      recording.references.wakeDormantObjects()
      recording.recordFrees()
    }
    let new = children[parent.statedChildren.objects.count...].compactMap(UnsafeRawPointer.init(bitPattern:)).map {
      registry.trackedObject(for: NavvizRecorder.object(at: $0))
    }
    for child in new { parent.statedChildren.append(child) }

    for child in old where !new.contains(where: { $0 === child }) {
      if child.recording === recording, child.statedParent === parent {
        record(.removeChild, child, in: parent, site: site)
      }
    }
    for child in new where !old.contains(where: { $0 === child }) {
      // A coordinator that adopts its own ancestor has made a cycle, which the heap shows. The tree leaves it out.
      let isAncestor = sequence(first: parent, next: \.statedParent).contains { $0 === child }
      if !isAncestor { record(.addChild, child, in: parent, site: site) }
    }
  }

  private func record(_ action: Step.Action, _ child: TrackedObject, in parent: TrackedObject, site: SourceSite?) {
    child.statedParent = action == .addChild ? parent : nil
    recording.add([.parent(child.id, child.statedParent?.id)])
    if !recording.session.readsHeap {
      let hop = Hop(
        parent.id.typeName, "childCoordinators", declaredIn: "Coordinator", isCollection: true,
        scope: "NavvizRouting.Coordinator")
      let reference = Reference(from: parent.id, to: child.id, path: [hop])
      recording.add([action == .addChild ? .reference(reference) : .dereference(reference)])
    }
    var step = Step(action, site: site)
    step.place(at: recording.involvements.currentSite())
    recording.record(step, subject: child.handle.object)
  }
}
