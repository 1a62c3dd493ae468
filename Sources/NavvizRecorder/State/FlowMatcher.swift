import NavvizTrace

/// Finds the coordinators of new screens whose values hold none, from when and where those coordinators were made.
///
/// Where that is unclear it prefers the screen that will leave last, since a flow that seems to end too soon is a false
/// alarm.
final class FlowMatcher {
  private struct Key: Hashable {
    let place: ObjectIdentifier
    let identity: StateEntry.Identity
  }

  private let registry: ObjectRegistry
  private let references: ReferenceScanner
  private let functions: FunctionTable
  private let finder: CallerFinder
  /// The coordinator that a value had when it was last in its place.
  private var formerFlows: [Key: TrackedObject] = [:]
  private var countAfterPruning: Int = 0
  /// The coordinators that have no screen and may get one, oldest first.
  private var candidates: [TrackedObject] = []

  init(registry: ObjectRegistry, references: ReferenceScanner, session: RecordingSession) {
    self.references = references
    self.registry = registry
    functions = session.functions
    finder = CallerFinder(functions: functions, index: session.objects, registry: registry)
  }

  /// Gives flows to the incoming entries of some places.
  ///
  /// - Parameter newCoordinators: The coordinators made since navigation last settled that are not shown anywhere.
  func match(_ places: [StatePlace], newCoordinators: [TrackedObject], unread: UnreadWrites) {
    let places: [StatePlace] = places.filter { $0.description.owner == nil && !unmatched(in: $0).isEmpty }
    guard !places.isEmpty else { return }
    candidates = newCoordinators.filter { !wasMadeInInitializer($0) }
    defer { candidates = [] }
    for place in places.inOrderOfWrites { matchMadeBeforeWrite(in: place, unreadWrites: unread.made) }
    let unannounced: [StatePlace] = places.filter { $0.write == nil }
    for router in unannounced.compactMap(\.router) { candidates.removeAll { isMadeAheadOfUse($0, by: router) } }
    for router in unannounced.compactMap(\.router) {
      matchInOrder(unannounced.filter { $0.router === router }) {
        $0.involvements.coordinators[.madeBy]?.last === router.tracked
      }
    }
    matchInOrder(unannounced) { _ in true }
    if let next = unread.next { candidates.removeAll { wasMade($0, inSameCallAs: next.frames) } }
    for place in places where unread.made.isEmpty { matchMadeAfterWrite(in: place) }
    for place in places { matchContinuingFlows(in: place) }
  }

  /// Takes a coordinator from the screen that it was given by timing, once another's value turns out to hold it.
  func withdrawGuesses(in places: [StatePlace]) {
    let entries: [StateEntry] = places.flatMap { $0.entries + ($0.incoming ?? []) }
    let held: Set<Int> = Set(entries.compactMap { $0.flow?.evidence == .payload ? $0.flow?.coordinator.order : nil })
    for entry in entries {
      guard let flow = entry.flow, flow.evidence == .madeWith, held.contains(flow.coordinator.order) else { continue }
      entry.flow = nil
    }
  }

  /// Remembers the flow of a screen that has left, since an app may keep it for the same value.
  func recordDeparture(of entry: StateEntry, from place: StatePlace) {
    guard let flow = entry.flow, flow.restsOnTiming else { return }
    formerFlows[Key(place: ObjectIdentifier(place), identity: entry.identity)] = flow.coordinator
    guard formerFlows.count > 2 * countAfterPruning + 16 else { return }
    formerFlows = formerFlows.filter { !$0.value.handle.isFreed }
    countAfterPruning = formerFlows.count
  }

  // MARK: New coordinators

  private func matchMadeBeforeWrite(in place: StatePlace, unreadWrites: [StatePlace.Write]) {
    guard let write = place.write else { return }
    let previousWrite: Int = unreadWrites.map(\.order).filter { $0 < write.order }.max() ?? 0
    matchInOrder([place]) {
      (previousWrite..<write.order).contains($0.order) && wasMade($0, inSameCallAs: write.frames)
    }
  }

  /// A view asks for a screen's model only once the screen is there, and the router then puts it into a cache.
  private func matchMadeAfterWrite(in place: StatePlace) {
    guard let write = place.write, let router = place.router?.tracked else { return }
    for entry in unmatched(in: place) {
      let found: TrackedObject? = candidates.first { candidate in
        guard candidate.order > write.order else { return false }
        let isCached: Bool =
          references.path(to: candidate, from: router)?.first?.isCollection == true
        return isCached || wasMade(candidate, inSameCallAs: write.frames)
      }
      if let found { give(found, to: entry) }
    }
  }

