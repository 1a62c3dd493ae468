import NavvizTrace

/// Replays a test, and works out at each step what is on stage, who owns it, and which coordinators are in use.
final class Replay {
  let scene: Scene = Scene()
  private(set) var lives: [Life] = []
  /// The number of the last step applied, from 1.
  private(set) var number: Int = 0
  private(set) var step: Step = Step(.update)
  private(set) var lastSettled: Int = 0
  private(set) var effects: Scene.Effects = Scene.Effects()

  /// The controllers on stage, each after its host and after the screen beneath it.
  private(set) var stage: [Life] = []
  private(set) var inUse: [Life] = []
  private(set) var arrived: [Life] = []
  /// The controllers that left the stage, and the coordinators that went out of use, in the last step.
  private(set) var departed: [Life] = []
  /// The coordinators that came into use in the last step.
  private(set) var started: [Life] = []

  private var owners: OwnerInference = OwnerInference()
  private var trackedCount: Int = 0
  private var mark: Int = 0

  deinit {
    for life in lives {
      (life.owner, life.formerOwner, life.parent, life.lastParent, life.opener) = (nil, nil, nil, nil, nil)
    }
  }

  subscript(entity: Entity) -> Life { lives[entity.index] }

  var hasWindow: Bool { scene.roots.contains { $0.kind == .window && !$0.children.isEmpty } }

  func advance(_ next: Step) throws(TraceError) {
    if step.isSettled {
      lastSettled = number
      owners.settle()
    }
    (step, number) = (next, number + 1)
    effects = try scene.apply(next)
    (arrived, departed, started) = ([], [], [])
    for entity in scene.entities[lives.count...] { lives.append(Life(entity, firstStep: number)) }
    for entity in effects.freed { self[entity].freedStep = number }
    for entity in effects.tracked {
      trackedCount += 1
      (self[entity].trackedStep, self[entity].trackedOrder) = (number, trackedCount)
    }
    noteSites()
    noteDelegates()

    let isRestaged = !effects.laidOut.isEmpty || !effects.freed.isEmpty
    if isRestaged { try restage() }
    let isReparented = ParentInference(replay: self).update()
    let isReowned = owners.update(self)
    if isRestaged || isReparented || isReowned || !effects.tracked.isEmpty { recountUse() }
  }

  /// The screen that a person would see in a root: in the topmost modal, down through what each container displays.
  func frontScreen(of root: Entity) -> Entity {
    var current = root
    while let next = current.presented ?? current.displayedChild { current = next }
    return current
  }

  private func noteSites() {
    guard let site = step.site, step.gesture == nil, let subject = step.subject.flatMap({ scene[$0] }) else { return }
    switch step.action {
    case .addChild: self[subject].site = site
    case .push, .present, .setStack, .setRoot: self[subject].site = self[subject].site ?? site
    default: break
    }
  }

  private func noteDelegates() {
    for (entity, old) in effects.laidOut where old.delegate != entity.layout.delegate {
      let life = self[entity]
      guard let original = life.delegateChange?.from ?? old.delegate else { continue }
      let new = entity.layout.delegate
      life.delegateChange =
        new == original ? nil : life.delegateChange ?? DelegateChange(step: number, from: original, to: new)
    }
  }

  private func restage() throws(TraceError) {
    let old = stage
    mark += 1
    stage = []
    for root in scene.roots { try visit(root, root: root, depth: 0) }
    for life in old where life.mark != mark {
      life.isOnStage = false
      let root = life.root
      let wasDropped = root?.isAlive != true || root?.kind == .window && root?.children.isEmpty == true
      life.exit = Life.Exit(
        step: number, wasUnderStandIn: root?.kind != .window, wasDropped: wasDropped,
        delegateChange: life.lastHost.flatMap { self[$0].delegateChange })
      if !life.entity.isCoordinator { life.isActive = false }
      departed.append(life)
    }
  }

  private func visit(_ entity: Entity, root: Entity, depth: Int, position: Int = 0) throws(TraceError) {
    guard depth <= TraceLimits.nesting else { throw .tooLarge("controllers are nested more than \(depth - 1) deep") }
    let life = self[entity]
    if entity.kind.isController {
      (life.mark, life.root, life.lastHost, life.position) = (mark, root, entity.host, position)
      life.wasPresented = entity.isPresented
      stage.append(life)
      if !life.isOnStage { arrived.append(life) }
      life.isOnStage = true
      if !entity.isCoordinator { activate(life, isInWindow: root.kind == .window) }
    }
    for (index, child) in entity.children.enumerated() {
      try visit(child, root: root, depth: depth + 1, position: index)
    }
    if let modal = entity.presented { try visit(modal, root: root, depth: depth + 1) }
  }

  private func recountUse() {
    let old = inUse
    mark += 1
    inUse = []
    for screen in stage {
      var next = screen.entity.isCoordinator ? screen : screen.owner
      while let coordinator = next, coordinator.entity.isAlive {
        if coordinator.mark != mark {
          if !coordinator.isActive {
            started.append(coordinator)
            let isRepeat = !coordinator.shownTypes.insert(screen.entity.type).inserted
            if isRepeat, coordinator.wasSeenFinished { coordinator.startedOver = true }
          }
          coordinator.site = coordinator.site ?? screen.site ?? screen.lastHost.flatMap { self[$0].site }
          coordinator.mark = mark
          inUse.append(coordinator)
        } else if coordinator.firstActiveInWindow != nil || screen.root?.kind != .window {
          break
        }
        activate(coordinator, isInWindow: screen.root?.kind == .window)
        next = coordinator.parent
      }
    }
    let screens = departed
    for coordinator in old where coordinator.mark != mark {
      let last =
        screens.first { $0 === coordinator || $0.owner === coordinator }
        ?? screens.first { $0.owner?.descends(from: coordinator) == true } ?? screens.first
      // With no screen leaving, a coordinator goes out of use because it or a descendant was freed or let go.
      let wasDropped = coordinator.entity.isAlive ? !step.isAction : coordinator.survivingElder == nil
      coordinator.exit =
        last?.exit ?? Life.Exit(step: number, wasUnderStandIn: !hasWindow, wasDropped: wasDropped, delegateChange: nil)
      coordinator.isActive = false
      if !screens.contains(coordinator) { departed.append(coordinator) }
    }
  }

  private func activate(_ life: Life, isInWindow: Bool) {
    if isInWindow, life.firstActiveInWindow == nil { life.firstActiveInWindow = number }
    guard !life.isActive else { return }
    if life.wasSeenFinished { life.cameBack = true }
    life.isActive = true
    life.activeSince = life.activeSince ?? number
  }
}

extension Step {
  /// Whether the app or its user did something, as against an object merely going away.
  var isAction: Bool { action != .free && action != .update && action != .end }
}
