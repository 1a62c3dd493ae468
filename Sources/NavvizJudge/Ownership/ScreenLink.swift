import NavvizTrace

/// A reference between a screen and a coordinator, either way and of any strength.
struct ScreenLink {
  let coordinator: LifecycleState
  let path: [Hop]
  /// Whether the coordinator has the screen in a property of its own.
  let isProperty: Bool
  /// Whether the coordinator is only among the observers of something that the screen holds.
  let isThroughObserverList: Bool

  /// The links of a screen, shortest first, without the links that pass through something shared.
  static func all(of screen: ReplayedObject, replay: Replay) -> [ScreenLink] {
    let toScreen = screen.incoming.filter { $0.source.isCoordinator && $0.source !== screen }
    let fromScreen = screen.outgoing.filter { $0.target.isCoordinator && $0.target !== screen }
    let held = toScreen.filter { !isThroughSharedRouter($0, among: toScreen) }.map {
      ScreenLink(
        coordinator: replay[$0.source], path: $0.path, isProperty: $0.path.count == 1, isThroughObserverList: false)
    }
    let pointedTo = fromScreen.filter {
      !isSharedWithAnotherCoordinator($0) && !isSharedWithAnotherFlowsScreen($0, replay: replay)
    }
    .map {
      ScreenLink(
        coordinator: replay[$0.target], path: $0.path, isProperty: false,
        isThroughObserverList: $0.path.crossesSharedCollection)
    }
    return (held + pointedTo).sorted { HoldingPath.isSimpler($0.path, than: $1.path) }
  }

  /// A router that several coordinators hold leads from each of them to the screen by the same fields.
  private static func isThroughSharedRouter(_ reference: ReplayedReference, among all: [ReplayedReference]) -> Bool {
    reference.path.count > 1
      && all.contains { $0.source !== reference.source && $0.path.dropFirst() == reference.path.dropFirst() }
  }

  /// A screen holds a service whose delegate is a coordinator. If another coordinator holds that service too, it is
  /// the app's, and says nothing about this screen.
  private static func isSharedWithAnotherCoordinator(_ reference: ReplayedReference) -> Bool {
    reference.target.incoming.contains { other in
      guard other.source.isCoordinator, other.source !== reference.target, other.source !== reference.source else {
        return false
      }
      let sharedEnd = zip(other.path.dropFirst().reversed(), reference.path.dropFirst().reversed()).prefix { $0 == $1 }
      return sharedEnd.contains { hop, _ in hop.isObjectProperty }
    }
  }

  /// The same, if a screen of another flow reaches the coordinator through the same property of another object.
  private static func isSharedWithAnotherFlowsScreen(_ reference: ReplayedReference, replay: Replay) -> Bool {
    guard reference.path.count > 1, let lastHop = reference.path.last, !lastHop.isClosure else { return false }
    return reference.target.incoming.contains { other in
      guard other.source !== reference.source, !other.source.isCoordinator, let owner = replay[other.source].owner
      else {
        return false
      }
      return owner.object !== reference.target && other.path.count > 1 && other.path.last == lastHop
    }
  }
}
