import NavvizTrace

/// Decides where each router's screens are: inside another router's screen, in a controller, or in a window of its own.
struct RouterHosting {
  let routers: [StateRouter]
  let registry: ObjectRegistry

  /// Whether any router could get a window or a controller, which depends on what holds it.
  var hasRouterToPlace: Bool {
    let hasControllers: Bool = registry.objects.contains { $0.role == .screen && !$0.isState }
    return routers.contains { router in
      let isPlaced: Bool = router.hostEntry?.isShown == true || router.hostController?.containment.container != nil
      let isNew: Bool = !router.hasWindow && !router.wasEverHosted
      return !isPlaced && router.object != nil && (isNew || hasControllers && !router.isMock)
    }
  }

  /// Puts each router that owns another's screen inside that screen.
  func nestRouters() {
    for router in routers where router.hostEntry?.flow?.coordinator !== router.tracked { router.hostEntry = nil }
    let byOrder: [Int: StateRouter] = Dictionary(routers.map { ($0.tracked.order, $0) }) { first, _ in first }
    for outer in routers {
      for entry in outer.places.flatMap({ $0.entries + ($0.incoming ?? []) }) where entry.isShown {
        guard let inner = entry.flow.flatMap({ byOrder[$0.coordinator.order] }), !inner.isHosted else { continue }
        // A value may hold the router that it is inside, or the app's own.
        let isAbove: Bool =
          outer.lineage.contains { $0 === inner } || inner.hasWindow && inner.tracked.order < outer.tracked.order
        guard !isAbove else { continue }
        inner.hostEntry = entry
        markHosted(inner)
      }
    }
  }

  /// Puts routers into the controllers that host them, and returns the routers that have moved.
  func embedRouters() -> [StateRouter] {
    let screens: [TrackedObject] = registry.objects.filter {
      $0.role == .screen && !$0.isState && $0.containment.container != nil && !$0.handle.isFreed
    }
    return routers.filter { router in
      // A controller that has left keeps its router, until another takes it.
      guard !router.isMock, router.hostEntry?.isShown != true, router.hostController?.containment.container == nil,
        let host = host(of: router.tracked, among: screens)
      else { return false }
      router.hostController = host
      markHosted(router)
      return true
    }
  }

  /// Gives a window to each router that is inside no other, and returns the routers that got a window.
  ///
  /// - Parameter nextWriter: The router that is about to write, if not all places have just been read.
  func openWindows(nextWriter: StateRouter?) -> [StateRouter] {
    routers.filter { router in
      guard !router.hasWindow, !router.wasEverHosted, router.object != nil else { return false }
      let older: [StateRouter] = routers.filter { $0.tracked.order < router.tracked.order }
      let mayBeNested: Bool = nextWriter != nil && older.contains { $0.hasUnreadWrite || $0 === nextWriter }
      guard router.isDriven || !mayBeNested else { return false }
      let isRoot: Bool = !router.isMock && !isMadeAheadOfUse(router.tracked)
      router.hasWindow = router.isDriven || router.hasOpenScreens || isRoot
      return router.hasWindow
    }
  }

  private func markHosted(_ router: StateRouter) {
    router.wasEverHosted = true
    router.hasWindow = false
  }

  /// The screen that the app has assigned to a router, or that holds it, or that it made.
  private func host(of router: TrackedObject, among screens: [TrackedObject]) -> TrackedObject? {
    func distance(from screen: TrackedObject) -> Int? {
      screen.references.all.filter { $0.target === router && $0.strength == .strong && $0.path.isDirect }
        .map(\.path.hops.count).min()
    }
    let holders: [(screen: TrackedObject, distance: Int)] = screens.compactMap { screen in
      distance(from: screen).map { (screen, $0) }
    }
    return screens.first { $0.statedOwner === router } ?? holders.min { $0.distance < $1.distance }?.screen
      ?? screens.first { screen in router.screens.contains { $0 === screen } }
  }

  /// Whether a coordinator that has screens of its own keeps the router, and so has yet to show it.
  private func isMadeAheadOfUse(_ router: TrackedObject) -> Bool {
    let holders: [TrackedObject] = registry.objects.filter { holder in
      holder.isCoordinator && holder !== router && (!holder.places.isEmpty || !holder.screens.isEmpty)
        && holder.holds(router)
    }
    // Of two that hold each other, the older is the parent.
    return holders.contains { $0.order < router.order || !router.holds($0) && $0.screens.isEmpty }
  }
}

extension TrackedObject {
  /// Whether the last scan found a strong reference from this object to another.
  func holds(_ other: TrackedObject) -> Bool {
    references.all.contains { $0.target === other && $0.strength == .strong }
  }
}
