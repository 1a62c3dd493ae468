import NavvizTesting
import PortableUIKit
import Testing

@MainActor
struct ModalTests {
  @Test func aSecondOrWindowlessPresentationIsIgnored() async {
    let rig = await Rig("A")
    let (first, detached) = (await rig.present(Probe("first")), Probe("detached"))
    for presenter in [rig.stack, detached] {
      presenter.present(Probe("late"), animated: true) { rig.log.add("completed") }
    }
    await rig.user.settle()
    #expect(rig.stack.presentedViewController === first)
    #expect(detached.presentedViewController == nil)
    #expect(rig.log.take("completed").isEmpty)
  }

  @Test(arguments: [UIModalPresentationStyle.automatic, .fullScreen])
  func onlyAFullScreenModalRemovesItsPresenter(style: UIModalPresentationStyle) async {
    let (rig, modal) = (await Rig("A"), Probe("modal"))
    modal.modalPresentationStyle = style
    await rig.present(modal)
    modal.dismiss(animated: true)
    await rig.user.settle()
    let all = ["A willDisappear", "A didDisappear", "A willAppear", "A didAppear"]
    #expect(rig.log.take("ppear") == (style == .fullScreen ? all : []))
  }

  @Test func dismissRemovesWhatIsAboveOrElseItself() async {
    let rig = await Rig("A")
    let first = await rig.present(Probe("first"))
    let second = await rig.present(Probe("second"), from: first)
    await rig.present(Probe("third"), from: second)
    first.dismiss(animated: true)
    await rig.user.settle()
    #expect(rig.stack.presentedViewController === first)
    #expect(first.presentedViewController == nil)
    first.dismiss(animated: true)
    await rig.user.settle()
    #expect(rig.stack.presentedViewController == nil)
    #expect(first.flagsWhenLeaving?.isDismissed == true)
  }

  @Test func twoQuickDismissalsRemoveAChildAndThenTheModal() async {
    let rig = await Rig("A")
    let middle = await rig.present(Probe("middle"))
    await rig.present(Probe("top"), from: middle)
    for _ in 1...2 { middle.dismiss(animated: true) }
    await rig.user.settle()
    #expect(rig.stack.presentedViewController == nil)
  }

  @Test(arguments: [true, false]) func completionsFollowTheAppearanceCalls(animated: Bool) async {
    let rig = await Rig("A")
    rig.stack.present(Probe("modal", rig.log), animated: animated) { rig.log.add("presented") }
    await rig.user.settle()
    rig.stack.presentedViewController?.presentationController?.delegate = rig.log
    rig.stack.dismiss(animated: animated) { rig.log.add("dismissed") }
    await rig.user.settle()
    // The presentation delegate hears nothing of a dismissal from code.
    #expect(
      rig.log.take() == [
        "modal willAppear", "modal didAppear", "presented", "modal willDisappear", "modal didDisappear", "dismissed",
      ])
  }

  @Test func aSwipeDownTellsTheDelegate() async throws {
    let rig = await Rig("A")
    await rig.present(Probe("modal")).presentationController?.delegate = rig.log
    try await rig.user.swipeDown()
    #expect(rig.log.take("sheet") == ["sheet shouldDismiss", "sheet willDismiss", "sheet didDismiss"])
    #expect(rig.stack.presentedViewController == nil)
  }

  @Test(arguments: [true, false]) func aRefusedSwipeIsReportedAsAnAttempt(isPinned: Bool) async {
    let rig = await Rig("A")
    let modal = await rig.present(Probe("modal"))
    modal.presentationController?.delegate = rig.log
    (modal.isModalInPresentation, rig.log.allowsDismissal) = (isPinned, isPinned)
    let error = await #expect(throws: GestureError.self) { try await rig.user.swipeDown() }
    #expect(error?.reason == .notDismissible)
    #expect(rig.stack.presentedViewController === modal)
    #expect(rig.log.take("willDismiss", "didDismiss", "Attempt") == ["sheet didAttempt"])
  }
}
