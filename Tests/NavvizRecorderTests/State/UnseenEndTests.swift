import NavvizAnalysis
import NavvizHooks
import PortableUIKit
import Testing

@testable import NavvizTesting
@testable import TestSupport

private final class ScanFlow: OwnFlow {
  var ownRouter: SpyRouter?

  func start(_ router: SpyRouter, completion: @escaping () -> Void) {
    router.push(OwnScreen(delegate: self), completion: completion)
  }

  func startInOwnRouter() {
    ownRouter = SpyRouter(.onlyThoseGiven)
    ownRouter?.push(OwnScreen(delegate: self))
  }
}

private final class TillFlow: OwnFlow {
  let router = SpyRouter(.onlyThoseGiven)

  func start() { router.push(OwnScreen(delegate: self)) }

  func scan(keepsChild: Bool = true, forgetsChild: Bool = false) {
    let child = ScanFlow()
    if keepsChild { add(child) }
    child.start(router) { [weak self] in if !forgetsChild { self?.children.removeAll() } }
  }

  func scanInOwnRouter(forgetsChild: Bool) {
    add(ScanFlow()).startInOwnRouter()
    router.push(UINavigationController()) { [weak self] in if !forgetsChild { self?.children.removeAll() } }
  }
}

private final class PageModel {
  weak var flow: ChildModel?
}

@MainActor
private final class PlainRouter {
  var path: [PageModel] = []
  var numbers: [Int] = []
  var spare: ChildModel?

  init() { Navviz.track(coordinator: self, showing: [.stack(\.path), .stack(\.numbers)]) }

  func prepare() { spare = ChildModel() }

  func showPageOfUnheldFlow() {
    let (model, flow) = (PageModel(), ChildModel())
    model.flow = flow
    path.append(model)
  }
}

/// What a router's state or a mock does not show is a note, and never a silent pass or a false alarm.
@MainActor
struct UnseenEndTests {
  private func verdictOfTill(_ body: (TillFlow) async -> Void) async throws -> Verdict {
    let till = Box()
    return try await Verdict(
      record {
        till.flow = TillFlow()
        till.flow?.start()
        await body(try #require(till.flow))
      })
  }

  private final class Box { var flow: TillFlow? }

  @Test func aChildThatNobodyHeldUnderASpyIsNotJudged() async throws {
    let found = try await verdictOfTill { $0.scan(keepsChild: false) }
    #expect(found.summaries == [])
    #expect(found.notes.contains { $0.kind == .unseenEnd && $0.message.hasPrefix("ScanFlow was freed") })
  }

  @Test func aChildThatItsParentLetsGoOfUnderASpyIsSound() async throws {
    let found = try await verdictOfTill { till in
      till.scan()
      till.children.removeAll()
    }
    #expect(found.summaries == [] && found.isFullyJudged, "\(found.notes)")
  }

  @Test(arguments: [false, true]) func aCompletionThatTheTestCallsAtOnceIsAnExit(forgetsChild: Bool) async throws {
    let found = try await verdictOfTill { till in
      till.scan(forgetsChild: forgetsChild)
      till.router.onlyThoseGiven[0]()
    }
    #expect(found.summaries == (forgetsChild ? ["orphaned ScanFlow: TillFlow.children"] : []))
    #expect(found.isFullyJudged && found.coverage.finished == 1, "\(found.notes)")
  }

  @Test(arguments: [false, true]) func aChildWithAMockOfItsOwn(forgetsChild: Bool) async throws {
    let found = try await verdictOfTill { till in
      let user = NavigationDriver(root: till.router)
      await user.settle()
      till.scanInOwnRouter(forgetsChild: forgetsChild)
      await user.settle()
      till.router.onlyThoseGiven[0]()
      await user.settle()
    }
    #expect(found.summaries == [])
    #expect(found.notes.map(\.kind) == (forgetsChild ? [.unseenEnd] : []))
  }

  @Test func aValueThatPointsToAFlowThatNobodyHeldIsNotJudged() async throws {
    let found = try await verdict(of: PlainRouter()) { router, _ in router.showPageOfUnheldFlow() }
    #expect(found.summaries == [])
    #expect(found.notes.contains { $0.kind == .unseenEnd }, "\(found.notes)")
  }

  @Test func aModelMadeAheadOfUseIsNotTheOwnerOfTheNextScreen() async throws {
    let found = try await verdict(of: PlainRouter()) { router, user in
      router.prepare()
      router.numbers.append(1)
      try await user.tapBack()
    }
    #expect(found.summaries == [])
  }

  @Test func aRouterMadeOffTheMainThreadIsNotJudgedWithoutADriver() async throws {
    final class FarRouter: @unchecked Sendable {
      var path: [Int] = []

      init() { Navviz.track(coordinator: self, showing: [.stack(\.path)]) }
    }
    let test = try await record {
      let home = await HomeFlow.launch()
      let router = await { @Sendable @concurrent () async -> FarRouter in FarRouter() }()
      home.held = ChildModel()
      router.path.append(1)
      router.path.removeLast()
    }
    #expect(try Verdict(test).notes.contains { $0.kind == .unseenEnd })
  }

  @Test func aSecondFlowInALocalVariableIsNotJudgedByBackingOut() async throws {
    let test = try await record {
      let home = await HomeFlow.launch()
      do {
        let other = UnlinkedFlow(home.stack)
        other.start()
        await home.user.settle()
      }
      let timeline = try #require(Attribution.scoped)
      timeline.recordBodyEnd()
      await BackOut(timeline: timeline, waiter: ReleaseWaiter(grace: 0.02)).run()
    }
    #expect(try Verdict(test).notes.map(\.kind) == [.noBackOut])
  }
}
