import NavvizAnalysis
import NavvizHooks
import NavvizTrace
import PortableUIKit
import Testing

@testable import TestSupport

private final class Model { var onChange: (() -> Void)? }

private final class Store {
  var models: [Model]
  var byID: [Int: Model] = [:]

  init(count: Int) { models = (0..<count).map { _ in Model() } }
}

/// A sound app never pays for its data, and no amount of data hides a leak.
@MainActor
struct DeepSearchTests {
  private func searchCount(in test: TestRecord) -> Int {
    test.steps.count { $0.changes.contains { if case .searched = $0 { true } else { false } } }
  }

  private func record(models: Int, _ body: @MainActor (HomeFlow, Store) async throws -> Void) async throws -> TestRecord
  {
    try await TestSupport.record {
      let home = await HomeFlow.launch()
      let store = Store(count: models)
      home.held = store
      try await body(home, store)
    }
  }

  @Test func aSoundAppIsNeverSearched() async throws {
    let test = try await record(models: 100) { home, _ in
      for _ in 0..<3 {
        home.add(UnlinkedFlow(home.stack)).start()
        await home.user.settle()
        home.stack.popViewController(animated: false)
        home.children = []
        await home.user.settle()
      }
    }
    #expect(try Verdict(test).coverage.finished == 3)
    #expect(searchCount(in: test) == 0)
  }

  @Test func aHolderThatIsNearNeedsNoSearch() async throws {
    let test = try await record(models: 100) { home, _ in
      home.add(UnlinkedFlow(home.stack)).start()
      try await home.user.tapBack()
    }
    #expect(try Verdict(test).leaks.count == 1)
    #expect(searchCount(in: test) == 0)
  }

  @Test(arguments: [3, 20_000], [true, false])
  func aLeakAmongModelsIsFoundHoweverManyThereAre(count: Int, isInDictionary: Bool) async throws {
    let test = try await record(models: count) { home, store in
      do {
        let flow = UnlinkedFlow(home.stack)
        store.models[count - 2].onChange = { [count] in flow.children.reserveCapacity(count) }
        flow.start()
      }
      if isInDictionary {
        store.byID = Dictionary(uniqueKeysWithValues: store.models.enumerated().map { ($0, $1) })
        store.models = []
      }
      try await home.user.tapBack()
      home.push(OwnScreen())
      try await home.user.tapBack()
    }
    let field = isInDictionary ? "byID" : "models"
    #expect(
      try Verdict(test).summaries == ["orphaned UnlinkedFlow: HomeFlow.held Store.\(field) Model.onChange closure"])
    #expect(searchCount(in: test) == (count == 3 ? 0 : 1), "a holder that is known is not searched for again")
  }

  @Test func aFarHolderThatLetsGoIsNoLeak() async throws {
    let test = try await record(models: 1_000) { home, store in
      do {
        let flow = UnlinkedFlow(home.stack)
        store.models[500].onChange = { _ = flow }
        flow.start()
      }
      try await home.user.tapBack()
      store.models[500].onChange = nil
      await home.user.settle()
    }
    #expect(try Verdict(test).summaries == [])
    #expect(searchCount(in: test) == 0)
  }

  @Test func aParentThatHoldsItsChildFromAfarStaysInUse() async throws {
    let test = try await record(models: 0) { home, _ in
      let parent = home.add(FarParent(home.stack))
      parent.start()
      await home.user.settle()
      parent.replaceScreenWithChild()
      await home.user.settle()
    }
    #expect(try Verdict(test).summaries == [])
    #expect(try Verdict(test).coverage.finished == 0)
  }

  @Test func aCycleThroughModelsIsNamed() async throws {
    let test = try await record(models: 0) { home, _ in
      do {
        let flow = FarParent(home.stack)
        flow.store.models[7].onChange = { _ = flow }
        flow.start()
      }
      try await home.user.tapBack()
    }
    #expect(try Verdict(test).summaries == ["retained FarParent: FarParent.store Store.models Model.onChange closure"])
  }

  @Test func aWeakReferenceDeepInAScreensViewsShowsAnEarlyRelease() async throws {
    let test = try await record(models: 0) { home, _ in
      FarParent(home.stack).showButton()
      await home.user.settle()
      Navviz.mark("the test goes on")
    }
    #expect(try Verdict(test).leaks.map(\.kind) == [.releasedEarly])
  }
}

private final class FarParent: OwnFlow {
  let store = Store(count: 1_000)

  func start() { push(OwnScreen()) }

  func replaceScreenWithChild() {
    let child = UnlinkedFlow(stack)
    store.models[900].onChange = { _ = child }
    stack.viewControllers.removeLast()
    child.start()
  }

  func showButton() {
    let screen = OwnScreen()
    let panel = UIView()
    panel.addSubview(UIButton(primaryAction: UIAction { [weak self] _ in self?.start() }))
    screen.view.addSubview(panel)
    push(screen)
  }
}
