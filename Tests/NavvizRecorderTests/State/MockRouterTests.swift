import NavvizAnalysis
import NavvizHooks
import PortableUIKit
import Testing

@testable import NavvizTesting
@testable import TestSupport

/// A spy of the smallest kind, which keeps the last screen that it was shown.
@MainActor
private final class FakeRouter {
  var shown: UIViewController?
  var onClose: (() -> Void)?

  init(hasTheLine: Bool) {
    if hasTheLine { Navviz.track(mockRouter: self, showing: [.sheet(\.shown).completions(\.onClose)]) }
  }

  func show(_ screen: UIViewController, onClose: @escaping () -> Void) {
    shown = screen
    self.onClose = onClose
  }
}

/// A spy that lists its screens, and saves their completions in each of the usual ways.
@MainActor
final class SpyRouter {
  enum Saving: CaseIterable { case onePerScreen, onlyThoseGiven, byScreen }

  var pushed: [UIViewController] = []
  var onePerScreen: [(() -> Void)?] = []
  var onlyThoseGiven: [() -> Void] = []
  var byScreen: [UIViewController: () -> Void] = [:]
  let saving: Saving?

  init(_ saving: Saving?) {
    self.saving = saving
    let stack = Navviz.Place<SpyRouter>.stack(\.pushed)
    let place =
      switch saving {
      case .onePerScreen: stack.completions(\.onePerScreen)
      case .onlyThoseGiven: stack.completions(\.onlyThoseGiven)
      case .byScreen: stack.completions(\.byScreen)
      case nil: stack
      }
    Navviz.track(mockRouter: self, showing: [place])
  }

  func push(_ screen: UIViewController, completion: (() -> Void)? = nil) {
    pushed.append(screen)
    switch saving {
    case .onePerScreen, nil: onePerScreen.append(completion)
    case .onlyThoseGiven: onlyThoseGiven += completion.map { [$0] } ?? []
    case .byScreen: byScreen[screen] = completion
    }
  }
}

private final class MockedKid: OwnFlow {
  func start(_ router: FakeRouter, onClose: @escaping () -> Void) {
    router.show(UINavigationController(rootViewController: OwnScreen(delegate: self)), onClose: onClose)
  }

  func start(_ router: SpyRouter, completion: @escaping () -> Void) {
    let screen = OwnScreen()
    screen.held = self
    router.push(screen, completion: completion)
    router.push(OwnScreen())
  }
}

private final class MockedParent: OwnFlow {
  func start(_ router: SpyRouter) { router.push(OwnScreen()) }

  func openKid(_ router: SpyRouter, isLeaky: Bool) {
    add(MockedKid()).start(router) { [weak self] in if !isLeaky { self?.children.removeAll() } }
  }
}

@MainActor
struct MockRouterTests {
  private func childUnderAFakeRouter(hasTheLine: Bool, isLeaky: Bool) async throws -> Verdict {
    try await Verdict(
      record {
        let home = await HomeFlow.launch()
        let router = FakeRouter(hasTheLine: hasTheLine)
        home.add(MockedKid()).start(router) { [weak home] in if !isLeaky { home?.children.removeAll() } }
        await home.user.settle()
        router.onClose?()
        await home.user.settle()
      })
  }

  @Test func childKeptUnderAFakeRouterWithNoLineIsNamedAsUnchecked() async throws {
    let found = try await childUnderAFakeRouter(hasTheLine: false, isLeaky: true)
    #expect(found.summaries == [])
    #expect(found.coverage.inUse == 1, "a stack that was never shown is no coverage")
    let warning = try #require(found.coverage.warningOfUnshownTypes)
    #expect(warning.contains("MockedKid") && warning.contains("\"SwiftUI routers and mock routers\""))
  }

  @Test(arguments: [false, true]) func childKeptUnderAFakeRouterWithTheLine(isLeaky: Bool) async throws {
    let found = try await childUnderAFakeRouter(hasTheLine: true, isLeaky: isLeaky)
    #expect(found.summaries == (isLeaky ? ["orphaned MockedKid: HomeFlow.children"] : []))
    #expect(found.coverage.finished == 1)
  }

  private func backOut(of saving: SpyRouter.Saving?, isLeaky: Bool) async throws -> Verdict {
    try await Verdict(
      record {
        let router = SpyRouter(saving)
        let parent = MockedParent()
        parent.start(router)
        parent.openKid(router, isLeaky: isLeaky)
        let timeline = try #require(Attribution.scoped)
        timeline.readState()
        await BackOut(timeline: timeline, waiter: ReleaseWaiter(grace: 0.02)).run()
        withExtendedLifetime(parent) {}
      })
  }

  @Test(arguments: SpyRouter.Saving.allCases, [false, true])
  func backingOutCallsTheSavedCompletions(saving: SpyRouter.Saving, isLeaky: Bool) async throws {
    let found = try await backOut(of: saving, isLeaky: isLeaky)
    #expect(found.summaries == (isLeaky ? ["orphaned MockedKid: MockedParent.children"] : []))
    #expect(found.leaks.allSatisfy { $0.action == "back button on OwnScreen" })
    #expect(found.coverage.finished == 1)
  }

  @Test func backingOutSkipsAMockWhoseCompletionsAreNotNamed() async throws {
    let found = try await backOut(of: nil, isLeaky: false)
    #expect(found.summaries == [])
    #expect(found.notes.contains { $0.message.contains(".completions(_:)") })
  }

  @Test(arguments: [false, true], [false, true])
  func aSpysOwnPopIsJudgedOnlyIfItCallsTheCompletion(callsIt: Bool, isLeaky: Bool) async throws {
    let test = try await record {
      let router = SpyRouter(.onlyThoseGiven)
      let parent = MockedParent()
      let user = NavigationDriver(root: router)
      parent.start(router)
      parent.openKid(router, isLeaky: isLeaky)
      await user.settle()
      router.pushed.removeLast(2)
      if callsIt { router.onlyThoseGiven.removeLast()() }
      await user.settle()
    }
    let found = try Verdict(test)
    #expect(found.summaries == (callsIt && isLeaky ? ["orphaned MockedKid: MockedParent.children"] : []))
    #expect(found.notes.map(\.kind) == (callsIt ? [] : [.uncalledCompletion]))
  }

  @Test func aMocksRootIsAScreen() async throws {
    @MainActor final class RootSpy {
      var root: UIViewController?

      init() { Navviz.track(mockRouter: self, showing: [.root(\.root)]) }
    }
    let test = try await record {
      let router = RootSpy()
      let flow = MockedParent()
      router.root = OwnScreen(delegate: flow)
      try #require(Attribution.scoped).readState()
      withExtendedLifetime(flow) {}
    }
    #expect(try Verdict(test).coverage.inUse == 1)
  }

  @Test func whatTheSpyItselfKeepsIsNoLeak() async throws {
    let test = try await record {
      let router = SpyRouter(.onlyThoseGiven)
      let parent = MockedParent()
      let user = NavigationDriver(root: router)
      parent.start(router)
      parent.openKid(router, isLeaky: false)
      await user.settle()
      router.onlyThoseGiven[0]()
      await user.settle()
      #expect(router.pushed.count == 3 && parent.children.isEmpty)
    }
    let found = try Verdict(test)
    #expect(found.summaries == [])
    #expect(found.coverage.finished == 1)
  }
}
