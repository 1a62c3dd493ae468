import NavvizTesting
import PortableUIKit
import Testing

@MainActor
struct PageViewTests {
  @Test func aNewPageReplacesTheOldOneBeforeTheCompletion() async {
    let log = Log()
    let pages = UIPageViewController(transitionStyle: .scroll, navigationOrientation: .horizontal)
    let first = Probe("first", log)
    let second = Probe("second", log)
    let user = NavigationDriver(window: UIWindow(frame: UIScreen.main.bounds))
    pages.setViewControllers([first], direction: .forward, animated: false)
    user.window.rootViewController = pages
    user.window.makeKeyAndVisible()
    await user.settle()
    #expect(log.take("ppear") == ["first willAppear", "first didAppear"])

    await withCheckedContinuation { (continuation: CheckedContinuation<Void, Never>) in
      pages.setViewControllers([second], direction: .forward, animated: true) { _ in continuation.resume() }
    }
    #expect(
      log.take("ppear").sorted() == [
        "first didDisappear", "first willDisappear", "second didAppear", "second willAppear",
      ])
    #expect(pages.viewControllers == [second])
    #expect(second.parent === pages)
  }
}
