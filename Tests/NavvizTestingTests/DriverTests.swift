import NavvizTesting
import PortableUIKit
import Testing

@MainActor
struct DriverTests {
  private let stack = UINavigationController()
  private let tabs = UITabBarController()
  private let user = NavigationDriver(window: UIWindow())
  private let root = UIViewController()
  private let top = UIViewController()

  init() {
    stack.viewControllers = [root, top]
    tabs.viewControllers = [stack, UIViewController()]
    user.window.rootViewController = tabs
  }

  private func expectRefusal(_ reason: GestureError.Reason, _ words: String, _ gesture: () async throws -> Void) async {
    let error = await #expect(throws: GestureError.self) { try await gesture() }
    #expect(error?.reason == reason && error?.description.contains(words) == true, "\(error?.description ?? "")")
  }

  @Test func backNeedsAButton() async throws {
    top.navigationItem.hidesBackButton = true
    await expectRefusal(.noBackButton, "hidesBackButton") { try await user.tapBack() }
    await expectRefusal(.noBackButton, "hidesBackButton") { try await user.longPressBack(to: root) }
    top.navigationItem.hidesBackButton = false
    top.navigationItem.leftBarButtonItem = UIBarButtonItem(title: "Menu")
    await expectRefusal(.noBackButton, "left bar item") { try await user.tapBack() }
    top.navigationItem.leftItemsSupplementBackButton = true
    try await user.tapBack()
    await expectRefusal(.noBackButton, "is the root") { try await user.tapBack() }
    await expectRefusal(.noBackButton, "is the root") { try await user.swipeBack() }
  }

  @Test func aModalCoversWhatIsBeneath() async {
    let item = UIBarButtonItem(title: "Edit", primaryAction: UIAction { _ in })
    top.navigationItem.rightBarButtonItem = item
    tabs.present(UIViewController(), animated: true)
    await expectRefusal(.covered, "under the modal") { try await user.tapBack() }
    await expectRefusal(.covered, "under the modal") { try await user.swipeBack() }
    await expectRefusal(.covered, "under the modal") { try await user.longPressBack(to: root) }
    await expectRefusal(.covered, "under the modal") { try await user.tapTab(1) }
    await expectRefusal(.covered, "no visible bar") { try await user.tapBarItem(item) }
    #expect(stack.viewControllers.count == 2)
  }

  @Test func onlyASheetIsSwipedDown() async {
    await expectRefusal(.notFound, "Nothing is presented") { try await user.swipeDown() }
    let modal = UIViewController()
    modal.modalPresentationStyle = .fullScreen
    tabs.present(modal, animated: true)
    await expectRefusal(.notDismissible, "not presented as a sheet") { try await user.swipeDown() }
  }

  @Test func aScreenInsideASheetCanPinIt() async {
    let inner = UIViewController()
    inner.isModalInPresentation = true
    tabs.present(UINavigationController(rootViewController: inner), animated: true)
    await expectRefusal(.notDismissible, "isModalInPresentation") { try await user.swipeDown() }
  }

  @Test func missingControlsAreNamed() async {
    top.navigationItem.rightBarButtonItem = UIBarButtonItem(systemItem: .done, primaryAction: UIAction { _ in })
    await expectRefusal(.notFound, "There are: Done") { try await user.tapBarItem("Save") }
    await expectRefusal(.notFound, "the bar has 2") { try await user.tapTab(2) }
    await expectRefusal(.notFound, "not beneath") { try await user.longPressBack(to: top) }
    top.navigationItem.rightBarButtonItem?.isEnabled = false
    await expectRefusal(.disabled, "disabled") { try await user.tapBarItem("Done") }
    top.hidesBottomBarWhenPushed = true
    await expectRefusal(.covered, "hidden") { try await user.tapTab(1) }
    await expectRefusal(.notFound, "no root") { try await NavigationDriver(window: UIWindow()).tapBack() }
  }

  @Test(arguments: [UIControl.Event.touchUpInside, .primaryActionTriggered])
  func aCustomViewIsTappedUnlessItIsDisabled(event: UIControl.Event) async throws {
    var tapCount: Int = 0
    let button = UIButton(type: .system)
    button.addAction(UIAction { _ in tapCount += 1 }, for: event)
    top.navigationItem.rightBarButtonItem = UIBarButtonItem(customView: button)
    try await user.tapBarItem(at: 0)
    button.isEnabled = false
    await expectRefusal(.disabled, "disabled") { try await user.tapBarItem(at: 0) }
    #expect(tapCount == 1)
  }
}
