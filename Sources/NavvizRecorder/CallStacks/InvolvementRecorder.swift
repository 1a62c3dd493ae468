import NavvizHeap
import NavvizTrace

/// The coordinators that had a part in making or showing one object, kept for a later test that shares it.
final class Involvements {
  fileprivate(set) var coordinators: [Involvement: [TrackedObject]] = [:]
  /// For a coordinator, the frames of the code that asked for it.
  fileprivate(set) var creationFrames: [AppFrame] = []

  func unlink() { coordinators = [:] }
}

/// Records from the call stack which coordinator made and showed each screen of one test, and where.
final class InvolvementRecorder {
  /// How many controllers a coordinator's initializer is expected to make before it calls `Navviz.track`.
  private static let earlyControllerLimit: Int = 16

  private unowned let registry: ObjectRegistry
  private unowned let session: RecordingSession
  private unowned let references: ReferenceScanner
  private unowned let writer: any StepWriter
  private let testName: String
  private let finder: CallerFinder
  /// The controllers that were registered since navigation last settled, with the frames that made them.
  private var newControllers: [(controller: TrackedObject, frames: [AppFrame])] = []
  private var newCoordinators: [TrackedObject] = []
  /// The newest coordinator, until a screen is registered.
  private var coordinatorAwaitingScreen: TrackedObject?
  private var lastScreenOrder: Int = 0

  init(
    testName: String, registry: ObjectRegistry, references: ReferenceScanner, writer: any StepWriter,
    session: RecordingSession
  ) {
    self.testName = testName
    self.references = references
    self.writer = writer
    self.registry = registry
    self.session = session
    finder = CallerFinder(functions: session.functions, index: session.objects, registry: registry)
  }

  /// Where the app made the call that is being recorded.
  func currentSite() -> CallSite { site(in: currentFrames()[...]) }

  func site(in frames: ArraySlice<AppFrame>) -> CallSite {
    let address: CodeAddress? = finder.site(in: frames)
    // Inlining makes the frames less exact than a line that the app has passed.
    let skipsHelpers: Bool = !registry.hasOptimisedCoordinator && address?.offset != frames.first?.call.address.offset
    return CallSite(address: address, skipsHelpers: skipsHelpers, stack: session.stacks?.number(of: frames))
  }

  /// Records who made a coordinator that is being tracked, and returns where.
  func recordCreation(ofCoordinator coordinator: TrackedObject, in callerFrames: ArraySlice<AppFrame>?) -> CallSite {
    // Its initializer may have made a stack and a first screen already, when it was not known for a coordinator.
    for (controller, frames) in newControllers where frames.contains(where: { $0.receiver == coordinator.address }) {
      if !controller.handle.isFreed { record(.madeBy, of: controller, in: frames[...]) }
    }
    let frames = callerFrames ?? currentFrames().outsideInitializers
    coordinator.involvements.creationFrames = Array(frames)
    if coordinator.role == .coordinator { record(.madeBy, of: coordinator, in: frames) }
    newCoordinators = newCoordinators.suffix(Self.earlyControllerLimit) + [coordinator]
    coordinatorAwaitingScreen = coordinator
    return site(in: frames)
  }

  /// The coordinator that was made just before a controller, by the same method, and that is not stored yet. A flow
  /// that is made ahead of use is stored at once, so such a coordinator is most likely meant for the controller.
  func companion(ofControllerMadeIn stack: CallStack) -> TrackedObject? {
    guard let newest = coordinatorAwaitingScreen, newest.statedParent == nil,
      let makers = newest.involvements.coordinators[.madeBy], makers.count == 1
    else { return nil }
    let hasSameMaker = finder.coordinators(in: session.functions.appFrames(of: stack)[...]).contains {
      $0 === makers[0]
    }
    return hasSameMaker && references.path(to: newest, from: makers[0]) == nil ? newest : nil
  }