  private func matchInOrder(_ places: [StatePlace], where isSuitable: (TrackedObject) -> Bool) {
    let ordered: [StatePlace] = places.filter { !$0.isModal } + places.filter(\.isModal)
    let entries: [StateEntry] = ordered.flatMap(unmatched)
    for (entry, candidate) in zip(entries, candidates.filter(isSuitable).suffix(entries.count)) {
      // What is older than a router was handed to it, or made ahead of use.
      guard let router = entry.place?.router, router.isMock || candidate.order > router.tracked.order else { continue }
      give(candidate, to: entry)
    }
  }

  private func give(_ candidate: TrackedObject, to entry: StateEntry) {
    entry.flow = StateEntry.Flow(coordinator: candidate, evidence: .madeWith)
    candidates.removeAll { $0 === candidate }
  }

  /// Whether a coordinator was put into a property of the router by a call that did not show the screen.
  private func isMadeAheadOfUse(_ coordinator: TrackedObject, by router: StateRouter) -> Bool {
    guard let writer = router.unannouncedWriter, !wasMade(coordinator, inSameCallAs: writer) else { return false }
    return references.path(to: coordinator, from: router.tracked)?.first?.isCollection == false
  }

  private func wasMadeInInitializer(_ coordinator: TrackedObject) -> Bool {
    coordinator.involvements.creationFrames.contains {
      $0.call.isInitializer && functions.coordinatorClass(of: $0.call) != nil
    }
  }

  /// Whether the same outermost method of a coordinator made both a child and a write.
  private func wasMade(_ coordinator: TrackedObject, inSameCallAs write: [AppFrame]) -> Bool {
    let frames: [AppFrame] = coordinator.involvements.creationFrames
    guard let maker = frames.last(where: { functions.coordinatorClass(of: $0.call) != nil }) else { return true }
    return write.contains { $0.call.isInFunction(of: maker.call) }
  }

  // MARK: Coordinators that go on

  private func matchContinuingFlows(in place: StatePlace) {
    let replaced: [StateEntry] = place.entries.filter { old in place.incoming?.contains { $0 === old } == false }
    for entry in unmatched(in: place) {
      let former: TrackedObject? = formerFlows[Key(place: ObjectIdentifier(place), identity: entry.identity)]
      // A write that nothing announced may be a flow's own, which replaces its screen with its next screen.
      let predecessor: StateEntry? = replaced.first { old in
        let mayBeSameFlow: Bool =
          old.names.qualified == entry.names.qualified || place.write == nil && place.kind != .root
        return mayBeSameFlow && old.flow?.restsOnTiming == true
      }
      if let caller = flowThatWrote(to: place) {
        entry.flow = StateEntry.Flow(coordinator: caller, evidence: .shownBy)
      } else if let flow = [former, predecessor?.flow?.coordinator].first(where: { $0?.handle.isFreed == false }) {
        entry.flow = flow.map { StateEntry.Flow(coordinator: $0, evidence: .madeWith) }
      }
    }
  }

  /// The coordinator that shares this router and is showing its first or its next screen.
  private func flowThatWrote(to place: StatePlace) -> TrackedObject? {
    guard let write = place.write, let router = place.router?.tracked, place.kind != .root else { return nil }
    let frames: [AppFrame] = write.frames.filter { frame in
      !router.lineage.contains { $0 === functions.coordinatorClass(of: frame.call) } || frame.receiver != router.address
    }
    let callers: [TrackedObject] = finder.coordinators(in: frames[...])
    guard let caller = callers.first, callers.count == 1, caller !== router, caller.recording === router.recording
    else {
      return nil
    }
    let isStarting: Bool = caller.screens.isEmpty && caller.order > router.order && caller.places.isEmpty
    let goesOn: Bool = place.entries.contains { $0.flow?.coordinator === caller && $0.flow?.restsOnTiming == true }
    return isStarting || goesOn ? caller : nil
  }

  private func unmatched(in place: StatePlace) -> [StateEntry] {
    let isFirstRoot: Bool = place.kind == .root && place.router?.outermostNode == nil
    guard place.kind != .tabs, !isFirstRoot, let incoming = place.incoming else { return [] }
    let known: Set<ObjectIdentifier> = Set(place.entries.map(ObjectIdentifier.init))
    return incoming.filter { $0.flow == nil && !$0.isController && !known.contains(ObjectIdentifier($0)) }
  }
}
