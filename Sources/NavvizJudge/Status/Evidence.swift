import NavvizTrace

/// What is known of one survivor at one step. Each fact is worked out only if an `Exemption` or a `Doubt` asks for it.
final class Evidence {
  /// How many of a kind make a pile, which no cache or session explains.
  private static let pileSize: Int = 2
  /// The words by which Combine, RxSwift and home-made signals call what ends a subscription.
  private static let tokenWords: [String] = ["cancel", "dispos", "token", "unsubscribe"]

  let survivor: Survivor
  var hasRecordingEnded: Bool = false
  private let survivors: SurvivorList
  private let guesses: GuessTracker
  private let replay: Replay
  private var object: ReplayedObject { survivor.object }

  init(of survivor: Survivor, in survivors: SurvivorList, guesses: GuessTracker, replay: Replay) {
    self.survivor = survivor
    self.survivors = survivors
    self.guesses = guesses
    self.replay = replay
  }

  var status: Status {
    if let exemption = Exemption.allCases.first(where: { $0.applies(to: self) }) { return .expected(exemption) }
    if let doubt = Doubt.allCases.first(where: { $0.applies(to: self) }) { return .unknown(doubt) }
    return .overdue(since: survivor.exit?.step ?? survivor.since)
  }

  var failedMechanisms: Set<Mechanism> { replay.failedMechanisms }
  var isInRunningApp: Bool { replay.isRunningApp }
  var hasEndedUnlikeItsBug: Bool { replay.unlikeTheirBug.contains(object.id) }
  var isAfterTeardown: Bool { replay.step.phase == .teardown }

  // MARK: Its exit

  var wasOpenAtEnd: Bool {
    !survivor.isModel && survivor.exit?.wasDropped == true && !survivor.state.use.wasSeenFinished
  }
  var isOwnerGuessed: Bool { guesses.isOwnerGuessed(of: survivor.state) }

  var hasUncalledCompletion: Bool {
    guard let exit = survivor.exit, exit.source == .mockRouter else { return false }
    return replay.states.contains { $0.object.hasUncalledCompletion && $0.whereabouts.exit?.step == exit.step }
  }

  /// Whether the app's source has a view that clears a reference to it as a screen leaves.
  var mayBeClearedByView: Bool {
    guard survivor.exit?.source.isState == true, !replay.source.lines.isEmpty else { return false }
    let outside: OutsideReference? = object.likeliestOutsideHolder
    let path: [Hop] = survivor.hold?.hops ?? cycle?.hops ?? outside?.path ?? []
    return SourceQuestion.cleanUps(of: path, ownProperty: outside?.property, in: object.uniqueTypeName).contains {
      replay.source[$0] != nil
    }
  }

  /// Whether the app may be waiting for a call that only a stack in a window makes.
  var mayNeedWindow: Bool {
    guard let stack = survivor.exit?.container, stack.role == .container(.stack) else { return true }
    return stack.contents.delegate != nil || !stack.ignoresAppearance
  }

  // MARK: Holders in the app

  /// The paths by which the app keeps it: from something in use, or else from a global.
  var holderPaths: [[Hop]] { survivor.hold.map { [$0.hops] } ?? pathsFromGlobals + pathsFromIdleHolders }

  /// Every known path to a model from something that has a reason to be alive.
  private(set) lazy var modelPaths: [[Hop]] =
    object.strongIncoming.filter { !survivors.isUnexcused($0.source) }.map(\.path) + pathsFromGlobals

  private var pathsFromGlobals: [[Hop]] { object.outsideHolders.filter { $0.kind == .global }.map(\.path) }

  /// The paths from the test case, and from coordinators that have not started.
  private var pathsFromIdleHolders: [[Hop]] {
    guard !survivor.state.use.wasEverActive else { return [] }
    return object.strongIncoming.filter { !survivors.isUnexcused($0.source) }.map(\.path)
  }

  /// Whether anything of the app holds it, whatever the test holds besides.
  var hasHolderInApp: Bool {
    let isHeldFromOutside: Bool = object.outsideHolders.contains {
      $0.isCertain && $0.kind != .invalidTimer && $0.kind != .system && !survivors.testCode.holds(by: $0.path)
    }
    return survivor.hold != nil || isInCycle || isHeldFromOutside
  }

  var isInCycle: Bool { cycle != nil || object.outsideHolders.contains { $0.kind == .cycle } }

  private lazy var cycle: HoldingPath? = HoldingPath.shortest(
    to: object, avoiding: \.isPresentation, through: replay.isIdle,
    from: { [object] in $0 === object })

  var isHeldOnlyByInvalidTimer: Bool {
    guard object.likeliestOutsideHolder?.kind == .invalidTimer else { return false }
    return cycle?.hops.isThroughFoundation != false
  }

  /// A display link or the like is the system's too, but the app has handed it the object and must take that back.
  var isHeldOnlyBySystem: Bool {
    guard let holder = object.likeliestOutsideHolder, holder.kind == .system, !hasHolderInApp else { return false }
    return KnownHolder(insides: holder.path).map(KnownHolder.withUnreadableTarget.contains) != true
  }