  /// Records who made a controller that has just been registered.
  func recordCreation(ofController controller: TrackedObject) {
    defer { if controller.role == .screen { lastScreenOrder = controller.order } }
    if controller.role == .screen {
      controller.involvements.coordinators[.shownAfter] = newCoordinators.isEmpty ? nil : newCoordinators
      coordinatorAwaitingScreen = nil
    }
    guard let creation = session.controllerCreations.take(at: controller.address) else { return }
    let frames = session.functions.appFrames(of: creation.stack)
    if isMadeBySystem(controller, in: frames) { writer.add([.madeBySystem(controller.id)]) }
    record(.madeBy, of: controller, in: frames[...])
    if creation.order < lastScreenOrder { writer.add([.prepared(controller.id)]) }
    // Its view model is as old as it is, though other screens were shown since.
    if creation.order < controller.earlierScreenOrder {
      controller.earlierScreenOrder = registry.firstShowingOrder.flatMap { $0 < creation.order ? $0 : nil } ?? 0
    }
    if let companion = creation.companion { record(.madeWith, of: controller, by: [companion]) }
    if newControllers.count == Self.earlyControllerLimit { newControllers.removeFirst() }
    newControllers.append((controller, frames))
  }

  /// Records who is showing a controller, and returns where.
  func recordShowing(of controller: TrackedObject, in knownFrames: [AppFrame]? = nil) -> CallSite {
    let frames = (knownFrames ?? currentFrames())[...]
    recordUncountedMaker(of: controller, shownIn: Array(frames))
    record(.shownBy, of: controller, in: frames)
    return site(in: frames)
  }

  /// Says again what an earlier test recorded of an object.
  func carryOver(from old: TrackedObject, to new: TrackedObject) {
    for involvement in Involvement.allCases {
      let coordinators = old.involvements.coordinators[involvement] ?? []
      record(involvement, of: new, by: coordinators.filter { !$0.isRetired })
    }
  }

  func settle() {
    newControllers = []
    newCoordinators = []
    coordinatorAwaitingScreen = nil
  }

  private func recordUncountedMaker(of controller: TrackedObject, shownIn frames: [AppFrame]) {
    guard frames.contains(where: { $0.call.receiverClass != nil }),
      let making = newControllers.last(where: { $0.controller === controller })?.frames,
      let type = CallerSurvey(heap: session.heap, index: session.objects)
        .uncountedClass(making: making, showing: frames, testName: testName)
    else { return }
    writer.add([.uncounted(controller.id, by: _typeName(type, qualified: false).limitedForTrace)])
  }

  /// UIKit also makes its private controllers inside the app's calls, as it does for an alert's text field.
  private func isMadeBySystem(_ controller: TrackedObject, in frames: [AppFrame]) -> Bool {
    let isPrivate: Bool = controller.id.hasPrefix("_")
    let seesAppFrames: Bool = registry.objects.contains { !$0.lineage.isEmpty } && session.functions.readsCallStacks
    guard isPrivate || frames.allSatisfy(\.call.isEntryPoint) && seesAppFrames else { return false }
    return controller.handle.object.map { HeapReader.isSystemClass(type(of: $0)) } == true
  }

  private func currentFrames() -> [AppFrame] { session.functions.appFrames(of: CallStack()) }

  private func record(_ involvement: Involvement, of object: TrackedObject, in frames: ArraySlice<AppFrame>) {
    guard !registry.hasOptimisedCoordinator else { return }
    record(involvement, of: object, by: finder.coordinators(in: frames).filter { $0 !== object })
  }

  private func record(_ involvement: Involvement, of object: TrackedObject, by found: [TrackedObject]) {
    guard !found.isEmpty else { return }
    // A coordinator may have been made where no test could be told, or in an earlier test.
    let coordinators = found.compactMap { $0.handle.object.map { registry.trackedObject(for: $0) } }
    let known = object.involvements.coordinators[involvement] ?? []
    guard !coordinators.isEmpty, !coordinators.elementsEqual(known, by: ===) else { return }
    object.involvements.coordinators[involvement] = coordinators
    if coordinators.count == 1, object.statedOwner == nil { coordinators[0].associate(with: object) }
    writer.add([.involvement(object.id, involvement, coordinators.map(\.id))])
  }
}
