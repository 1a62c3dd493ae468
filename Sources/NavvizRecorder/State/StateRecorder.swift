import NavvizHeap
import NavvizHooks
import NavvizTrace

/// Reads the routers of one test whose screens are state, and has each change written as a step.
///
/// A key path is read only where nothing can be changing it: as navigation settles, after a gesture, at the end of
/// the router's initializer, and just before a write to the place itself. A payload's `deinit` runs in the middle of a
/// write, so a read from any other hook could abort the process.
final class StateRecorder: @unchecked Sendable {
  let layout: StateLayout
  private(set) var routers: [StateRouter] = []
  /// Whether a coordinator was made since navigation last settled, which may be for a screen that has not been read.
  private(set) var hasNewCoordinator: Bool = false

  private let accessWatch: AccessWatch
  private let log: StepLog
  private let registry: ObjectRegistry
  private let involvements: InvolvementRecorder
  private let idle: IdleMonitor
  private let matcher: FlowMatcher
  private unowned let writer: any StepWriter
  private unowned let session: RecordingSession
  private var settledOrder: Int = 0
  /// How many of the views' clean-ups are waiting for their turn.
  private var pendingCleanUpCount: Int = 0

  init(
    layout: StateLayout, accessWatch: AccessWatch, log: StepLog, registry: ObjectRegistry,
    involvements: InvolvementRecorder, idle: IdleMonitor, matcher: FlowMatcher, writer: any StepWriter,
    session: RecordingSession
  ) {
    self.layout = layout
    self.accessWatch = accessWatch
    self.log = log
    self.registry = registry
    self.involvements = involvements
    self.idle = idle
    self.matcher = matcher
    self.writer = writer
    self.session = session
  }

  var hasPendingCallbacks: Bool { pendingCleanUpCount > 0 }

  private var steps: StateStepWriter {
    StateStepWriter(routers: routers, layout: layout, registry: registry, index: session.objects, writer: writer)
  }

  // MARK: Routers

  /// Takes in a router, or the further places that it has stated.
  @discardableResult
  func add(_ tracked: TrackedObject) -> StateRouter {
    let known: StateRouter? = routers.first { $0.tracked === tracked }
    let router: StateRouter = known ?? StateRouter(tracked)
    router.places += tracked.places.dropFirst(router.places.count).map { StatePlace($0, of: router) }
    if known == nil { routers.append(router) }
    return router
  }

  /// Makes a root of the router that a test drives: an object itself, or else the nearest router that it holds.
  func drive(_ root: AnyObject) -> StateRouter? {
    guard let object = session.router(in: root) else { return nil }
    let router: StateRouter = add(registry.trackedObject(for: object))
    router.isDriven = true
    return router
  }

  /// Reads what a router starts with, at the end of its initializer.
  func readInitialState(of tracked: TrackedObject) {
    guard MainThread.isCurrent, let object = tracked.handle.object else { return }
    let router: StateRouter = add(tracked)
    for place in router.places where !place.isObserved {
      read(place, of: object)
      _ = steps.commit(place, site: nil, isSilent: true)
    }
    router.subscription = ChangeListener.subscribe(to: object) { [weak self, weak recorder = session.recorder] in
      recorder?.handleEvent { _ in self?.idle.markDirty() }
    }
  }

  /// Drops the screens of the outermost routers that have been freed. Another's screens leave with its host.
  func dropScreensOfFreedRouters() {
    let freed: [StateRouter] = routers.filter { $0.outermostNode != nil && $0.hostEntry == nil && $0.object == nil }
    guard !freed.isEmpty else { return }
    for place in freed.flatMap(\.places) where place.write != nil && place.entries.contains(where: { $0.flow != nil }) {
      log.add(.note("The last write to \(place.name) was not read. Await a driver's settle() after it."))
    }
    layout.update(routers)
  }

  func close() {
    routers = []
    accessWatch.watch([])
    layout.update([])
  }

  // MARK: Reading

