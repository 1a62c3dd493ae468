import NavvizAnalysis
import NavvizHooks
import NavvizTrace
import NavvizTraceReader
import Observation
import PortableUIKit
import Testing

@testable import NavvizTesting
@testable import TestSupport

/// What `NavigationPath` offers: no element can be read.
private struct OpaquePath: NavvizPath {
  private var elements: [AnyHashable] = []

  var count: Int { elements.count }
  mutating func append(_ value: some Hashable) { elements.append(value) }
  mutating func removeLast(_ count: Int) { elements.removeLast(count) }
}

/// A router that announces no change.
@MainActor
private final class PlainRouter {
  var path = OpaquePath()
  var cover: Route?
  var children: [ChildModel] = []

  init() { Navviz.track(coordinator: self, showing: [.stack(\.path), .cover(\.cover)]) }
}

/// Does what `UIHostingController` does here: it holds a view, which holds a router.
private final class HostingScreen: UIViewController {
  var router: AnyObject?
}

@MainActor
struct StateRecordingTests {
  @Test func aPathThatCannotBeReadInAPlainClass() async throws {
    let found = try await verdict(of: PlainRouter()) { router, user in
      router.children.append(ChildModel())
      router.path.append(Route.child(router.children[0]))
      try await user.tapBack()
      #expect(router.path.count == 0)
    }
    #expect(found.summaries == ["orphaned ChildModel: PlainRouter.children"])
  }

  @Test func aDriverWorksWithNoRecording() async throws {
    let router = PlainRouter()
    let user = NavigationDriver(root: router)
    router.path.append(1)
    router.path.append(2)
    try await user.tapBack()
    #expect(router.path.count == 1)
  }

  @Test func aGestureThatNobodyCouldMakeSaysWhy() async throws {
    let router = PlainRouter()
    let user = NavigationDriver(root: router)
    #expect(await #expect(throws: GestureError.self) { try await user.tapBack() }?.reason == .noBackButton)
    router.path.append(1)
    router.cover = .item(1)
    #expect(await #expect(throws: GestureError.self) { try await user.tapBack() }?.reason == .covered)
    #expect(await #expect(throws: GestureError.self) { try await user.swipeDown() }?.reason == .notDismissible)
    let error = await #expect(throws: GestureError.self) { try await NavigationDriver(root: ChildModel()).tapBack() }
    #expect(error?.description.contains("Navviz.track(coordinator: self, showing:") == true)
  }

  @available(iOS 17, macOS 14, *)
  @Test func eachWriteIsAStepAndNoPayloadIsInTheTrace() async throws {
    let found = try await verdict(of: PathRouter()) { router, _ in
      router.path.append(.account("card 4111"))
      router.path.append(.item(987_654))
      router.path.removeLast()
    }
    let steps = found.test.steps.filter { [.push, .pop].contains($0.action) }.map(\.summary)
    #expect(steps == ["push Route.account", "push Route.item", "pop Route.item"])
    let text = TraceWriter.text(of: Trace(tests: [found.test]))
    #expect(!text.contains("4111") && !text.contains("987654"))
    #expect(try Verdict(TraceReader.trace(from: .init(text.utf8)).tests[0]).coverage == found.coverage)
  }

  @available(iOS 17, macOS 14, *)
  @Test func aRouterThatIsAboutToBePresentedGetsNoWindow() async throws {
    let found = try await verdict(of: PathRouter()) { router, _ in router.sheet = .child(PathRouter()) }
    #expect(found.test.steps.map(\.action).filter(\.showsScreens) == [.setRoot, .present])
  }

  @available(iOS 17, macOS 14, *)
  @Test func aDeinitInsideAWriteToThePathDoesNotTrap() async throws {
    final class Noisy: ChildModel {
      weak var router: PathRouter?

      isolated deinit {
        Navviz.mark("gone")
        router?.isEditing = true
      }
    }
    let found = try await verdict(of: PathRouter()) { router, user in
      for _ in 0..<2 {
        let child = Noisy()
        child.router = router
        router.path.append(.child(child))
      }
      await user.settle()
      router.path.removeAll()
    }
    #expect(found.summaries == [])
    #expect(found.coverage.finished == 2)
  }

  @available(iOS 17, macOS 14, *)
  @Test func recordingKeepsNoRouterAndNoValueAlive() async throws {
    weak var router: PathRouter?
    weak var child: ChildModel?
    let found = try await verdict(of: PathRouter()) { root, user in
      let inner = PathRouter()
      router = inner
      inner.pushListedChild()
      child = inner.children[0]
      root.sheet = .child(inner)
      await user.settle()
      root.sheet = nil
    }
    #expect(router == nil && child == nil)
    #expect(found.summaries == [])
  }

  @available(iOS 17, macOS 14, *)
  @Test func aClosureThatWouldKeepAnObjectAliveIsRefused() async throws {
    weak var captured: ChildModel?
    func makeRouter() -> PathRouter {
      let child = ChildModel()
      captured = child
      return PathRouter(showing: [.sheet(\.sheet, onDismiss: { _ in child.refresh() })])
    }
    let found = try await verdict(of: makeRouter()) { _, _ in #expect(captured == nil) }
    #expect(found.notes.contains { $0.message.contains("captures an object") })
  }

  @available(iOS 17, macOS 14, *)
  @Test(arguments: [false, true]) func aHybridAppIsOneHierarchy(isLeaky: Bool) async throws {
    let test = try await record {
      let home = await HomeFlow.launch()
      weak var router: PathRouter?
      do {
        let screen = HostingScreen()
        let inner = PathRouter()
        if !isLeaky { inner.onPathChange = { router, _ in router.dropChildrenThatLeft() } }
        screen.router = inner
        router = inner
        home.push(screen)
      }
      await home.user.settle()
      router?.pushListedChild()
      try await home.user.tapBack()
      #expect(router?.path == [] && home.stack.viewControllers.count == 2)
      try await home.user.tapBack()
      #expect(router == nil)
    }
    let found = try Verdict(test)
    #expect(found.summaries == (isLeaky ? ["orphaned ChildModel: PathRouter.children"] : []))
    #expect(found.coverage.finished == 2)
    #expect(try TestPresentation(test, leaks: []).snapshots.allSatisfy { $0.roots.count <= 1 })
  }

  @available(iOS 17, macOS 14, *)
  @Test func backingOutLeavesEveryScreen() async throws {
    let found = try await verdict(of: PathRouter()) { router, user in
      router.pushListedChild()
      router.edit()
      await user.settle()
      try await BackOut(timeline: #require(Attribution.scoped), waiter: ReleaseWaiter(grace: 0.02)).run()
      #expect(router.path.isEmpty && !router.isEditing)
    }
    #expect(found.summaries == ["orphaned ChildModel: PathRouter.editor", "orphaned ChildModel: PathRouter.children"])
  }
}
