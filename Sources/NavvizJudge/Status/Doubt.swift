import NavvizTrace

/// The reasons for which navviz cannot tell whether an object has leaked, in the order in which they are tried. A test
/// that has a doubt is not fully judged.
///
/// To add a reason, add a case, its evidence in `applies(to:)`, its words, and a test of its name in `DoubtTests`.
package enum Doubt: CaseIterable, Sendable {
  case neverSettled
  case screenMayRemain
  case secondMockRouter
  case unclaimedScreen
  case outsideWindow
  case uncalledCompletion
  case cleanUpInView
  case guessedOwner
  case noScreenOfItsOwn
  case undatedModel
  case wentWithOwner
  case unlikeKnownLeak
  case heldByTestDouble
  case heldBySystem
  case failedSelfTest
  case unreadTestCase
  case neverJudged

  package var reason: String {
    switch self {
    case .neverSettled: "the test ended before navigation settled"
    case .screenMayRemain: "navviz could not see whether that screen was still in use"
    case .secondMockRouter: "a mock router of its own still lists a screen"
    case .unclaimedScreen: "it showed no screen, but one that its parent showed next may have been its own"
    case .outsideWindow: "its stack is in no window, where UIKit sends no didShow and no appearance calls"
    case .uncalledCompletion: "the mock router removed its screen and did not call the completion"
    case .cleanUpInView: "a SwiftUI view may clear that as its screen leaves, and no view runs"
    case .guessedOwner: "only timing or position says which screens were its own"
    case .noScreenOfItsOwn: "it has no screen of its own, and may be meant to stay between its children"
    case .undatedModel: "several like it stay in a collection, and navviz could not see whether their screens made them"
    case .wentWithOwner: "it went with its app or its parent, before its grace period was over"
    case .unlikeKnownLeak: "it got no wait, as it was held like a known leak, and unlike that leak it went with its app"
    case .heldByTestDouble: "an object that the test made holds it, which may be a spy or a service of the app"
    case .unreadTestCase: "the test case may hold it, and its properties were not all read"
    case .heldBySystem: "only objects of the system hold it, which may keep it for a while or for good"
    case .failedSelfTest: "a part of navviz that its verdict needs does not work here"
    case .neverJudged: "the recording ended before it was judged"
    }
  }

  /// How to get a verdict.
  package var advice: String {
    switch self {
    case .neverSettled: "Await settle() to get a verdict."
    case .screenMayRemain:
      "If it was, keep the flow in its parent. To get a verdict, await settle() after showing it, or in a running app stay on that screen for the grace period."
    case .secondMockRouter: "If the flow is over, empty that mock's list as its screen leaves to get a verdict."
    case .unclaimedScreen: "State that screen's owner with Navviz.assign(screen:to:), or the place's `owner` closure."
    case .outsideWindow: "Make the stack a window's root to get a verdict."
    case .uncalledCompletion: "Have the mock call it, as the real router does, to get a verdict."
    case .cleanUpInView: "Declare that clean-up with the place's `onDismiss` or `onPop` to get a verdict."
    case .guessedOwner: "State the screen's owner with Navviz.assign(screen:to:), or record a debug build."
    case .noScreenOfItsOwn: "If it is, track it with `lifetime: .reusable`. If not, remove it with its last child."
    case .undatedModel:
      "If they did, remove each as its screen leaves. Link NavvizRecorderKit, or write a test, to get a verdict."
    case .wentWithOwner: "Keep those until the test's body ends, or for the grace period."
    case .unlikeKnownLeak: "Run this test alone to get a verdict."
    case .heldByTestDouble: "Have a spy hold it weakly, or state the spy with Navviz.track(mockRouter:showing:)."
    case .unreadTestCase: "Record without --no-heap."
    case .heldBySystem: "If you handed it to the system, take it back. If not, there is nothing to mend."
    case .failedSelfTest: "Run `navviz doctor` with the same command."
    case .neverJudged: "Let the test or the app run on for the grace period, or shorten that with --grace."
    }
  }

  func applies(to evidence: Evidence) -> Bool {
    let survivor: Survivor = evidence.survivor
    let hasKnownHolder: Bool = survivor.hold != nil
    switch self {
    case .neverSettled, .screenMayRemain, .secondMockRouter:
      // These arise from an event, which leaves no evidence in the graph.
      return survivor.earlierDoubt == self
    case .unclaimedScreen:
      return survivor.possibleScreen != nil && !survivor.wasOpenedLater
    case .outsideWindow:
      return hasKnownHolder && !survivor.isModel && survivor.exit?.wasOutsideWindow == true && evidence.mayNeedWindow
    case .uncalledCompletion:
      return evidence.hasUncalledCompletion
    case .cleanUpInView:
      return evidence.mayBeClearedByView
    case .guessedOwner:
      return evidence.isOwnerGuessed && (hasKnownHolder || !evidence.isInCycle)
    case .noScreenOfItsOwn:
      guard survivor.state.isScreenless, !evidence.isInPileOfFlows else { return false }
      if let hold = survivor.hold { return !hold.hops.hasClosure }
      return !survivor.object.wasSearchedFor && !evidence.isInCycle
    case .undatedModel:
      return evidence.isInPileOfUndatedModels
    case .wentWithOwner:
      return survivor.wentWithOwner
    case .unlikeKnownLeak:
      return evidence.hasEndedUnlikeItsBug
    case .heldByTestDouble:
      return evidence.isInTestDouble && !evidence.hasHolderInApp
    case .unreadTestCase:
      return !hasKnownHolder && evidence.isTestCaseUnread && !evidence.isInCycle
    case .heldBySystem:
      return evidence.isHeldOnlyBySystem
    case .failedSelfTest:
      if evidence.failedMechanisms.contains(.swizzles) { return true }
      return !evidence.failedMechanisms.isDisjoint(with: Mechanism.ofHolders) && !evidence.hasHolderInApp
    case .neverJudged:
      return evidence.hasRecordingEnded && (!hasKnownHolder || evidence.isInRunningApp)
    }
  }
}