  /// Reads every place. A router that was made on another thread is read only while its test awaits `settle()`.
  func readAll(isAwaited: Bool) {
    guard !routers.isEmpty, MainThread.isCurrent, writer.isOpen, log.phase != .teardown else { return }
    // With no test to give them to, new routers are found only through what holds them.
    let mayHoldUnattributed: Bool = !session.configuration.recordsEveryTest && session.objects.hasUnattributedRouters
    if mayHoldUnattributed { writer.readAll() }
    routers.removeAll { $0.object == nil && $0.hostEntry?.isShown != true }
    var places: [StatePlace] = []
    var position: Int = 0
    // The list grows as routers are found that were made before the test.
    while position < routers.count {
      let router: StateRouter = routers[position]
      position += 1
      guard !router.tracked.isDormant, let object = router.object else { continue }
      guard isAwaited || router.tracked.wasTrackedOnMainThread else {
        if hasNewCoordinator, !router.isDriven { log.add(.gap(.unreadRouter)) }
        continue
      }
      for place in router.places { read(place, of: object) }
      places += router.places
    }
    record(places, unread: UnreadWrites())
    for router in routers { router.unannouncedWriter = nil }
  }

  /// Says that navigation has settled, so a coordinator that has no screen by now was made ahead of use.
  func settle() {
    settledOrder = session.objects.nextOrder()
    if !routers.isEmpty { accessWatch.watch([]) }
    hasNewCoordinator = false
  }

  func recordNewCoordinator() {
    guard !routers.isEmpty else { return }
    if routers.contains(where: { !$0.isMock }) { hasNewCoordinator = true }
    accessWatch.watch(routersToWatch)
  }

  private var routersToWatch: [AnyObject] {
    routers.compactMap(\.object).filter { !ChangeListener.announcesWrites($0) }
  }

  /// Called before code reads or writes a property of a router that announces nothing.
  func willAccess(routerAt address: UInt, isWrite: Bool) {
    guard MainThread.isCurrent, let router = routers.first(where: { $0.tracked.address == address }) else { return }
    if router.isMock { return willAccess(mock: router) }
    guard isWrite else { return }
    readAll(isAwaited: false)
    router.unannouncedWriter = currentFrames
  }

  /// A mock is read when the test turns to it, as to call a completion. In one of its own methods it is half written.
  private func willAccess(mock router: StateRouter) {
    let isInCall: Bool = currentFrames.contains { frame in
      frame.receiver == router.tracked.address || session.functions.coordinatorClass(of: frame.call) != nil
    }
    guard !isInCall else {
      // The test may end a new flow before anything else is read, so this is the moment to see what holds the flow.
      writer.readAll()
      return writer.flush()
    }
    readAll(isAwaited: true)
    // From here on the test may change the mock's lists one after the other.
    if router.hasOpenScreens { accessWatch.watch(routersToWatch.filter { $0 !== router.object }) }
  }

  private var currentFrames: [AppFrame] {
    Array(session.functions.appFrames(of: CallStack()).drop(while: \.call.isAccessor))
  }

  private func read(_ place: StatePlace, of router: AnyObject) {
    let reader = PlaceReader(registry: registry, writer: writer, session: session, settledOrder: settledOrder)
    guard !place.isObserved else { return reader.read(place, contents: place.description.read(router), of: router) }
    place.isObserved = true
    nonisolated(unsafe) weak let observed: StatePlace? = place
    let willChange: @Sendable () -> Void = { [weak self, weak recorder = session.recorder] in
      recorder?.handleEvent { _ in if let observed { self?.willWrite(to: observed) } }
    }
    let contents: PlaceDescription.Contents = ChangeListener.observe(
      { place.description.read(router) }, willChange: willChange)
    reader.read(place, contents: contents, of: router)
  }

  /// Observation tells of a write before it is made. So this reads the result of the previous write, and notes the
  /// coming write.
  private func willWrite(to place: StatePlace) {
    place.isObserved = false
    guard writer.isOpen, log.phase != .teardown, let router = place.router?.object else { return }
    if MainThread.isCurrent, !HeapReader.isPropertyBeingAccessed {
      read(place, of: router)
      let frames: [AppFrame] = currentFrames
      let others: [StatePlace] = routers.flatMap(\.places).filter { $0 !== place }
      record([place], unread: UnreadWrites(made: others.compactMap(\.write), next: (place, frames)))
      place.write = StatePlace.Write(order: session.objects.nextOrder(), frames: frames)
    }
    idle.markDirty()
  }

