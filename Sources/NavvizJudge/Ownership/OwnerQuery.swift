import NavvizTrace

/// What is known of one screen as it arrives, and the coordinator that each `OwnerRule` would choose for it.
final class OwnerQuery {
  let replay: Replay
  let screen: LifecycleState

  /// A coordinator with a later order than this did not exist when the screen was shown.
  private let newest: Int
  private let recent: RecentEvents

  init(screen: LifecycleState, newest: Int, recent: RecentEvents, replay: Replay) {
    self.screen = screen
    self.newest = newest
    self.recent = recent
    self.replay = replay
  }

  private(set) lazy var links: [ScreenLink] = ScreenLink.all(of: screen.object, replay: replay).filter {
    $0.coordinator.trackedOrder <= newest && !isHostedRouter($0.coordinator)
  }

  /// A router's own screens keep it in use, so the controller that hosts it is left to the coordinator that made that.
  private func isHostedRouter(_ flow: LifecycleState) -> Bool {
    flow.object.isRouter && screen.object.involvements[.madeBy]?.contains(flow.object) == false
  }

  // MARK: Statements

  var statedOwner: LifecycleState? {
    guard let owner = screen.object.statedOwner, owner.isAlive, owner.isCoordinator else { return nil }
    return replay[owner]
  }

  var enclosingCoordinator: LifecycleState? {
    screen.object.isCoordinator ? screen : embeddingScreen.flatMap { $0.object.isCoordinator ? $0 : nil }
  }

  private var embeddingScreen: LifecycleState? {
    guard let container = screen.object.container, container.role == .screen, !screen.object.isPresented else {
      return nil
    }
    return replay[container]
  }

  // MARK: Values

  var payload: LifecycleState? { screen.object.involvements[.payload]?.first.map { replay[$0] } }
  var router: LifecycleState? { screen.object.router.flatMap { $0.isCoordinator ? replay[$0] : nil } }

  var coordinatorMadeWithValue: LifecycleState? {
    screen.object.router == nil ? nil : involved(.madeWith) ?? involved(.shownBy)
  }

  // MARK: The call stack

  /// The coordinator whose method made the screen or showed it. If maker and shower differ, a parent and a child have
  /// shared the work, and the screen is the child's.
  private(set) lazy var caller: LifecycleState? = {
    guard let caller = Self.innermost(of: [involved(.madeBy), involved(.shownBy)].compactMap { $0 }) else { return nil }
    // A parent that builds its child's screen also runs that screen's initializer, which may embed others.
    return embeddingScreen?.owner?.descends(from: caller) == true ? nil : caller
  }()

  var linkedChildOfCaller: LifecycleState? {
    guard let caller else { return nil }
    let children = links.filter { !$0.isThroughObserverList && Self.isBelow($0.coordinator, caller) }.map(\.coordinator)
    return Self.innermost(of: children.filter(isWithoutScreen)) ?? Self.innermost(of: children)
  }

  var coordinatorMadeTogether: LifecycleState? {
    guard let companion = involved(.madeWith), isWithoutScreen(companion), !isHostedRouter(companion), let caller else {
      return nil
    }
    let isCallersOwn = screen.object.incoming.contains { $0.source === caller.object && $0.isPlainProperty }
    return Self.isBelow(companion, caller) && !isCallersOwn ? companion : nil
  }

  var childWithOwnStack: LifecycleState? {
    guard let caller, let stack = screen.object.container, stack.role == .container(.stack),
      stack.children.first === screen.object, !isLinked(caller, to: stack)
    else { return nil }
    return Self.innermost(of: newWithoutScreen.filter { Self.isBelow($0, caller) && isLinked($0, to: stack) })
  }

  /// A closure's frame tells only the type of its coordinator. References then choose among that type's instances.
  private func involved(_ involvement: Involvement) -> LifecycleState? {
    guard let objects = screen.object.involvements[involvement] else { return nil }
    let candidates = objects.filter { $0.isAlive && $0.isCoordinator }.map { replay[$0] }
    guard candidates.count > 1 else { return candidates.first }
    let preferences: [(LifecycleState) -> Bool] = [
      { candidate in self.links.contains { $0.coordinator === candidate } },
      { self.newWithoutScreen.contains($0) }, { $0 === self.replay.owner(beneath: self.screen) },
      { !$0.use.hasShownScreen }, { $0.isActive }, { _ in true },
    ]
    return preferences.lazy.compactMap { Self.innermost(of: candidates.filter($0)) }.first
  }

  // MARK: References

  /// The newest coordinator that is linked to the screen. A coordinator that is only among some observers comes last.
  var linkedCoordinator: LifecycleState? {
    let direct = links.filter { !$0.isThroughObserverList }
    return (direct.isEmpty ? links : direct).map(\.coordinator).max { $0.trackedOrder < $1.trackedOrder }
  }

  var newCoordinator: LifecycleState? {
    let unused = newWithoutScreen
    guard !unused.isEmpty else { return nil }
    let linked = unused.filter { flow in links.contains { $0.coordinator === flow } }
    // A coordinator that keeps the screen in a property of its own outranks a coordinator that only knows the stack.
    guard !links.contains(where: \.isProperty) else { return Self.innermost(of: linked) }
    var candidates = linked
    for (distance, container) in containersThatSpeakForScreen.enumerated() where distance == 0 || candidates.isEmpty {
      // Beside a coordinator that the screen points to, only its descendants count: a parent is often the delegate of
      // its child's screen, and a sibling never is.
      candidates += unused.filter { flow in
        isLinked(flow, to: container) && (linked.isEmpty || linked.contains(where: flow.descends))
      }
    }
    return Self.innermost(of: candidates)
  }

