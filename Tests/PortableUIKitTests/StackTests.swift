import NavvizTesting
import PortableUIKit
import Testing

@MainActor
struct StackTests {
  @Test func aPushOrPopChangesTheStackBeforeReturning() async {
    let rig = await Rig("A")
    rig.stack.pushViewController(Probe("B"), animated: true)
    #expect(rig.titles == ["A", "B"])
    await rig.user.settle()
    #expect(rig.stack.popViewController(animated: true)?.title == "B")
    #expect(rig.titles == ["A"])
  }

  @Test func aLongPopListsTheOldTopFirstUntilLayout() async throws {
    let rig = await Rig("A", "B", "C")
    var seen: [String] = []
    try #require(rig.stack.viewControllers.first as? Probe).onWillAppear = { [weak stack = rig.stack] in
      seen = stack?.viewControllers.compactMap(\.title) ?? []
    }
    #expect(rig.stack.popToRootViewController(animated: true)?.map(\.title) == ["B", "C"])
    await rig.user.settle()
    #expect(seen == ["C", "A"])
    #expect(rig.titles == ["A"])
  }

  @Test func poppingTheRootChangesNothing() async {
    let rig = await Rig("A")
    #expect(rig.stack.popViewController(animated: true) == nil)
    await rig.user.settle()
    #expect(rig.titles == ["A"])
    #expect(rig.log.take().isEmpty)
  }

  @Test func aChangeDuringATransitionWaitsForIt() async {
    let rig = await Rig("A")
    rig.stack.pushViewController(Probe("B"), animated: true)
    rig.stack.pushViewController(Probe("C"), animated: true)
    #expect(rig.stack.popViewController(animated: true) == nil)
    #expect(rig.titles == ["A", "B"])
    await rig.user.settle()
    #expect(rig.log.take("didShow") == ["didShow B", "didShow C", "didShow B"])
  }

  @Test(arguments: [false, true]) func aTransactionEndsOnceAfterItsTransition(pops: Bool) async {
    let rig = await Rig("A", "B")
    var wereRunning: [Bool] = []
    CATransaction.begin()
    CATransaction.setCompletionBlock { wereRunning.append(rig.stack.transitionCoordinator != nil) }
    if pops { rig.stack.popViewController(animated: true) }
    CATransaction.commit()
    await rig.user.settle()
    #expect(wereRunning == [false])
  }

  @Test func outsideAWindowTheStackChangesInSilence() async {
    let rig = await Rig("A", "B")
    let cover = Probe("cover")
    cover.modalPresentationStyle = .fullScreen
    await rig.present(cover)
    let (detached, tabs) = (UINavigationController(rootViewController: Probe("X")), UITabBarController())
    let unselected = UINavigationController(rootViewController: Probe("Y"))
    tabs.viewControllers = [Probe("first"), unselected]
    await rig.present(tabs, from: cover)
    (detached.delegate, unselected.delegate) = (rig.log, rig.log)
    rig.log.take()
    for stack in [rig.stack, detached, unselected] { stack.pushViewController(Probe("new"), animated: true) }
    await rig.user.settle()
    #expect([rig.stack, detached, unselected].map(\.viewControllers.count) == [3, 2, 2])
    #expect(rig.log.take("didShow").isEmpty)
  }

  @Test func aPushRunsItsCallbacksInOrder() async {
    let rig = await Rig("A")
    rig.stack.pushViewController(Probe("B", rig.log), animated: true)
    await rig.user.settle()
    #expect(
      rig.log.take("Move", "ppear") == [
        "B willMove", "A willDisappear", "B willAppear", "A didDisappear", "B didAppear", "B didMove",
      ])
  }

  @Test func aPopRunsItsCallbacksInOrder() async throws {
    let rig = await Rig("A", "B")
    let leaver = try #require(rig.stack.popViewController(animated: true) as? Probe)
    await rig.user.settle()
    #expect(
      rig.log.take("Move", "ppear") == [
        "B willMove(nil)", "B willDisappear", "A willAppear", "B didDisappear", "B didMove(nil)", "A didAppear",
      ])
    #expect(leaver.flagsWhenLeaving?.isMoving == true)
    #expect(leaver.flagsWhenLeaving?.isDismissed == false)
  }

  @Test(arguments: [true, false]) func didShowHasACoordinatorOnlyIfAnimated(animated: Bool) async {
    let rig = await Rig("A", "B")
    var from: String?
    rig.log.onDidShow = { from = $0.transitionCoordinator?.viewController(forKey: .from)?.title }
    rig.stack.popViewController(animated: animated)
    await rig.user.settle()
    #expect(from == (animated ? "B" : nil))
    #expect(rig.log.take("Show") == ["willShow A", "didShow A"])
  }

  @Test func aLongPressReportsOnlyItsEnds() async throws {
    let rig = await Rig("A", "B", "C")
    var from: String?
    rig.log.onDidShow = { from = $0.transitionCoordinator?.viewController(forKey: .from)?.title }
    try await rig.user.longPressBack(to: rig.stack.viewControllers[0])
    #expect(from == "C")
    #expect(rig.log.take("B did", "B willDis", "didShow") == ["B didMove(nil)", "didShow A"])
  }

  @Test func settingTheStackPopsIfTheNewTopWasInIt() async {
    final class Recorder: NSObject, UINavigationControllerDelegate {
      var operations: [UINavigationController.Operation] = []
      func navigationController(
        _: UINavigationController, animationControllerFor operation: UINavigationController.Operation,
        from: UIViewController, to: UIViewController
      ) -> (any UIViewControllerAnimatedTransitioning)? {
        operations.append(operation)
        return nil
      }
    }
    let (rig, recorder) = (await Rig("A", "B"), Recorder())
    rig.stack.delegate = recorder
    for screens in [[rig.stack.viewControllers[0]], [Probe("C")]] {
      rig.stack.setViewControllers(screens, animated: true)
      await rig.user.settle()
    }
    #expect(recorder.operations == [.pop, .push])
  }

  @Test func aContainerThatLeavesTellsItsChildrenLittle() async {
    let rig = await Rig("A")
    let inner = Probe("inner", rig.log)
    await rig.present(UINavigationController(rootViewController: inner))
    rig.log.take()
    rig.stack.dismiss(animated: true)
    await rig.user.settle()
    #expect(rig.log.take("inner") == ["inner willDisappear", "inner didDisappear"])
    #expect(inner.flagsWhenLeaving?.isMoving == false)
    #expect(inner.flagsWhenLeaving?.isDismissed == false)
  }

  @Test func anEmbeddedScreenAppearsWithItsParent() async {
    let rig = await Rig("A")
    let (parent, child) = (Probe("parent"), Probe("child", rig.log))
    parent.addChild(child)
    parent.view.addSubview(child.view)
    child.didMove(toParent: parent)
    rig.stack.pushViewController(parent, animated: true)
    await rig.user.settle()
    #expect(rig.log.take("child") == ["child willMove", "child didMove", "child willAppear", "child didAppear"])
    #expect(child.navigationController === rig.stack)
  }
}
