import NavvizJudge
import NavvizTrace

/// The screens that tests reached, the moves between them, and the exits that no test took.
package struct FlowMap: Equatable, Sendable {
  /// A move from one front screen to another, by their types.
  package struct Transition: Hashable, Comparable, Sendable {
    package let from: String
    package let to: String
    package let label: String

    package static func < (lhs: Transition, rhs: Transition) -> Bool {
      (lhs.from, lhs.to, lhs.label) < (rhs.from, rhs.to, rhs.label)
    }
  }

  /// The ways in which a person can end a flow.
  package struct Exits: Equatable, Sendable {
    package var possible: Set<Gesture> = []
    package var tried: Set<Gesture> = []

    package var untried: [Gesture] { Gesture.allCases.filter { possible.contains($0) && !tried.contains($0) } }
  }

  /// The type of each screen's owner.
  package fileprivate(set) var screens: [String: String?] = [:]
  /// The types of coordinator, in the order in which the tests first had them.
  package fileprivate(set) var coordinatorTypes: [String] = []
  /// The screens on which tests began.
  package fileprivate(set) var firstScreens: Set<String> = []
  /// Each move that was seen, with the fingerprints of the leaks that it caused.
  package fileprivate(set) var moves: [Transition: Set<String>] = [:]
  /// The fingerprints among those that are of early releases.
  fileprivate var earlyReleases: Set<String> = []
  /// Each exit that a person could take from a flow's first screen, with the flows that it would end.
  fileprivate var offeredMoves: [Transition: Set<String>] = [:]
  /// By coordinator type, with the types around it.
  package fileprivate(set) var exits: [String: Exits] = [:]

  init() {}

  init(merging maps: [FlowMap], ignoring ignored: Set<String>) {
    var seenTypes: Set<String> = []
    for map in maps {
      coordinatorTypes += map.coordinatorTypes.filter { seenTypes.insert($0).inserted }
      screens.merge(map.screens) { $0 ?? $1 }
      firstScreens.formUnion(map.firstScreens)
      moves.merge(map.moves.mapValues { $0.subtracting(ignored) }) { $0.union($1) }
      earlyReleases.formUnion(map.earlyReleases)
      offeredMoves.merge(map.offeredMoves) { $0.union($1) }
      exits.merge(map.exits) { Exits(possible: $0.possible.union($1.possible), tried: $0.tried.union($1.tried)) }
    }
  }

  /// Whether all that went wrong in a move is that something was freed too soon.
  package func onlyReleasesEarly(_ move: Transition) -> Bool {
    moves[move].map { !$0.isEmpty && $0.isSubset(of: earlyReleases) } ?? false
  }

  /// The exits that no test took.
  package var untriedMoves: [Transition] {
    let untried = exits.mapValues { Set($0.untried.map(\.name)) }
    return offeredMoves.filter { move, flows in
      moves[move] == nil && flows.contains { untried[$0]?.contains(move.label) == true }
    }.keys.sorted()
  }
}

/// Builds the flow map of one test as it is replayed.
struct FlowTracer {
  private static let actionNames: [Step.Action: String] = [
    .push: "push", .pop: "pop", .present: "present", .dismiss: "dismiss", .selectTab: "select tab",
    .setRoot: "set root",
  ]

  private let replay: Replay
  private var map = FlowMap()
  private var front: String?
  /// What the user did since navigation last settled.
  private var gestureName: String?
  /// The app's call that last put another screen in front since then, and that screen.
  private var appAction: Step.Action?
  private var frontObject: ReplayedObject?
  private var burstStart: Int = 1
  private var bursts: [(steps: ClosedRange<Int>, move: FlowMap.Transition)] = []

  init(replay: Replay) {
    self.replay = replay
  }

