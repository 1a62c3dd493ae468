import NavvizTesting
import PortableUIKit
import Testing

/// A split view on an upright phone, where it is collapsed.
@MainActor
struct SplitViewTests {
  private final class Delegate: NSObject, UISplitViewControllerDelegate {
    func splitViewController(
      _ splitViewController: UISplitViewController, collapseSecondary secondaryViewController: UIViewController,
      onto primaryViewController: UIViewController
    ) -> Bool { true }

    func splitViewController(
      _ splitViewController: UISplitViewController, showDetail vc: UIViewController, sender: Any?
    ) -> Bool { true }

    func splitViewController(
      _ svc: UISplitViewController,
      topColumnForCollapsingToProposedTopColumn proposedTopColumn: UISplitViewController.Column
    ) -> UISplitViewController.Column { .primary }
  }

  private let list = Probe("list")
  private let user = NavigationDriver(window: UIWindow(frame: UIScreen.main.bounds))

  private func display(_ split: UISplitViewController) async {
    user.window.rootViewController = split
    user.window.makeKeyAndVisible()
    await user.settle()
  }

  @Test func collapsingPushesTheSecondaryOnThePrimaryStack() async {
    let split = UISplitViewController()
    let stack = UINavigationController(rootViewController: list)
    let detailStack = UINavigationController(rootViewController: Probe("detail"))
    split.viewControllers = [stack, detailStack]
    await display(split)
    #expect(split.isCollapsed)
    #expect(split.viewControllers == [stack])
    #expect(stack.viewControllers == [list, detailStack])
    #expect(detailStack.splitViewController === split)
  }

  @Test func theDelegateCanTakeOverCollapsingAndShowing() async {
    let split = UISplitViewController()
    let delegate = Delegate()
    let stack = UINavigationController(rootViewController: list)
    split.delegate = delegate
    split.viewControllers = [stack, Probe("placeholder")]
    await display(split)
    list.showDetailViewController(Probe("detail"), sender: nil)
    await user.settle()
    #expect(stack.viewControllers == [list])
    withExtendedLifetime(delegate) {}
  }

  @Test func aDetailIsPushedAndCanBeLeft() async throws {
    let split = UISplitViewController()
    let stack = UINavigationController(rootViewController: list)
    let log = Log()
    split.viewControllers = [stack]
    await display(split)
    list.showDetailViewController(Probe("detail", log), sender: nil)
    await user.settle()
    #expect(stack.topViewController?.title == "detail")
    try await user.tapBack()
    #expect(
      log.take("ppear") == ["detail willAppear", "detail didAppear", "detail willDisappear", "detail didDisappear"])
  }

  @Test func aDetailIsPresentedIfThereIsNoStack() async {
    let split = UISplitViewController()
    split.viewControllers = [list]
    await display(split)
    list.showDetailViewController(Probe("detail"), sender: nil)
    await user.settle()
    #expect(split.presentedViewController?.title == "detail")
  }

  @Test func aColumnGetsAStackAndIsShownOnRequest() async {
    let split = UISplitViewController(style: .doubleColumn)
    let delegate = Delegate()
    let detail = Probe("detail")
    split.delegate = delegate
    split.setViewController(list, for: .primary)
    split.setViewController(detail, for: .secondary)
    await display(split)
    #expect(list.navigationController != nil)
    #expect(detail.viewIfLoaded?.window == nil)

    split.show(.secondary)
    await user.settle()
    #expect(detail.viewIfLoaded?.window === user.window)

    split.show(.primary)
    await user.settle()
    #expect(detail.viewIfLoaded?.window == nil)
    #expect(split.viewController(for: .secondary) === detail)
    withExtendedLifetime(delegate) {}
  }

  @Test func theCompactColumnReplacesTheOthers() async {
    let split = UISplitViewController(style: .doubleColumn)
    let compact = Probe("compact")
    split.setViewController(list, for: .primary)
    split.setViewController(compact, for: .compact)
    await display(split)
    #expect(compact.viewIfLoaded?.window === user.window)
    #expect(list.viewIfLoaded?.window == nil)
  }
}
