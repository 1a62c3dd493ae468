import NavvizTesting
import PortableUIKit
import Testing

@MainActor
struct GestureTests {
  @Test func aLeftItemOrAHiddenBarDisablesTheSwipeUntilItsDelegateIsReplaced() async throws {
    for hidesBar in [true, false] {
      let rig = await Rig("A", "B")
      rig.stack.isNavigationBarHidden = hidesBar
      if !hidesBar { rig.stack.topViewController?.navigationItem.leftBarButtonItem = UIBarButtonItem(title: "Menu") }
      #expect(await #expect(throws: GestureError.self) { try await rig.user.swipeBack() }?.reason == .disabled)
      rig.stack.interactivePopGestureRecognizer?.delegate = nil
      try await rig.user.swipeBack()
      #expect(rig.titles == ["A"])
    }
  }

  @Test(arguments: [true, false]) func aRetapPopsToTheRootUnlessRefused(isAllowed: Bool) async throws {
    final class Gate: NSObject, UITabBarControllerDelegate {
      var isOpen = true
      func tabBarController(_: UITabBarController, shouldSelect: UIViewController) -> Bool { isOpen }
    }
    let (rig, tabs, gate) = (await Rig("A", "B", "C"), UITabBarController(), Gate())
    rig.user.window.rootViewController = tabs
    tabs.viewControllers = [rig.stack, Probe("other")]
    (tabs.delegate, gate.isOpen) = (gate, isAllowed)
    try await rig.user.tapTab(0)
    #expect(rig.titles == (isAllowed ? ["A"] : ["A", "B", "C"]))
  }

  @Test func aTabSwitchSendsAppearanceCalls() async throws {
    let (rig, tabs) = (await Rig("A"), UITabBarController())
    tabs.viewControllers = [Probe("one", rig.log), Probe("two", rig.log)]
    await rig.present(tabs)
    rig.log.take()
    try await rig.user.tapTab(1)
    #expect(Set(rig.log.take()) == ["one willDisappear", "two willAppear", "one didDisappear", "two didAppear"])
    #expect(tabs.selectedViewController?.title == "two")
  }
}

@MainActor
struct InteractiveTests {
  @Test func aSwipePopsBeforeItsOutcomeIsKnown() async throws {
    let rig = await Rig("A", "B")
    let top = try #require(rig.stack.topViewController as? Probe)
    var during: (count: Int, isInteractive: Bool?)?
    rig.log.onWillShow = { during = ($0.viewControllers.count, $0.transitionCoordinator?.isInteractive) }
    try await rig.user.swipeBack(cancelled: true)
    #expect(during?.count == 1)
    #expect(during?.isInteractive == true)
    #expect(top.flagsWhenLeaving?.isMoving == true)
  }

  @Test func aCancelledSwipeRestoresTheStack() async throws {
    let rig = await Rig("A", "B")
    try await rig.user.swipeBack(cancelled: true)
    let calls = ["B willDisappear", "A willAppear", "A willDisappear", "A didDisappear", "B willAppear", "B didAppear"]
    #expect(rig.log.take("ppear", "didMove") == calls)
    #expect(rig.titles == ["A", "B"])
  }

  @Test func aCancelledSwipeDownEndsWithoutDidDismiss() async throws {
    let rig = await Rig("A")
    let modal = await rig.present(Probe("modal"))
    modal.presentationController?.delegate = rig.log
    try await rig.user.swipeDown(cancelled: true)
    #expect(rig.log.take("sheet") == ["sheet shouldDismiss", "sheet willDismiss"])
    #expect(rig.stack.presentedViewController === modal)
    #expect(!modal.isBeingDismissed)
  }
}

/// Skipped on UIKit, where a replayed swipe does not go through a recognizer and the content swipe needs iOS 26.
@MainActor @Suite(.enabled(if: NSClassFromString("UIApplication") == nil))
struct RecognizerTests {
  @Test func aSwipeOnTheRootBlocksLaterPushes() async throws {
    let rig = await Rig("A")
    rig.stack.interactivePopGestureRecognizer?.delegate = nil
    try await rig.user.swipeBack()
    rig.stack.pushViewController(Probe("B"), animated: true)
    await rig.user.settle()
    #expect(rig.titles == ["A"])
  }

  @Test func theContentSwipeIsDisabledSeparately() async throws {
    let rig = await Rig("A", "B")
    rig.stack.interactivePopGestureRecognizer?.isEnabled = false
    await #expect(throws: GestureError.self) { try await rig.user.swipeBack() }
    try await rig.user.swipeBack(from: .content)
    #expect(rig.titles == ["A"])
  }
}
