#if !canImport(UIKit)
  import NavvizTesting
  import PortableUIKit
  import Testing

  /// What only HeadlessUIKit lets a test do to split views, pages, searches and lists.
  @MainActor
  struct HeadlessContainerTests {
    private final class Pager: NSObject, UIPageViewControllerDataSource, UIPageViewControllerDelegate {
      var outcomes: [Bool] = []

      func pageViewController(_: UIPageViewController, viewControllerBefore _: UIViewController) -> UIViewController? {
        nil
      }

      func pageViewController(_: UIPageViewController, viewControllerAfter _: UIViewController) -> UIViewController? {
        UIViewController()
      }

      func pageViewController(
        _: UIPageViewController, didFinishAnimating _: Bool, previousViewControllers _: [UIViewController],
        transitionCompleted completed: Bool
      ) {
        outcomes.append(completed)
      }
    }

    private final class Searcher: NSObject, UISearchControllerDelegate, UISearchResultsUpdating {
      var calls: [String] = []

      func updateSearchResults(for search: UISearchController) { calls.append("update \(search.searchBar.text ?? "")") }
      func didPresentSearchController(_: UISearchController) { calls.append("presented") }
      func didDismissSearchController(_: UISearchController) { calls.append("dismissed") }
    }

    private final class OneRowList: UITableViewController {
      override func tableView(_: UITableView, numberOfRowsInSection _: Int) -> Int { 1 }
    }

    private let list = UIViewController()
    private let user = NavigationDriver(window: UIWindow())

    private func display(_ root: UIViewController) async {
      user.window.rootViewController = root
      user.window.makeKeyAndVisible()
      await user.settle()
    }

    private func isDisplayed(_ screen: UIViewController?) -> Bool { screen?.viewIfLoaded?.window != nil }

    @Test(arguments: [UISplitViewController.Style.unspecified, .doubleColumn])
    func anExpandedSplitViewFreesTheDetailThatItReplaces(style: UISplitViewController.Style) async {
      let split: UISplitViewController =
        style == .unspecified ? UISplitViewController() : UISplitViewController(style: style)
      split.headlessSizeClass = .regular
      split.viewControllers = [list, UIViewController()]
      weak let oldDetail: UIViewController? = split.viewControllers.last
      await display(split)
      #expect(isDisplayed(list) && isDisplayed(oldDetail))

      let detail = UIViewController()
      list.showDetailViewController(detail, sender: nil)
      await user.settle()
      #expect(split.viewControllers == [list, detail])
      #expect(isDisplayed(detail))
      #expect(oldDetail == nil)
    }

    @Test(arguments: [UISplitViewController.Style.unspecified, .doubleColumn])
    func theDetailMovesBetweenTheStackAndItsColumn(style: UISplitViewController.Style) async {
      let split: UISplitViewController =
        style == .unspecified ? UISplitViewController() : UISplitViewController(style: style)
      let stack = UINavigationController(rootViewController: list)
      let detail = UINavigationController(rootViewController: UIViewController())
      split.viewControllers = [stack, detail]
      await display(split)
      for _ in 0..<2 {
        #expect(split.children == [stack] && detail.parent === stack)
        #expect(!isDisplayed(list) && isDisplayed(detail.topViewController))

        split.headlessSizeClass = .regular
        await user.settle()
        #expect(split.children == [stack, detail] && detail.parent === split)
        #expect(stack.viewControllers == [list])
        #expect(isDisplayed(list) && isDisplayed(detail.topViewController))

        split.headlessSizeClass = .compact
        await user.settle()
      }
    }

    @Test func threeColumnsAreLeftOneByOne() async throws {
      let split = UISplitViewController(style: .tripleColumn)
      let screens: [UIViewController] = [list, UIViewController(), UIViewController()]
      split.viewControllers = screens
      await display(split)
      #expect(screens.map(isDisplayed) == [false, false, true])
      try await user.tapBack()
      #expect(screens.map(isDisplayed) == [false, true, false])
      split.hide(.supplementary)
      await user.settle()
      #expect(screens.map(isDisplayed) == [true, false, false])
    }

    @Test func aCollapsedColumnIsKeptUntilAnotherTakesItsPlace() async throws {
      let split = UISplitViewController(style: .doubleColumn)
      split.viewControllers = [list, UIViewController()]
      weak let oldDetail: UIViewController? = split.viewController(for: .secondary)
      await display(split)
      try await user.tapBack()
      #expect(oldDetail != nil)

      list.showDetailViewController(UIViewController(), sender: nil)
      await user.settle()
      #expect(oldDetail == nil)
      #expect(isDisplayed(split.viewController(for: .secondary)))
    }

    @Test func aSwipeTurnsThePageUnlessItIsCancelled() async {
      let pages = UIPageViewController()
      let pager = Pager()
      pages.dataSource = pager
      pages.delegate = pager
      pages.setViewControllers([UIViewController()], direction: .forward, animated: false)
      weak let first: UIViewController? = pages.children.first
      await display(pages)
      #expect(!pages.simulateSwipe(.reverse))
      pages.simulateSwipe(.forward, cancelled: true)
      await user.settle()
      #expect(isDisplayed(first))

      pages.simulateSwipe(.forward)
      await user.settle()
      #expect(first == nil)
      #expect(isDisplayed(pages.children.first))
      #expect(pager.outcomes == [false, true])
    }

    @Test func aSearchShowsItsResultsWithinTheSearchedScreen() async {
      let results = UIViewController()
      let search = UISearchController(searchResultsController: results)
      let searcher = Searcher()
      search.delegate = searcher
      search.searchResultsUpdater = searcher
      list.navigationItem.searchController = search
      await display(UINavigationController(rootViewController: list))
      search.isActive = true
      await user.settle()
      search.searchBar.text = "a"
      #expect(isDisplayed(results))
      #expect(results.presentingViewController === list)

      results.dismiss(animated: true)
      await user.settle()
      #expect(!search.isActive && !isDisplayed(results))
      #expect(searcher.calls == ["update ", "presented", "update a", "update ", "dismissed"])
    }

    @Test func aListKeepsItsCellsUntilItReloads() {
      let screen = OneRowList(style: .plain)
      weak let cell: UITableViewCell? = screen.tableView.cellForRow(at: IndexPath(row: 0, section: 0))
      #expect(cell?.next === screen.tableView)
      #expect(screen.tableView.cellForRow(at: IndexPath(row: 1, section: 0)) == nil)
      screen.tableView.reloadData()
      #expect(cell == nil)
    }
  }
#endif
