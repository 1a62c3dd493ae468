import NavvizTrace

/// The ways in which a screen gets its owner, in the order in which they are tried.
package enum OwnerRule: String, CaseIterable, Sendable {
  /// The app stated the owner, by showing a coordinator or by `Navviz.assign`.
  case stated
  /// The screen is a coordinator, or is embedded in one.
  case isCoordinator
  /// A parent made or showed the screen for a child, which is linked to it.
  case linkedChildOfCaller
  /// One method made a coordinator and then the screen, before it stored the coordinator.
  case madeTogether
  /// A parent made the first screen of a stack that only its new child is linked to.
  case childsOwnStack
  /// A method of the coordinator made or showed the screen.
  case caller
  /// A coordinator that has no screen yet was just made, and is linked to the screen or to its container.
  case newCoordinator
  /// The coordinator has a reference to the screen, or the screen has one to it.
  case linked
  /// The coordinator's `NavvizRouting` router made the call.
  case router
  /// The screen took the place of a screen of the coordinator before navigation settled.
  case replacement
  /// The screen is the first of a container that the coordinator is linked to.
  case containerLink
  /// The screen beneath, or around it, is the coordinator's.
  case screenBeneath
  /// The screen is a value that holds the coordinator.
  case payload
  /// The screen is a value that was written as the coordinator was made, or by one of its methods.
  case madeWithValue
  /// The screen is a value in the coordinator's own state.
  case routerState
  /// The screen's owner was freed, and the coordinator is the nearest above the freed owner.
  case outlivedOwner

  /// The rules that hold whatever else is known.
  static let statements: [OwnerRule] = [.stated, .isCoordinator]
  /// The rules for a screen that is a value, which has no references and no initializer.
  static let forValues: [OwnerRule] = [.stated, .payload, .madeWithValue, .routerState]
  /// The rules by which a parent's method shows a screen that is not its own.
  static let exceptionsToCaller: [OwnerRule] = [.linkedChildOfCaller, .madeTogether, .childsOwnStack]

  /// Whether a link that is made before navigation settles can overrule this rule.
  var isProvisional: Bool { [.caller, .router, .replacement, .containerLink, .screenBeneath].contains(self) }

  func decide(_ query: OwnerQuery) -> OwnerDecision? {
    let owner: LifecycleState? =
      switch self {
      case .stated: query.statedOwner
      case .isCoordinator: query.enclosingCoordinator
      case .linkedChildOfCaller: query.linkedChildOfCaller
      case .madeTogether: query.coordinatorMadeTogether
      case .childsOwnStack: query.childWithOwnStack
      case .caller: query.caller
      case .newCoordinator: query.newCoordinator
      case .linked: query.linkedCoordinator
      case .router: query.routersCoordinator
      case .replacement: query.ownerOfReplacedScreen
      case .containerLink: query.coordinatorOfContainer
      case .screenBeneath: query.replay.owner(beneath: query.screen)
      case .payload: query.payload
      case .madeWithValue: query.coordinatorMadeWithValue
      case .routerState: query.router
      case .outlivedOwner: nil
      }
    guard let owner else { return nil }
    let usesLink = [.linkedChildOfCaller, .newCoordinator, .linked].contains(self)
    let path = usesLink ? query.links.first { $0.coordinator === owner }?.path : nil
    // With no call stack to show that nobody else made the screen, a link to the container leaves only the timing.
    let restsOnTiming =
      (self == .newCoordinator && path == nil || self == .madeWithValue) && query.replay.lacksCallStacks
    let isGuess = restsOnTiming || self == .replacement || self == .screenBeneath
    return OwnerDecision(coordinator: owner, rule: self, path: path, isGuess: isGuess)
  }
}

/// A screen's owner, with the evidence for it.
package struct OwnerDecision {
  let coordinator: LifecycleState
  package let rule: OwnerRule
  /// The reference between the two, if the rule rests on one.
  var path: [Hop]?
  /// Whether it rests only on position or timing.
  var isGuess: Bool = false

  /// Why the screen has this owner, in a few words.
  package func explanation(for screen: ReplayedObject) -> String {
    let link = path.map { "linked by " + $0.map(\.description).joined(separator: " → ") }
    let reason =
      switch rule {
      case .stated: "stated by the app"
      case .isCoordinator: coordinator.object === screen ? "it is the coordinator" : "embedded in the coordinator"
      case .linkedChildOfCaller, .linked: link ?? "linked to it"
      case .madeTogether: "made together with it"
      case .childsOwnStack: "the first screen of its own stack"
      case .caller:
        "\(screen.involvements[.madeBy]?.contains(coordinator.object) == true ? "made" : "shown") by its method"
      case .newCoordinator: link ?? "it was just made, and is linked to the container"
      case .router: "shown by its router"
      case .replacement: "took the place of its screen"
      case .containerLink: "the first screen of its container"
      case .screenBeneath: "it owns the screen beneath"
      case .payload: "its value holds the coordinator"
      case .madeWithValue: "written as the coordinator was made or running"
      case .routerState: "part of its state"
      case .outlivedOwner: "the first owner was freed"
      }
    return isGuess ? "a guess: " + reason : reason
  }
}

extension Sequence<OwnerRule> {
  /// The answer of the first rule that has one.
  func decide(_ query: OwnerQuery) -> OwnerDecision? {
    for rule in self {
      if let decision = rule.decide(query) { return decision }
    }
    return nil
  }
}
