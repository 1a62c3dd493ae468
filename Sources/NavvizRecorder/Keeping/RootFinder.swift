/// Finds the objects on which a test's app hangs: its windows and its root coordinators.
///
/// A coordinator or a further window that the app has been seen to own is no root, so the app's own flows are freed
/// when they would be otherwise.
final class RootFinder {
  // These hold the `order` of tracked objects.
  private var candidates: Set<Int> = []
  private var ownedByCoordinators: Set<Int> = []
  private var heldByScreens: Set<Int> = []
  /// The coordinators that hold a container or a window. A screen inside cannot be what owns them.
  private var containerHolders: Set<Int> = []

  func roots(in registry: ObjectRegistry, routers: [StateRouter]) -> [TrackedObject] {
    for holder in registry.objects where !holder.isFixture {
      for reference in holder.references.all where reference.strength == .strong && reference.target !== holder {
        record(reference, from: holder)
      }
      ownedByCoordinators.formUnion(holder.statedChildren.objects.map(\.order))
      if !holder.statedChildren.objects.isEmpty || registry.isMainstayOfApp(holder) { candidates.insert(holder.order) }
    }
    for router in routers {
      if router.hasWindow, router.isDriven { candidates.insert(router.tracked.order) }
      if router.wasEverHosted { ownedByCoordinators.insert(router.tracked.order) }
    }
    let mainWindow = registry.objects.first { $0.role == .window && !$0.isState }
    return registry.objects.filter {
      $0 === mainWindow || $0.isMockRouter || !$0.role.isController && isRoot($0.order)
    }
  }

  /// Says that a coordinator is a root, unless another turns out to own it.
  func include(_ coordinator: TrackedObject) { candidates.insert(coordinator.order) }

  /// Says that a coordinator which was taken for a root is another's.
  func exclude(_ coordinator: TrackedObject) { ownedByCoordinators.insert(coordinator.order) }

  private func isRoot(_ order: Int) -> Bool {
    let isOwnedByScreen = heldByScreens.contains(order) && !containerHolders.contains(order)
    return candidates.contains(order) && !ownedByCoordinators.contains(order) && !isOwnedByScreen
  }

  private func record(_ reference: TrackedReference, from holder: TrackedObject) {
    let target = reference.target
    let hops = reference.path.hops
    guard holder.role == .coordinator else {
      heldByScreens.insert(target.order)
      return
    }
    if target.role.isContainer || target.role == .window { containerHolders.insert(holder.order) }
    let pointsBackAtParent = target.isCoordinator && target.order < holder.order && !hops[0].isCollection
    guard !pointsBackAtParent else { return }
    ownedByCoordinators.insert(target.order)
    if target.isCoordinator, hops.count == 1 { candidates.insert(holder.order) }
  }
}
