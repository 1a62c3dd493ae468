import NavvizTesting
import PortableUIKit
import Testing

@MainActor
struct OwnershipTests {
  @Test func containersOwnTheirContentAndNothingOwnsThem() async {
    let (screen, stack, tabs) = (WeakBox(), WeakBox(), WeakBox())
    let user = NavigationDriver(window: UIWindow(frame: UIScreen.main.bounds))
    var survivor: UIViewController?
    do {
      let (inner, outer) = (UINavigationController(rootViewController: Probe("A")), UITabBarController())
      outer.viewControllers = [inner]
      user.window.rootViewController = outer
      (screen.object, stack.object, tabs.object) = (inner.topViewController, inner, outer)
    }
    await user.settle()
    survivor = screen.object as? UIViewController
    #expect(survivor?.navigationController === stack.object)
    #expect(survivor?.tabBarController === tabs.object)
    user.window.rootViewController = Probe("B")
    await user.settle()
    #expect(stack.object == nil)
    #expect(tabs.object == nil)
    #expect(survivor?.parent == nil)
  }

  @Test func delegatesAndTargetsAreWeak() async {
    let rig = await Rig("A")
    let sheet = await rig.present(Probe("sheet"))
    let item = UIBarButtonItem(title: "Go", style: .plain, target: nil, action: nil)
    do {
      let delegate = Log()
      (rig.stack.delegate, item.target) = (delegate, delegate)
      sheet.presentationController?.delegate = delegate
    }
    #expect(rig.stack.delegate == nil)
    #expect(item.target == nil)
    #expect(sheet.presentationController?.delegate == nil)
  }

  @Test func presentationIsAnsweredForAncestors() async {
    let (rig, inner) = (await Rig("A"), Probe("inner"))
    let modal = await rig.present(UINavigationController(rootViewController: inner), from: rig.stack.topViewController)
    #expect(inner.presentingViewController === rig.stack)
    #expect(rig.stack.topViewController?.presentedViewController === modal)
    #expect(rig.stack.presentedViewController === modal)
  }

  @Test func replacingTheRootLeavesItsModalUpAndBothAlive() async {
    let (presenter, modal) = (WeakBox(), WeakBox())
    let rig = await Rig("A")
    do {
      let root = Probe("old")
      rig.user.window.rootViewController = root
      await rig.user.settle()
      (presenter.object, modal.object) = (root, await rig.present(Probe("modal"), from: root))
    }
    rig.user.window.rootViewController = rig.stack
    await rig.user.settle()
    #expect(modal.object != nil)
    #expect((presenter.object as? UIViewController)?.presentedViewController === modal.object)
  }

  @Test func anEarlyPresentationControllerKeepsItsStyle() async {
    let (rig, modal) = (await Rig("A"), Probe("modal"))
    modal.modalPresentationStyle = .formSheet
    let early = modal.presentationController
    modal.modalPresentationStyle = .fullScreen
    await rig.present(modal)
    #expect(modal.presentationController === early)
    #expect(early?.presentationStyle == .formSheet)
  }

  @Test func anEarlyPresentationControllerLeaksUnlessPresented() async {
    let rig = await Rig("A")
    let (never, shown) = (WeakBox(), WeakBox())
    for box in [never, shown] {
      let modal = Probe("modal")
      box.object = modal
      modal.presentationController?.delegate = rig.log
      if box === shown { await rig.present(modal) }
    }
    rig.stack.dismiss(animated: true)
    await rig.user.settle()
    #expect(never.object != nil)
    #expect(shown.object == nil)
  }

  @Test func aBarItemKeepsItsActionsCaptures() async throws {
    let (rig, captured) = (await Rig("A"), WeakBox())
    do {
      let probe = Probe("captured", rig.log)
      captured.object = probe
      rig.stack.topViewController?.navigationItem.rightBarButtonItem = UIBarButtonItem(
        title: "Go", primaryAction: UIAction { _ in probe.viewDidAppear(false) })
    }
    try await rig.user.tapBarItem("Go")
    #expect(rig.log.take() == ["captured didAppear"])
    rig.stack.topViewController?.navigationItem.rightBarButtonItem = nil
    #expect(captured.object == nil)
  }

  @Test func aPoppedScreenLivesThroughItsTransition() async {
    let rig = await Rig("A", "B")
    let popped = WeakBox(rig.stack.popViewController(animated: true))
    #expect(popped.object != nil)
    await rig.user.settle()
    #expect(popped.object == nil)
  }
}
