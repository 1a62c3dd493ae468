import NavvizJudge
import NavvizTrace

/// One object that broke a rule in one test.
package struct Leak: Equatable, Sendable {
  package let kind: LeakKind
  package let object: ObjectID
  package let isCoordinator: Bool
  /// For a view model or the like, the type of the screen or coordinator that it has outlived.
  package let formerHolder: String?
  let qualifiedFormerHolder: String?
  /// What holds it, or for an early release what points to it.
  let hold: Hold
  /// Whatever else was seen to hold it.
  private(set) var otherHolds: [Hold] = []
  /// What to change about each hold that matters. Never empty, and the first is for `hold`.
  package private(set) var advice: [Advice] = []
  package private(set) var cost = Cost()
  /// The object at which the path starts.
  package let holder: ObjectID?
  /// The holder's type with the types around it.
  let holderName: String?
  package var strength: Reference.Strength = .strong
  /// The number of the step that should have freed it, or that let go of it too soon.
  package let step: Int
  /// The leak's step in words.
  package let action: String
  /// What that step did, and the gesture that made it.
  let exit: Step.Action
  let gesture: Gesture?
  package let isBackOut: Bool
  /// The steps whose pictures show it.
  package let shownAt: Range<Int>
  /// Where its flow was made and shown.
  package var openingSite: SourceSite?
  let firstScreenSite: SourceSite?
  package let actionSite: SourceSite?
  /// Whether only its screens ever held it, so that their references are by design.
  let isScreenOwned: Bool
  let hadParent: Bool
  package var delegateChange: DelegateChange?
  /// For an orphan, what its last screen has left.
  var exitSource: Exit.Source = .uikit
  /// The places in it that could not be read, and so might hide a cycle.
  package var unreadPaths: [[Hop]] = []
  /// Whether it outlived its test and has not had its grace period, so that its holder may yet let go.
  package var mayBeReleasedLater: Bool = false
  var hasHadGracePeriod: Bool = false
  /// Whether it was gone when its test's recording ended.
  var hasGone: Bool = false
  /// The modules whose code the team can change.
  private(set) var appModules: Set<String> = []
  private(set) var source = SourceFacts()
  let qualifiedSubject: String
  package var identity: BugIdentity
  /// The subject's type with the types around it, as in `Cart.Coordinator`.
  package let displayName: String

  /// Every reference of its hold. Empty if its holder is not known.
  package var path: [Hop] { hold.path }
  /// What holds it from outside the app's coordinators and screens, if that is known. Its path is the leak's.
  package var outside: OutsideReference? { hold.outside }
  var subjectModule: String { String(qualifiedSubject.prefix { $0 != "." }) }
  package var isAtTestEnd: Bool { exit == .end }
  /// Whether its path leads from itself back to itself.
  var isCycle: Bool { holder == object }
  package var subject: String { object.typeName }
  /// A name for the bug that stays the same across runs, builds and tests.
  package var fingerprint: String { identity.fingerprint }
  /// The name that the first release gave the bug, which its ignore files and baselines have.
  package var firstReleaseFingerprint: String { identity.earlier.version1 }

  init(_ culprit: Culprit, shownUntil end: Int? = nil, in test: TestRecord) {
    let state: LifecycleState = culprit.state
    let step: Int = culprit.step ?? test.steps.lastIndex { $0.action == .end }.map { $0 + 1 } ?? test.steps.count
    kind = culprit.kind
    hold = culprit.hold
    holder = culprit.holder?.id
    holderName = culprit.holder?.displayName
    self.step = step
    shownAt = step..<max(step + 1, end ?? state.milestones.freedStep ?? .max)
    object = state.object.id
    isCoordinator = state.object.isCoordinator
    formerHolder = state.object.formerHolder?.type
    qualifiedFormerHolder = state.object.formerHolder?.qualifiedType
    action = test.steps[step - 1].summary
    exit = test.steps[step - 1].action
    gesture = test.steps[step - 1].gesture
    hadParent = state.parentage.lastParent != nil
    qualifiedSubject = state.object.uniqueTypeName
    isBackOut = test.steps[step - 1].phase == .backOut
    openingSite = state.openingSite(in: test)
    firstScreenSite = state.use.firstScreenSite
    isScreenOwned = state.opener != nil && state.parentage.lastParent == nil
    actionSite = test.steps[step - 1].site
    identity = culprit.identity
    displayName = state.object.displayName
  }

  mutating func advise(by census: HolderCensus.Entry, appModules: Set<String>, source: SourceFacts) {
    otherHolds = census.otherHolds
    cost = census.cost
    self.appModules = appModules
    advise(by: source)
  }

  /// Works out the advice again, with what is known of the source by now.
  package mutating func advise(by source: SourceFacts) {
    self.source = source
    advice = makeAdvice()
  }
}

extension LifecycleState {
  /// Where it was added to its parent, or else made, or else shown. For a screen with no such line, its owner's.
  func openingSite(in test: TestRecord) -> SourceSite? {
    // With no call stack, the line of a creation is that of `Navviz.track` in the base class.
    let hasCallStacks: Bool = test.callStacks == .read || test.callStacks == .optimised
    let step: Step? = hasCallStacks && milestones.trackedStep > 0 ? test.steps[milestones.trackedStep - 1] : nil
    let creationSite: SourceSite? = step?.action == .create && step?.subject == object.id ? step?.site : nil
    let ownSite: SourceSite? = milestones.site ?? creationSite ?? use.firstScreenSite
    return ownSite ?? (object.isCoordinator ? nil : owner?.openingSite(in: test))
  }
}
