import NavvizTesting
import PortableUIKit
import Testing

/// Sound code that keeps a screen which has left its container, because the user can return to it.
@MainActor @Suite(.navviz)
struct KeptForLater {
  @Test func dataSourceKeepsAFixedListOfPages() async {
    let app: App = await App()
    let pager = FixedPager(pages: [DetailScreen(), DetailScreen()])
    await turnThePage(of: pager, in: app)
    #expect(pager.pages[0].parent == nil)
  }

  @Test func eachPageHasAFlow() async {
    let app: App = await App()
    let pages: [UIViewController] = (0..<2).map { _ in
      let child = Child(router: app.parent.router)
      let page = DetailScreen()
      child.screen = page
      page.weakDelegate = child
      app.parent.addChild(child)
      return page
    }
    await turnThePage(of: FixedPager(pages: pages), in: app)
    #expect(app.parent.childCoordinators.count == 2)
  }

  @Test func navigationItemKeepsACancelledSearch() async {
    let app: App = await App()
    let item: UINavigationItem = app.stack.viewControllers[0].navigationItem
    item.searchController = UISearchController(searchResultsController: DetailScreen())
    item.searchController?.isActive = true
    await app.user.settle()
    #expect(item.searchController?.searchResultsController?.viewIfLoaded?.window != nil)
    item.searchController?.isActive = false
    await app.user.settle()
    withExtendedLifetime(app) {}
  }

  private func turnThePage(of pager: FixedPager, in app: App) async {
    let controller = UIPageViewController(
      transitionStyle: .scroll, navigationOrientation: .horizontal)
    app.parent.kept = pager
    controller.dataSource = pager
    controller.setViewControllers([pager.pages[0]], direction: .forward, animated: false)
    app.parent.router.push(controller)
    await app.user.settle()
    #expect(controller.simulateSwipe(.forward))
    await app.user.settle()
  }
}

private final class FixedPager: NSObject, UIPageViewControllerDataSource {
  let pages: [UIViewController]

  init(pages: [UIViewController]) { self.pages = pages }

  func pageViewController(_: UIPageViewController, viewControllerBefore page: UIViewController) -> UIViewController? {
    pages.prefix { $0 !== page }.last
  }

  func pageViewController(_: UIPageViewController, viewControllerAfter page: UIViewController) -> UIViewController? {
    pages.drop { $0 !== page }.dropFirst().first
  }
}