  // MARK: Steps

  private func record(_ places: [StatePlace], unread: UnreadWrites) {
    let changed: [StatePlace] = places.filter { !($0.incoming ?? []).elementsEqual($0.entries, by: ===) }
    if !changed.isEmpty {
      matcher.match(changed, newCoordinators: newCoordinatorsWithoutScreens, unread: unread)
      matcher.withdrawGuesses(in: routers.flatMap(\.places))
    }
    for place in changed {
      let new: [StateEntry] = (place.incoming ?? []).filter { entry in !place.entries.contains { $0 === entry } }
      guard let router = place.router?.object else { continue }
      CompletionWatcher(place: place, session: session).watchCompletions(of: new, in: router)
    }
    var waiting: [StatePlace] = places.inOrderOfWrites
    commitShownPlaces(&waiting)
    placeRouters(nextWriter: unread.next?.place.router)
    commitShownPlaces(&waiting)
    for place in waiting { commit(place, isSilent: true) }
    steps.layOut()
    registry.recordStateReading()
  }

  /// A router's own changes can be shown only after the change that shows the router.
  private func commitShownPlaces(_ waiting: inout [StatePlace]) {
    while let next = waiting.firstIndex(where: { $0.router?.outermostNode != nil }) {
      commit(waiting.remove(at: next), isSilent: false)
    }
  }

  private func placeRouters(nextWriter: StateRouter?) {
    let hosting = RouterHosting(routers: routers, registry: registry)
    hosting.nestRouters()
    guard hosting.hasRouterToPlace else { return }
    writer.readAll()
    let arrivals: [StateRouter] = hosting.embedRouters() + hosting.openWindows(nextWriter: nextWriter)
    for router in arrivals {
      for place in router.places where place.kind == .root || place.kind == .tabs { commit(place, isSilent: true) }
      steps.writeArrival(of: router)
    }
  }

  private func commit(_ place: StatePlace, isSilent: Bool) {
    guard place.incoming != nil else { return }
    let site: CallSite? = place.write.map { involvements.site(in: $0.frames[...]) }
    place.write = nil
    let removed: [StateEntry] = steps.commit(place, site: site, isSilent: isSilent)
    for entry in removed { matcher.recordDeparture(of: entry, from: place) }
    if !removed.isEmpty, !isSilent { scheduleCleanUp(of: place) }
  }

  private var newCoordinatorsWithoutScreens: [TrackedObject] {
    let entries: [StateEntry] = routers.flatMap(\.places).flatMap { $0.incoming ?? $0.entries }
    let shown: Set<Int> = Set(
      entries.compactMap(\.flow?.coordinator.order) + routers.filter(\.isDriven).map(\.tracked.order))
    return registry.objects.filter {
      $0.role == .coordinator && $0.order > settledOrder && $0.screens.isEmpty && !shown.contains($0.order)
        && !$0.handle.isFreed
    }
  }

  /// No view runs, so navviz does what the app has declared for it, on a later turn as SwiftUI would.
  private func scheduleCleanUp(of place: StatePlace) {
    guard let cleanUp = place.description.cleanUp, let recorder = session.recorder else { return }
    pendingCleanUpCount += 1
    nonisolated(unsafe) let run: () -> Void = { [weak router = place.router?.object] in router.map(cleanUp) }
    recorder.clock.afterTurn { [weak self] in
      run()
      recorder.withSession { _ in
        self?.pendingCleanUpCount -= 1
        self?.idle.markDirty()
      }
    }
  }

  /// Records that a test has called a mock router's completion. Its screen has left, with the flow's later screens.
  func recordCompletion(of entry: StateEntry) {
    guard writer.isOpen, entry.isShown, let place = entry.place else { return }
    let later = place.shownEntries.drop { $0 !== entry }.dropFirst().prefix { $0.completion.watched == nil }
    for screen in [entry] + later { screen.isShown = false }
    steps.write(place.isModal ? .dismiss : .pop, subject: entry, site: involvements.currentSite())
  }
}
