import NavvizAnalysis
import NavvizHooks
import Observation
import PortableUIKit
import Testing

@testable import NavvizTesting
@testable import TestSupport

@available(iOS 17, macOS 14, *)
@MainActor @Observable
private final class ShelfRouter {
  var path: [Int] = []
  var models: [ChildModel] = []
  var sheet: DrawerRouter?

  init() { path = [0] }

  func open() {
    models.append(ChildModel())
    path.append(1)
  }
}

@MainActor
private final class DrawerRouter {
  var path: [Int] = []
}

/// A spy that keeps only the last screen, with the list that the manual adds to it.
@MainActor
private final class LastScreenSpy {
  var lastPushed: UIViewController? { didSet { if let lastPushed { pushed.append(lastPushed) } } }
  var lastCompletion: (() -> Void)? { didSet { completions.append(lastCompletion) } }
  var pushed: [UIViewController] = []
  var completions: [(() -> Void)?] = []

  func push(_ screen: UIViewController, onPop: (() -> Void)?) {
    lastPushed = screen
    lastCompletion = onPop
  }
}

private final class SpiedFlow: OwnFlow {
  func start(_ spy: LastScreenSpy, onPop: (() -> Void)? = nil) { spy.push(OwnScreen(delegate: self), onPop: onPop) }

  func open(_ spy: LastScreenSpy, forgetsChild: Bool) {
    add(SpiedFlow()).start(spy) { [weak self] in if !forgetsChild { self?.children.removeAll() } }
  }
}

/// A spy that notes its calls, and passes them on as the manual has it do.
private final class SpyNavigationController: UINavigationController {
  var pushCount = 0

  override func pushViewController(_ screen: UIViewController, animated: Bool) {
    pushCount += 1
    super.pushViewController(screen, animated: false)
  }
}

@MainActor
struct StatedTypeTests {
  @available(iOS 17, macOS 14, *)
  private func stateRouters() {
    Navviz.track(every: ShelfRouter.self, showing: [.stack(\.path), .sheet(\.sheet)])
    Navviz.track(every: DrawerRouter.self, showing: [.stack(\.path)])
  }

  @available(iOS 17, macOS 14, *)
  @Test func aRouterIsJudgedWithNoLineInIt() async throws {
    stateRouters()
    let test = try await record {
      let router = ShelfRouter()
      router.open()
      router.path.removeLast()
    }
    #expect(try Verdict(test).summaries == ["orphaned ChildModel: ShelfRouter.models"])
  }

  @available(iOS 17, macOS 14, *)
  @Test func aDriverReachesANestedRouterInATestThatIsNotRecorded() async throws {
    stateRouters()
    let (router, drawer) = (ShelfRouter(), DrawerRouter())
    router.sheet = drawer
    drawer.path = [1]
    try await NavigationDriver(root: router).tapBack()
    #expect(drawer.path.isEmpty && router.path == [0])
  }

  @Test(arguments: [false, true]) func aSpyThatKeepsOnlyTheLastScreen(forgetsChild: Bool) async throws {
    Navviz.track(everyMockRouter: LastScreenSpy.self, showing: [.stack(\.pushed).completions(\.completions)])
    let test = try await record {
      let (spy, flow) = (LastScreenSpy(), SpiedFlow())
      flow.start(spy)
      flow.open(spy, forgetsChild: forgetsChild)
      try await NavigationDriver(root: spy).tapBack()
      #expect(spy.pushed.count == 1 && flow.children.isEmpty != forgetsChild)
    }
    let found = try Verdict(test)
    #expect(found.summaries == (forgetsChild ? ["orphaned SpiedFlow: SpiedFlow.children"] : []))
    #expect(found.isFullyJudged, "\(found.notes)")
  }

  @Test func aNavigationControllerThatNotesItsCalls() async throws {
    let test = try await record {
      let (window, spy) = (UIWindow(), SpyNavigationController())
      window.rootViewController = spy
      let parent = UnlinkedFlow(spy)
      parent.start()
      parent.add(UnlinkedFlow(spy)).start()
      #expect(spy.pushCount == 2)
      try await NavigationDriver(window: window).tapBack()
    }
    #expect(try Verdict(test).summaries == ["orphaned UnlinkedFlow: UnlinkedFlow.children"])
  }
}
