import NavvizAnalysis
import NavvizHooks
import NavvizTesting
import Observation
import TestSupport
import Testing

@available(iOS 17, macOS 14, *)
@MainActor @Observable
private final class TabRouter {
  enum Tab: CaseIterable { case feed, account }

  var tab = Tab.feed
  let feed = PathRouter()
  let account = PathRouter()

  init() { Navviz.track(coordinator: self, showing: [.tabs(\.tab) { $1 == .feed ? $0.feed : $0.account }]) }
}

/// Routers that are right, and must raise no alarm.
@MainActor
struct StateSoundTests {
  private func expectClean(_ found: Verdict, finished: Int, sourceLocation: SourceLocation = #_sourceLocation) {
    #expect(found.summaries == [], sourceLocation: sourceLocation)
    #expect(found.coverage.finished == finished, sourceLocation: sourceLocation)
    #expect(found.isFullyJudged, "\(found.notes)", sourceLocation: sourceLocation)
  }

  @available(iOS 17, macOS 14, *)
  @Test func routesThatArePlainValues() async throws {
    let found = try await verdict(of: PathRouter()) { router, user in
      router.path += [.item(1), .item(2)]
      router.sheet = .item(3)
      try await user.swipeDown()
      try await user.tapBack()
      #expect(router.path == [.item(1)] && router.sheet == nil)
    }
    expectClean(found, finished: 0)
    #expect(found.coverage.inUse == 1)
  }

  @available(iOS 17, macOS 14, *)
  @Test func aChildThatOnlyItsRouteHolds() async throws {
    let found = try await verdict(of: PathRouter()) { router, user in
      router.path.append(.child(ChildModel()))
      try await user.swipeBack(cancelled: true)
      #expect(router.path.count == 1)
      try await user.swipeBack()
    }
    expectClean(found, finished: 1)
  }

  @available(iOS 17, macOS 14, *)
  @Test func aDidSetThatRemovesEveryChildThatLeft() async throws {
    let found = try await verdict(of: PathRouter()) { router, user in
      router.onPathChange = { router, _ in router.dropChildrenThatLeft() }
      for _ in 0..<3 { router.pushListedChild() }
      try await user.tapBack()
      try await user.longPressBack(by: 2)
    }
    expectClean(found, finished: 3)
  }

  @available(iOS 17, macOS 14, *)
  @Test func tabsThatKeepTheirChildren() async throws {
    let found = try await verdict(of: TabRouter()) { tabs, user in
      tabs.feed.path.append(.child(ChildModel()))
      try await user.tapTab(1)
      #expect(tabs.tab == .account)
      tabs.account.path.append(.item(1))
      try await user.tapBack()
      #expect(tabs.account.path.isEmpty && tabs.feed.path.count == 1)
      try await user.tapTab(0)
      try await user.tapBack()
    }
    expectClean(found, finished: 1)
    #expect(found.coverage.inUse == 4)
  }

  @available(iOS 17, macOS 14, *)
  @Test func aSharedModelAsPayload() async throws {
    final class Account {}
    @MainActor final class AccountRouter {
      var path: [Account] = []
      let current = Account()

      init() { Navviz.track(coordinator: self, showing: [.stack(\.path)]) }
    }
    let found = try await verdict(of: AccountRouter()) { router, user in
      router.path.append(router.current)
      try await user.tapBack()
    }
    expectClean(found, finished: 0)
  }

  @available(iOS 17, macOS 14, *)
  @Test(arguments: [false, true]) func cleanUpInAViewsOnDismiss(isDeclared: Bool) async throws {
    let place: Navviz.Place<PathRouter> =
      isDeclared ? .sheet(\.isEditing, onDismiss: { $0.editor = nil }) : .sheet(\.isEditing)
    let found = try await verdict(of: PathRouter(showing: [place])) { router, user in
      router.edit()
      try await user.swipeDown()
    }
    #expect(found.summaries == (isDeclared ? [] : ["orphaned ChildModel: PathRouter.editor"]))
    #expect(found.coverage.finished == 1)
  }

  @available(iOS 17, macOS 14, *)
  @Test func aChildMadeAheadOfUseIsNotBlamedForAnotherScreen() async throws {
    let found = try await verdict(of: PathRouter()) { router, user in
      router.editor = ChildModel()
      await user.settle()
      router.path.append(.item(1))
      try await user.tapBack()
    }
    #expect(found.summaries == [])
  }

  @available(iOS 17, macOS 14, *)
  @Test func aModelThatTheRouterHasHadFromTheStart() async throws {
    @MainActor final class SearchRouter {
      let search = ChildModel()
      var sheet: Route?

      init() { Navviz.track(coordinator: self, showing: [.sheet(\.sheet)]) }
    }
    let found = try await verdict(of: SearchRouter()) { router, user in
      router.sheet = .child(router.search)
      try await user.swipeDown()
    }
    expectClean(found, finished: 1)
  }

  @available(iOS 17, macOS 14, *)
  @Test func aStatedOwnerOutranksTheTiming() async throws {
    let places: [Navviz.Place<PathRouter>] = [.stack(\.path, owner: { $0.cache[$1] })]
    let found = try await verdict(of: PathRouter(showing: places)) { router, user in
      _ = router.model(for: .item(2))
      await user.settle()
      router.editor = ChildModel()
      router.path += [.item(1), .item(2)]
      try await user.longPressBack(by: 2)
    }
    #expect(found.summaries == ["orphaned ChildModel: PathRouter.cache"])
  }
}
