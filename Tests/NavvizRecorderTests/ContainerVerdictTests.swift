import NavvizAnalysis
import NavvizTesting
import NavvizTrace
import PortableUIKit
import Testing

@testable import TestSupport

private final class PanelFlow: OwnFlow {
  lazy var screen = OwnScreen(delegate: self)
}

private final class Segments: UIViewController {
  var segments: [UIViewController] = []

  func show(_ child: UIViewController, removesOld: Bool = true) {
    children.last?.view.removeFromSuperview()
    if removesOld { children.last?.removeFromParent() }
    addChild(child)
    view.addSubview(child.view)
  }
}

private final class Pager: NSObject, UIPageViewControllerDataSource {
  var pages: [UIViewController] = []

  func pageViewController(_: UIPageViewController, viewControllerBefore page: UIViewController) -> UIViewController? {
    pages.prefix { $0 !== page }.last
  }

  func pageViewController(_: UIPageViewController, viewControllerAfter page: UIViewController) -> UIViewController? {
    pages.drop { $0 !== page }.dropFirst().first
  }
}

private final class Delegate: UIResponder, UIWindowSceneDelegate {
  var onDisconnect: (() -> Void)?
  func sceneDidDisconnect(_ scene: UIScene) { onDisconnect?() }
}

/// Flows that end in other ways than by a pop or a dismissal. Each bug has its mended twin.
@MainActor
struct ContainerVerdictTests {
  private func leaks(_ body: @MainActor (HomeFlow) async throws -> Void) async throws -> [String] {
    try await Verdict(record { try await body(HomeFlow.launch()) }).summaries
  }

  private func orphan(unless isMended: Bool) -> [String] { isMended ? [] : ["orphaned PanelFlow: HomeFlow.children"] }

  @Test(arguments: [false, true], [false, true]) func aRefusedPresentationEndsItsFlow(isMended: Bool, hasStack: Bool)
    async throws
  {
    let found = try await leaks { home in
      for _ in 0..<2 {
        if isMended, home.stack.presentedViewController != nil { continue }
        let flow = home.add(PanelFlow())
        if hasStack { flow.stack.viewControllers = [flow.screen] }
        home.stack.present(hasStack ? flow.stack : flow.screen, animated: true)
      }
      await home.user.settle()
    }
    #expect(found == orphan(unless: isMended))
  }

  @Test func aFlowThatNeverShowsAnythingGetsANote() async throws {
    let test = try await record {
      let home = await HomeFlow.launch()
      home.add(PanelFlow())
      await home.user.settle()
    }
    #expect(try Verdict(test).notes.map(\.kind) == [.neverShown])
  }

  @Test func aFlowThatPresentsFromAScreenThatHasLeftIsRefused() async throws {
    let found = try await leaks { home in
      let screen = OwnScreen()
      home.push(screen)
      try await home.user.tapBack()
      screen.present(home.add(PanelFlow()).screen, animated: true)
      await home.user.settle()
    }
    #expect(found == orphan(unless: false))
  }

  enum WindowEnd: CaseIterable { case kept, removed, shownAgain }

  @Test(arguments: WindowEnd.allCases) func aFlowEndsWhenItsWindowIsHiddenForGood(end: WindowEnd) async throws {
    let found = try await leaks { home in
      let overlay = UIWindow()
      overlay.rootViewController = home.add(PanelFlow()).screen
      overlay.makeKeyAndVisible()
      await home.user.settle()
      await NavigationDriver(window: overlay).settle()
      overlay.isHidden = true
      if end == .removed { home.children = [] }
      await home.user.settle()
      if end == .shownAgain { overlay.isHidden = false }
      await home.user.settle()
      withExtendedLifetime(overlay) {}
    }
    #expect(found == orphan(unless: end != .kept))
  }