  mutating func observe() {
    let step = replay.step
    guard step.phase != .teardown, step.action != .crash else { return }
    if let gesture = step.gesture, step.action != .cancel {
      gestureName = step.action == .tap ? step.label : gesture.name
      let isExit = ![.tap, .cancelledSwipeBack, .cancelledSwipeDown].contains(gesture)
      for state in replay.departed where state.object.isCoordinator && isExit {
        map.exits[state.object.displayName, default: .init()].possible.insert(gesture)
        map.exits[state.object.displayName, default: .init()].tried.insert(gesture)
        // Every way back from a value is the same write.
        if case .state? = state.use.exit?.source { map.exits[state.object.displayName]?.tried.insert(.backButton) }
      }
    }
    if step.isSettled || Self.actionNames[step.action] != nil { noteFrontScreen() }
    guard step.isSettled else { return }
    let cause: String? = gestureName ?? appAction.flatMap { Self.actionNames[$0] }
    defer {
      gestureName = nil
      appAction = nil
      burstStart = replay.number + 1
    }
    guard let screen = frontObject.map({ replay[$0] }), screen.object.role == .screen else { return }
    recordScreen(screen)
    if let front, front != screen.object.type || cause != nil {
      let move = FlowMap.Transition(from: front, to: screen.object.type, label: cause ?? "change")
      map.moves[move] = []
      bursts.append((burstStart...replay.number, move))
    }
    if front == nil { map.firstScreens.insert(screen.object.type) }
    front = screen.object.type
    recordExits(from: screen)
  }

  /// A flow may fill its own stack before or after it is presented, and those pushes are not how a person got there.
  private mutating func noteFrontScreen() {
    let roots: [ReplayedObject] = replay.graph.roots
    let root: ReplayedObject? = roots.last { $0.role == .window && !$0.children.isEmpty } ?? roots.first
    let old: ReplayedObject? = frontObject
    frontObject = root.map(replay.frontScreen)
    let action: Step.Action = replay.step.action
    let fillsNewStack: Bool = action == .push && (appAction == .present || appAction == .setRoot)
    if frontObject !== old, Self.actionNames[action] != nil, !fillsNewStack { appAction = action }
  }

  func map(marking leaks: [Leak]) -> FlowMap {
    var map = map
    var seenTypes: Set<String> = []
    map.coordinatorTypes = replay.graph.objects.filter(\.isCoordinator).map(\.type).filter {
      seenTypes.insert($0).inserted
    }
    map.earlyReleases = Set(leaks.filter { $0.kind == .releasedEarly }.map(\.fingerprint))
    var index = 0
    for leak in leaks {
      while index < bursts.count, bursts[index].steps.upperBound < leak.step { index += 1 }
      if index < bursts.count, bursts[index].steps.contains(leak.step) {
        map.moves[bursts[index].move]?.insert(leak.fingerprint)
      }
    }
    return map
  }

  private mutating func recordScreen(_ screen: LifecycleState) {
    let owner = map.screens[screen.object.type].flatMap(\.self) ?? screen.owner?.object.type
    map.screens.updateValue(owner, forKey: screen.object.type)
  }

  /// Notes the gestures that would end the front screen's flow from here.
  private mutating func recordExits(from screen: LifecycleState) {
    // A running app's gestures are seen only as its own pops and dismissals, so none would count as tried.
    guard !replay.isRunningApp else { return }
    // No gesture ends the app's root coordinator, whichever of its screens is in front.
    guard let owner = screen.owner, owner.parent != nil || owner.opener != nil else { return }
    let chain = Array(sequence(first: screen.object) { $0.isPresented ? nil : $0.container })
    var offers: [(Gesture, ReplayedObject)] = []
    let stack = chain.first { $0.role == .container(.stack) && ($0.router == nil || $0.children.count > 1) }
    if let stack, let beneath = stack.children.dropLast().last {
      let gestures: [Gesture] = stack.router == nil ? [.backButton, .swipeBack, .longPressBack] : [.backButton]
      if !stack.contents.hidesBack { offers += gestures.map { ($0, beneath) } }
      if stack.container?.role == .container(.tabs), !stack.isPresented, stack.router == nil {
        offers.append((.tabRetap, stack.children[0]))
      }
    }
    if let modal = chain.last, let presenter = modal.container, presenter.contents.isSheet {
      offers.append((.swipeDown, presenter))
    }
    for (gesture, controller) in offers {
      let destination = replay[Array(sequence(first: controller, next: \.displayedChild)).last ?? controller]
      guard let next = destination.owner, next !== owner, !next.descends(from: owner) else { continue }
      recordScreen(destination)
      map.exits[owner.object.displayName, default: .init()].possible.insert(gesture)
      let move = FlowMap.Transition(from: screen.object.type, to: destination.object.type, label: gesture.name)
      map.offeredMoves[move, default: []].insert(owner.object.displayName)
    }
  }
}
