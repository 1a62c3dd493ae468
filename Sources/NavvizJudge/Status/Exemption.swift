import NavvizTrace

/// The reasons for which an object may be alive, in the order in which they are tried. Nothing else excuses it.
///
/// To add a reason, add a case, its evidence in `applies(to:)`, its words, and a test of its name in `ExemptionTests`.
package enum Exemption: CaseIterable, Sendable {
  case inUse
  case leaving
  case notShownYet
  case openAtEnd
  case reusable
  case olderThanTest
  case rootOfApp
  case cachedScreen
  case shownAgain
  case constantProperty
  case partOfRouter
  case hiddenWindow
  case madeBySystem
  case sharedModel
  case olderModel
  case cachedModel
  case eventSource
  case partOfLibrary
  case heldByTestCase
  case heldBySpy
  case invalidTimer
  case partOfExcused

  private static let reactiveLibraries: Set<String> = ["RxSwift", "RxRelay", "RxCocoa", "OpenCombine", "ReactiveSwift"]

  package var reason: String {
    switch self {
    case .inUse: "it is in use"
    case .leaving: "it has just finished, and navigation has not settled yet"
    case .notShownYet: "it has not shown a screen yet"
    case .openAtEnd: "it was still open when its app was put away"
    case .reusable: "it is tracked as reusable"
    case .olderThanTest: "it is a root that is older than the test"
    case .rootOfApp: "it is the app's root, and only ever runs children"
    case .cachedScreen: "it is a screen that the app made to keep"
    case .shownAgain: "the app keeps it, and has shown it again"
    case .constantProperty: "it is in a `let` or `lazy` property of something in use"
    case .partOfRouter: "its router has had it since its initializer"
    case .hiddenWindow: "its window is only hidden, and the app keeps that window"
    case .madeBySystem: "the system made it for itself"
    case .sharedModel: "something else that is alive uses it"
    case .olderModel: "the app had it before its screen"
    case .cachedModel: "a collection keeps it, and no more like it have piled up"
    case .eventSource: "it is a source of events, and only the token of a subscription to it holds it"
    case .partOfLibrary: "it is a part of a reactive library, and no view model"
    case .heldByTestCase: "a property or a variable of the test holds it"
    case .heldBySpy: "only a mock router holds it"
    case .invalidTimer: "only an invalidated timer holds it, as happens on Linux"
    case .partOfExcused: "something that is kept on purpose holds it"
    }
  }

  /// Whether the object is kept on purpose, so that what it holds is kept on purpose too.
  var coversWhatItHolds: Bool {
    ![.partOfExcused, .notShownYet, .heldBySpy, .partOfLibrary, .madeBySystem].contains(self)
  }

  func applies(to evidence: Evidence) -> Bool {
    let survivor: Survivor = evidence.survivor
    let state: LifecycleState = survivor.state
    switch self {
    case .inUse, .leaving:
      // Such an object is no survivor.
      return false
    case .notShownYet:
      guard state.object.isCoordinator, !state.use.wasEverActive, survivor.possibleScreen == nil else { return false }
      return evidence.holderPaths.contains { !$0.isSubscription } && !evidence.isInCycle
    case .openAtEnd:
      return evidence.wasOpenAtEnd && !evidence.isInCycle
    case .reusable:
      return state.object.isReusable
    case .olderThanTest:
      let isRoot: Bool = survivor.flowsAbove.count < (survivor.isScreen ? 2 : 1)
      return state.object.isInherited && isRoot && survivor.hold == nil
    case .rootOfApp:
      let isRoot: Bool = survivor.flowsAbove.isEmpty && state.opener == nil && survivor.hold == nil
      return state.isScreenless && isRoot && !evidence.isAfterTeardown && !evidence.isInCycle
    case .cachedScreen:
      return survivor.isScreen && evidence.isInScreenCache
    case .shownAgain:
      guard state.use.cameBack else { return false }
      if survivor.isScreen { return survivor.flowsAbove.first?.object.isAlive != false }
      // A flow that its parent forgot comes back too, when it answers a link. A list or a closure is no cache.
      return evidence.holderPaths.contains { $0.isPlain || $0.isKeyedCache && state.use.startedOver }
    case .constantProperty:
      return state.object.isCoordinator && survivor.hold?.hops.isConstant == true
    case .partOfRouter:
      guard case .state = survivor.exit?.source, let hold = survivor.hold, let router = hold.holder else {
        return false
      }
      let isOlderThanRouter: Bool = state.object.isCoordinator && state.object.index < router.objectCountAtPlaces
      return router.isRouter && hold.hops.count == 1 && hold.hops.isPlain && isOlderThanRouter
    case .hiddenWindow:
      let isInProperty: Bool = survivor.hold?.hops.contains(where: \.isAppCollection) == false
      return survivor.isScreen && survivor.exit?.wasHidden == true && isInProperty
    case .madeBySystem:
      return state.object.wasMadeBySystem
    case .sharedModel:
      return survivor.isModel && (evidence.isUsedByLiveScreen || evidence.modelPaths.contains(where: \.isPlain))
    case .olderModel:
      return survivor.isModel && state.object.age == .older
    case .cachedModel:
      guard survivor.isModel, evidence.isInCollectionOfApp else { return false }
      return !evidence.isInPileOfModels && !evidence.isInPileOfUndatedModels
    case .eventSource:
      return survivor.isModel && evidence.isHeldOnlyByItsTokens
    case .partOfLibrary:
      return survivor.isModel && Self.reactiveLibraries.contains(state.object.module ?? "")
    case .heldByTestCase:
      return (evidence.isInPropertyOfTestCase || evidence.isInVariableOfTest) && !evidence.hasHolderInApp
    case .heldBySpy:
      // The real router would have called the completion that breaks an open flow's cycle.
      return evidence.isHeldBySpy && (evidence.wasOpenAtEnd || !evidence.hasHolderInApp)
    case .invalidTimer:
      return survivor.hold == nil && evidence.isHeldOnlyByInvalidTimer
    case .partOfExcused:
      return survivor.hold == nil && evidence.isHeldByExcused
    }
  }
}