  @Test(arguments: [false, true]) func aFlowEndsWhenItsSceneIsClosed(isMended: Bool) async throws {
    let test = try await record {
      let home = await HomeFlow.launch()
      let delegate = Delegate()
      let scene = UIWindowScene(connecting: delegate)
      let user = NavigationDriver(window: UIWindow(windowScene: scene))
      user.window.rootViewController = home.add(PanelFlow()).screen
      if isMended { delegate.onDisconnect = { home.children = [] } }
      try await user.closeScene()
      await #expect(throws: GestureError.self) { try await user.closeScene() }
      withExtendedLifetime((home, scene)) {}
    }
    #expect(try Verdict(test).summaries == orphan(unless: isMended))
    #expect(test.steps.contains { $0.gesture == .closeScene })
  }

  @Test(arguments: [false, true]) func aReplacedDetailFlowThatStaysIsAnOrphan(isMended: Bool) async throws {
    let found = try await leaks { home in
      let split = UISplitViewController()
      split.headlessSizeClass = .regular
      home.user.window.rootViewController = split
      split.viewControllers = [home.stack]
      for _ in 0..<2 {
        if isMended { home.children = [] }
        split.showDetailViewController(home.add(PanelFlow()).screen, sender: nil)
        await home.user.settle()
      }
    }
    #expect(found == orphan(unless: isMended))
  }

  @Test func pagesAndTheirFlowsAreKeptToBeShownAgain() async throws {
    let found = try await leaks { home in
      let pager = Pager()
      let pages = UIPageViewController(transitionStyle: .scroll, navigationOrientation: .horizontal)
      pager.pages = (0..<5).map { _ in home.add(PanelFlow()).screen }
      home.held = pager
      pages.dataSource = pager
      pages.setViewControllers([pager.pages[0]], direction: .forward, animated: false)
      home.push(pages)
      for _ in 1..<5 { try await home.user.swipePage(.forward) }
      await #expect(throws: GestureError.self) { try await home.user.swipePage(.forward) }
      #expect(pages.viewControllers == [pager.pages[4]])
    }
    #expect(found == [])
  }

  @Test(arguments: [false, true]) func homeMadeTabsAreHiddenAndNotGone(eachHasAFlow: Bool) async throws {
    let found = try await leaks { home in
      let bar = Segments()
      if !eachHasAFlow { bar.segments = (0..<5).map { _ in OwnScreen() } }
      let flows = (0..<(eachHasAFlow ? 5 : 0)).map { _ in home.add(PanelFlow()) }
      home.push(bar)
      for tab in bar.segments + flows.map(\.screen) {
        bar.show(tab)
        await home.user.settle()
      }
    }
    #expect(found == [])
  }

  @Test func aFlowThatIsFreedWhileItsTabIsHiddenIsReleasedEarly() async throws {
    let found = try await leaks { home in
      let bar = Segments()
      bar.segments = (0..<2).map { _ in home.add(PanelFlow()).screen }
      home.push(bar)
      for tab in bar.segments {
        bar.show(tab)
        await home.user.settle()
      }
      home.children.removeFirst()
      bar.show(bar.segments[0])
      await home.user.settle()
    }
    #expect(found == ["released-early PanelFlow: OwnScreen.delegate"])
  }

  @Test(arguments: [false, true]) func aFlowThatALaterOneReplacesInAContainerHasEnded(isMended: Bool) async throws {
    let found = try await leaks { home in
      let root = Segments()
      home.push(root)
      for _ in 0..<2 {
        if isMended { home.children = [] }
        root.show(home.add(PanelFlow()).screen)
        await home.user.settle()
      }
    }
    #expect(found == orphan(unless: isMended))
  }

  enum Pile: String, CaseIterable { case children, segments, none }

  @Test(arguments: Pile.allCases) func childrenThatPileUpOutOfSightAreReported(pile: Pile) async throws {
    let found = try await leaks { home in
      let frame = Segments()
      home.push(frame)
      for _ in 0..<5 {
        let child = OwnScreen()
        if pile == .segments { frame.segments.append(child) }
        frame.show(child, removesOld: pile != .children)
        await home.user.settle()
      }
    }
    #expect(found == Array(repeating: "accumulating OwnScreen: Segments.\(pile)", count: pile == .none ? 0 : 4))
  }
}