  /// Whether the screen, or a container around it, is in a property that was not just set to show it.
  var isInScreenCache: Bool {
    sequence(first: object) { $0.container }.contains { cached in
      cached.incoming.contains { $0.strength == .strong && replay[$0.source].isActive && isCache($0, of: cached) }
    }
  }

  private func isCache(_ reference: ReplayedReference, of cached: ReplayedObject) -> Bool {
    if reference.path.isConstant { return true }
    let isEmbedder: Bool = reference.source === replay[cached].whereabouts.container && reference.source.role == .screen
    // A screen keeps its search controller in its navigation item.
    if isEmbedder, reference.path.isPlain, !reference.isPlainProperty { return true }
    guard reference.isPlainProperty, isEmbedder || replay[reference.source] === survivor.state.owner else {
      return false
    }
    return reference.path[0].mutability != .variable || cached.wasPrepared
  }

  var isUsedByLiveScreen: Bool {
    object.strongIncoming.contains { reference in
      // The screen's own closure is a use. A closure that another object keeps is a subscription.
      let isOwnClosure: Bool = reference.path.dropFirst().allSatisfy { $0.isInline || $0.isClosure }
      let isDirect: Bool = isOwnClosure || !reference.path.isSubscription && !reference.path.crossesSharedCollection
      return replay[reference.source].isInHierarchy && isDirect
    }
  }

  /// Whether each path ends in a closure that the object's own class wrote, for a token to cancel a subscription with.
  var isHeldOnlyByItsTokens: Bool {
    let ownClosure: String = "closure in \(object.type.prefix { $0 != "<" })."
    return !modelPaths.isEmpty
      && modelPaths.allSatisfy { path in
        guard path.last?.function?.hasPrefix(ownClosure) == true, let keeper = path.dropLast().last else {
          return false
        }
        return Self.tokenWords.contains(where: keeper.description.lowercased().contains)
      }
  }

  /// Whether models of this type, each made for a screen of its own, have outlived those screens.
  var isInPileOfModels: Bool {
    // A router's or a flow's own collection is no store of the app's data, so the models' age is not needed there.
    let isInOwnCollection: Bool = survivor.hold.map { $0.hops.dropFirst().allSatisfy(\.isInline) } ?? false
    let members: [Survivor] = survivors.alive(ofTypeOf: object).filter {
      $0.object.age == .newer || isInOwnCollection && $0.object.age == nil
    }
    return members.contains { $0 === survivor } && Set(members.map(\.object.formerHolder)).count >= Self.pileSize
  }

  /// Whether models of this type have outlived several screens in a collection, and nothing has told their age.
  var isInPileOfUndatedModels: Bool {
    guard survivor.isModel, object.age == nil, !isInPileOfModels else { return false }
    let undated: [Survivor] = survivors.alive(ofTypeOf: object).filter { $0.object.age == nil }
    return Set(undated.map(\.object.formerHolder)).count >= Self.pileSize && isInCollectionOfApp
  }

  var isInCollectionOfApp: Bool { modelPaths.contains { !$0.isSubscription } }

  var isInPileOfFlows: Bool { survivors.alive(ofTypeOf: object).count >= Self.pileSize }

  var isHeldByExcused: Bool {
    let path = HoldingPath.shortest(
      to: object, through: replay.isIdle, from: survivors.isKeptOnPurpose)
    return path != nil
  }

  // MARK: Holders in the test

  /// Whether the test case itself has it, or a container around it, in a property or a teardown block.
  var isInPropertyOfTestCase: Bool {
    sequence(first: object) { $0.container }.contains { held in
      held.incoming.contains { reference in
        guard reference.strength == .strong, reference.source.isTestCase, !reference.source.isBuilder else {
          return false
        }
        let isOwnProperty: Bool = reference.path.dropFirst().allSatisfy { $0.isInline || $0.isClosure }
        return isOwnProperty || reference.path[0].declaringType == "XCTestCase"
      }
    }
  }

  var isInVariableOfTest: Bool { knownPaths.contains(where: survivors.testCode.endsInVariable) }

  /// Whether an object that the test case or a closure of the test has keeps it in a property or a list.
  var isInTestDouble: Bool {
    let hold = HoldingPath.shortest(to: object, through: { [replay] in !replay[$0].isActive }, from: \.isTestCase)
    return hold?.hops.hasClosure == false || knownPaths.contains(where: survivors.testCode.endsInSpy)
  }

  /// The paths to it, and to the containers around it.
  private var knownPaths: [[Hop]] {
    sequence(first: object) { $0.container }.flatMap { $0.strongIncoming.map(\.path) + $0.outsideHolders.map(\.path) }
  }

  var isHeldBySpy: Bool {
    guard replay.hasMockRouter else { return false }
    return HoldingPath.shortest(to: object, through: { !$0.isTestCase }, from: \.isPartOfSpy) != nil
  }

  var isTestCaseUnread: Bool { replay.testCases.contains { $0.isAlive && $0.hitLimit } }
}