  /// For the first screen of a container: by preference the newest coordinator linked to the container that has shown
  /// nothing yet, or else the oldest in use.
  var coordinatorOfContainer: LifecycleState? {
    guard let container = screen.object.container, !screen.object.isPresented, !isPushedOnAnotherScreen else {
      return nil
    }
    let neighbours =
      container.incoming.map(\.source) + container.outgoing.map(\.target) + container.statedUsers + [container]
    let justPopped = recent.departedScreens.filter {
      $0.whereabouts.container === container && $0.whereabouts.position > 0
    }
    let linked = neighbours.filter { $0.isCoordinator && $0.isAlive }.map { replay[$0] }
      .filter { flow in !justPopped.contains { $0.owner === flow } }
    func rank(_ flow: LifecycleState) -> (Int, Int) {
      guard flow.use.hasShownScreen else { return (2, flow.trackedOrder) }
      return (flow.isActive ? 1 : 0, -flow.trackedOrder)
    }
    return linked.max { rank($0) < rank($1) }
  }

  var routersCoordinator: LifecycleState? {
    guard let actor = replay.step.actor.flatMap({ replay.graph[$0] }), actor.isAlive, actor.isCoordinator,
      replay.step.subject == screen.object.id
    else { return nil }
    return replay[actor]
  }

  // MARK: Position

  var ownerOfReplacedScreen: LifecycleState? {
    guard let container = screen.object.container, container.role != .window else { return nil }
    let replaced = recent.departedScreens.last { old in
      old.whereabouts.container === container && old.whereabouts.position == screen.whereabouts.position
        && old.whereabouts.isPresented == screen.object.isPresented
    }
    guard let flow = replaced?.owner, flow.object.isAlive else { return nil }
    // A flow that was opened by another, and that no parent holds, is not kept in use by a guess.
    return flow.parent != nil || flow.opener == nil ? flow : nil
  }

  // MARK: Candidates

  /// The coordinators that were made since navigation last settled, and have no screen yet.
  private lazy var newWithoutScreen: [LifecycleState] = {
    let isCarriedOver = screen.object.origin == .earlierTest
    let new = isCarriedOver ? screen.object.involvements[.shownAfter]?.map { replay[$0] } ?? [] : recent.newCoordinators
    return new.filter { $0.object.isAlive && $0.trackedOrder <= newest && isWithoutScreen($0) }
  }()

  private func isWithoutScreen(_ flow: LifecycleState) -> Bool {
    !flow.use.hasShownScreen && !recent.coordinatorsGivenScreens.contains(flow)
  }

  private var isPushedOnAnotherScreen: Bool {
    guard let container = screen.object.container, !screen.object.isPresented else { return false }
    return container.role == .container(.stack) && container.children.first !== screen.object
  }

  /// The containers around the screen, nearest first. A modal's include whatever its presenter displays. Beyond a stack
  /// that has screens already, or a screen that has an owner, a link to a container says nothing about this screen.
  private var containersThatSpeakForScreen: [ReplayedObject] {
    var containers: [ReplayedObject] = []
    var current = screen.object
    while let container = current.container {
      containers += current.isPresented ? sequence(first: container) { $0.displayedChild }.reversed() : [container]
      if isPushedOnAnotherScreen || embeddingScreen?.owner != nil { break }
      current = container
    }
    return containers
  }

  private func isLinked(_ flow: LifecycleState, to container: ReplayedObject) -> Bool {
    flow.object === container || container.statedUsers.last { $0 === flow.object } != nil
      || flow.object.outgoing.contains { $0.target === container }
      || flow.object.incoming.contains { $0.source === container }
  }

  /// Whether a coordinator descends from another, or else is newer and not its ancestor.
  private static func isBelow(_ flow: LifecycleState, _ other: LifecycleState) -> Bool {
    flow.descends(from: other) || flow.trackedOrder > other.trackedOrder && !other.descends(from: flow)
  }

  /// The newest of some coordinators that is no ancestor of another.
  private static func innermost(of flows: [LifecycleState]) -> LifecycleState? {
    guard flows.count > 1 else { return flows.first }
    return flows.sorted { $0.trackedOrder > $1.trackedOrder }.first { flow in
      !flows.contains { $0.descends(from: flow) }
    }
  }
}

extension Replay {
  /// The owner of the screen beneath, of the presenter's front screen, or of the enclosing screen.
  func owner(beneath screen: LifecycleState) -> LifecycleState? {
    func ownerOrSelf(_ object: ReplayedObject) -> LifecycleState? {
      object.isCoordinator ? self[object] : self[object].owner
    }
    var current = screen.object
    while let container = current.container {
      var beneath: ReplayedObject? = container
      if current.isPresented {
        beneath = Array(sequence(first: container) { $0.displayedChild }).last { ownerOrSelf($0) != nil }
      } else if container.role == .container(.stack), let index = container.children.lastIndex(of: current), index > 0 {
        beneath = container.children[index - 1]
      }
      if let owner = beneath.flatMap(ownerOrSelf) { return owner }
      current = container
    }
    return nil
  }
}
