import NavvizAnalysis
import NavvizHooks
import NavvizTesting
import Observation
import TestSupport
import Testing

@available(iOS 17, macOS 14, *)
@MainActor @Observable
private final class PhaseRouter {
  enum Phase {
    case welcome
    case home(PathRouter)
  }

  var phase = Phase.welcome

  init() { Navviz.track(coordinator: self, showing: [.root(\.phase)]) }
}

@available(iOS 17, macOS 14, *)
private final class AskingRouter: PathRouter {
  var answer: CheckedContinuation<Void, Never>?

  func askAndWait() async {
    let picker = ChildModel()
    sheet = .child(picker)
    await withCheckedContinuation { answer = $0 }
    picker.refresh()
  }
}

/// Has no place of its own, and pushes models on the router that it is given.
@available(iOS 17, macOS 14, *)
private final class RoomFlow: ChildModel {
  func showPage(on router: PathRouter) { router.path.append(.child(ChildModel())) }
}

/// The usual leaks of routers whose screens are state, each with its holder.
@MainActor @Suite(.serialized)
struct StateLeakTests {
  @available(iOS 17, macOS 14, *)
  @Test func aListedChildThatOnlyDoneRemoves() async throws {
    let found = try await verdict(of: PathRouter()) { router, user in
      router.path.append(.item(1))
      router.pushListedChild()
      try await user.tapBack()
    }
    #expect(found.summaries == ["orphaned ChildModel: PathRouter.children"])
    #expect(found.leaks.first?.action == "back button on Route.child")
    #expect(found.leaks.first?.fix.contains("onDismiss") == true)
  }

  @available(iOS 17, macOS 14, *)
  @Test func theChildOfABoolSheetInAProperty() async throws {
    let found = try await verdict(of: PathRouter()) { router, user in
      router.edit()
      try await user.swipeDown()
    }
    #expect(found.summaries == ["orphaned ChildModel: PathRouter.editor"])
    #expect(found.leaks.first?.action == "swipe down on PathRouter.isEditing")
  }

  @available(iOS 17, macOS 14, *)
  @Test(arguments: [false, true]) func aDidSetThatDropsOneChild(popsBothAtOnce: Bool) async throws {
    let found = try await verdict(of: PathRouter()) { router, user in
      router.onPathChange = { router, old in if router.path.count < old.count { router.children.removeLast() } }
      router.pushListedChild()
      router.pushListedChild()
      for count in popsBothAtOnce ? [2] : [1, 1] { try await user.longPressBack(by: count) }
    }
    #expect(found.summaries == (popsBothAtOnce ? ["orphaned ChildModel: PathRouter.children"] : []))
  }

  @available(iOS 17, macOS 14, *)
  @Test(arguments: [false, true]) func modelsCachedByRoute(isMadeBeforeThePush: Bool) async throws {
    let found = try await verdict(of: PathRouter()) { router, user in
      if isMadeBeforeThePush { router.pushWithModel(.item(1)) } else { router.path.append(.item(1)) }
      _ = router.model(for: .item(1))
      try await user.tapBack()
    }
    #expect(found.summaries == ["orphaned ChildModel: PathRouter.cache"])
  }

  @available(iOS 17, macOS 14, *)
  @Test func aModelCachedByAnEarlierCall() async throws {
    let found = try await verdict(of: PathRouter()) { router, user in
      _ = router.model(for: .item(1))
      router.path.append(.item(1))
      try await user.tapBack()
    }
    #expect(found.summaries == ["orphaned ChildModel: PathRouter.cache"])
  }

  @available(iOS 17, macOS 14, *)
  @Test func aStoredClosureThatCapturesItsOwner() async throws {
    let found = try await verdict(of: PathRouter()) { router, user in
      do {
        let child = ChildModel()
        child.onDone = { child.refresh() }
        router.path.append(.child(child))
      }
      try await user.tapBack()
    }
    #expect(found.summaries == ["retained ChildModel: ChildModel.onDone closure"])
  }

  @available(iOS 17, macOS 14, *)
  @Test func aChildThatHoldsItsParentWhenTheRootIsSwitched() async throws {
    let found = try await verdict(of: PhaseRouter()) { app, user in
      do {
        let home = PathRouter()
        app.phase = .home(home)
        home.pushListedChild()
        home.children[0].parent = home
      }
      await user.settle()
      app.phase = .welcome
    }
    #expect(found.leaks.map { "\($0.kind) \($0.subject)" } == ["retained PathRouter"])
    let leak = try #require(found.leaks.first)
    #expect(leak.suspect?.description == "ChildModel.parent", "\(leak.pathText)")
  }

  @available(iOS 17, macOS 14, *)
  @Test func aLoopOverAStreamWithAStrongSelf() async throws {
    let events = AsyncStream<Int>.makeStream()
    defer { events.continuation.finish() }
    let found = try await verdict(of: PathRouter()) { router, user in
      do {
        let child = ChildModel()
        child.updates = Task { for await _ in events.stream { child.refresh() } }
        router.path.append(.child(child))
      }
      try await user.tapBack()
    }
    #expect(found.leaks.map { "\($0.kind) \($0.subject)" } == ["retained ChildModel"])
    #expect(found.leaks.first?.outside?.kind == .streamTask)
    #expect(found.leaks.first?.outside?.property == "updates")
  }

  @available(iOS 17, macOS 14, *)
  @Test func anAwaitedSheetThatASwipeNeverResumes() async throws {
    var answer: CheckedContinuation<Void, Never>?
    defer { answer?.resume() }
    let found = try await verdict(of: AskingRouter()) { router, user in
      Task { await router.askAndWait() }
      try await user.swipeDown()
      answer = router.answer
    }
    #expect(found.leaks.map { "\($0.kind) \($0.subject)" } == ["retained ChildModel"])
    #expect(found.leaks.first?.outside?.kind == .continuationTask)
    #expect(found.leaks.first?.pathText.contains("AskingRouter.askAndWait()") == true, "\(found.summaries)")
  }

  @available(iOS 17, macOS 14, *)
  @Test(arguments: [1, 2]) func aFlowThatSharesItsParentsRouter(pops: Int) async throws {
    let found = try await verdict(of: PathRouter()) { router, user in
      let room = RoomFlow()
      router.editor = room
      for _ in 0..<2 { room.showPage(on: router) }
      for _ in 0..<pops { try await user.tapBack() }
    }
    #expect(found.summaries == (pops == 2 ? ["orphaned RoomFlow: PathRouter.editor"] : []))
  }

  @available(iOS 17, macOS 14, *)
  @Test func theExplorerFindsALeakThatNeedsAPopOfSeveralScreens() async throws {
    let hasRoom: @MainActor (PathRouter) -> Bool = { $0.path.count < 2 }
    let open = NavigationAction("Open", on: PathRouter.self, when: hasRoom) { $0.pushListedChild() }
    let explorer = NavigationExplorer(actions: [open]) {
      let router = PathRouter()
      router.onPathChange = { router, old in if router.path.count < old.count { router.children.removeLast() } }
      return router
    }
    let exploration = await explorer.explore()
    let finding = try #require(exploration.findings.first)
    #expect(exploration.findings.count == 1 && exploration.isComplete, "\(exploration)")
    #expect(finding.steps == ["Open", "Open", "long-press back by 2"])
    #expect(finding.testCode().contains("try await app.user.longPressBack(by: 2)"))
  }
}
