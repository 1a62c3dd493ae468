import NavvizTrace

/// Lays out a test's routers after each change to their screens, and writes that change as a step.
struct StateStepWriter {
  let routers: [StateRouter]
  let layout: StateLayout
  let registry: ObjectRegistry
  let index: ObjectIndex
  let writer: any StepWriter

  /// Makes a place's incoming entries its own, and returns the entries that have left. If its router is not shown, or
  /// `isSilent` is set, that needs no step.
  func commit(_ place: StatePlace, site: CallSite?, isSilent: Bool) -> [StateEntry] {
    guard let incoming = place.incoming else { return [] }
    let old: [StateEntry] = place.entries
    let staying: Set<ObjectIdentifier> = Set(incoming.map(ObjectIdentifier.init))
    let kept: [StateEntry] = old.filter { staying.contains(ObjectIdentifier($0)) }
    let removed: [StateEntry] = old.filter { $0.isShown && !staying.contains(ObjectIdentifier($0)) }
    let isTabChanged: Bool = place.selectedTab != place.incomingTab
    for entry in removed {
      entry.isShown = false
      if case .saved = entry.completion, let id = entry.id { writer.add([.uncalled(id)]) }
    }
    place.selectedTab = place.incomingTab
    defer {
      place.entries = incoming
      place.incoming = nil
    }
    guard !isSilent else { return removed }

    let growsAtTop: Bool = incoming.starts(with: kept, by: ===)
    let added: ArraySlice<StateEntry> = incoming.dropFirst(kept.count)
    if place.kind == .tabs {
      guard isTabChanged, let tab = place.selectedTab.map({ incoming[$0] }) else { return removed }
      write(.selectTab, subject: tab, label: tab.title.isEmpty ? nil : tab.title, site: site)
    } else if !growsAtTop || !place.isModal && !removed.isEmpty && (!added.isEmpty || place.kind == .root) {
      place.entries = incoming
      write(place.kind == .root ? .setRoot : .setStack, subject: incoming.last, site: site)
    } else {
      place.entries = kept
      if let top = removed.last { write(place.isModal ? .dismiss : .pop, subject: top, site: site) }
      for entry in added {
        place.entries.append(entry)
        write(place.isModal ? .present : place.kind == .root ? .setRoot : .push, subject: entry, site: site)
      }
    }
    return removed
  }

  /// Writes the step at which a router's screens come into a window or a controller.
  func writeArrival(of router: StateRouter) {
    layOut()
    let first: StateNode? = router.outermostNode?.displayed.first { $0.role == .screen }
    writer.record(stateChange: Step(router.hasWindow ? .setRoot : .embed, subject: first.flatMap(id(of:))))
  }

  func write(_ action: Step.Action, subject: StateEntry?, label: String? = nil, site: CallSite?) {
    layOut()
    var step = Step(action, subject: subject?.id, label: label)
    if let site { step.place(at: site) }
    writer.record(stateChange: step)
  }

  /// Lays the routers out, and keeps what is new of each screen's owner for the next step.
  func layOut() {
    RouterHosting(routers: routers, registry: registry).nestRouters()
    layout.update(routers)
    for node in layout.nodes {
      let isNew: Bool = index.liveObject(at: address(of: node)) == nil
      guard let tracked = node.object.map({ registry.trackedObject(for: $0) }) else { continue }
      node.entry?.id = tracked.id
      if isNew {
        tracked.objectsInValue = node.entry?.objects ?? []
        tracked.nearObjectsOrder = tracked.order
      }
      if isNew, let router = node.router { recordRouter(router, of: tracked) }
      if node.recordedFlow != nil, node.entry?.flow == nil, let router = node.router?.tracked, router.isCoordinator {
        // The guess has been withdrawn.
        node.recordedFlow = nil
        writer.add([.owner(tracked.id, router.id)])
      }
      guard let flow = node.entry?.flow, registry.contains(flow.coordinator),
        flow.coordinator !== node.recordedFlow?.coordinator, !node.isController
      else { continue }
      node.recordedFlow = flow
      flow.coordinator.associate(with: tracked)
      let owner: ObjectID = flow.coordinator.id
      writer.add([flow.evidence.map { .involvement(tracked.id, $0, [owner]) } ?? .owner(tracked.id, owner)])
    }
  }

  private func id(of node: StateNode) -> ObjectID? { node.object.map { registry.trackedObject(for: $0).id } }

  private func recordRouter(_ router: StateRouter, of node: TrackedObject) {
    // A mock stands for a stack in which the coordinator under test is running, whether or not it has pushed a screen.
    let isBeneathMock: Bool = router.isMock && router.rootNode.map(address(of:)) == node.address
    let owner: TrackedObject = (isBeneathMock ? coordinatorUnderTest : nil) ?? router.tracked
    owner.associate(with: node)
    writer.add([.state(node.id, of: owner.id)])
  }

  /// The oldest coordinator that no other holds, or else the oldest.
  private var coordinatorUnderTest: TrackedObject? {
    let coordinators: [TrackedObject] = registry.objects.filter { $0.isCoordinator && !$0.handle.isFreed }
    func isHeld(_ child: TrackedObject) -> Bool {
      coordinators.contains { $0 !== child && $0.holds(child) && !($0.order > child.order && child.holds($0)) }
    }
    return coordinators.first { !isHeld($0) } ?? coordinators.first
  }
}
