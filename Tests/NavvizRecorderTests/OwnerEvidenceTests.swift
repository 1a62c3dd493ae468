import NavvizAnalysis
import NavvizTrace
import PortableUIKit
import Testing

@testable import TestSupport

private final class Wizard: OwnFlow {
  func start() { push(OwnScreen(delegate: self)) }

  func showLastPage(onDone: @escaping () -> Void) {
    let page = OwnScreen()
    page.onDone = onDone
    stack.setViewControllers(stack.viewControllers.dropLast() + [page], animated: true)
  }

  func showLater() async {
    await Task.yield()
    push(OwnScreen())
  }

  func makeAction() -> () -> Void { { [weak self] in self?.stack.pushViewController(OwnScreen(), animated: true) } }

  func embed(in host: UIViewController) { host.addChild(OwnScreen()) }
}

private final class TabFlow: OwnFlow {
  init() {
    super.init()
    stack.viewControllers = [OwnScreen(delegate: self)]
  }
}

private final class TabsFlow: OwnFlow {
  let bar = UITabBarController()
  private let tabs: [AnyFlow]

  init(_ tabs: [AnyFlow] = []) {
    self.tabs = tabs
    super.init()
    bar.viewControllers = tabs.map { $0.screen() }
  }
}

/// Makes its stack and first screen before it is tracked.
private final class SheetFlow: OwnFlow {
  let sheet = UINavigationController(rootViewController: OwnScreen())
}

extension HomeFlow {
  fileprivate func prepareAFlowAndShowHelp() {
    add(UnlinkedFlow(stack))
    push(OwnScreen(delegate: self))
  }

  fileprivate func presentSheet() { stack.present(add(SheetFlow()).sheet, animated: true) }
}

/// Apps on their own classes, in which only the call stack, a container or a type eraser tells what belongs to whom.
@MainActor
struct OwnerEvidenceTests {
  private func leaks(_ body: @MainActor (HomeFlow) async throws -> Void) async throws -> [String] {
    let verdict = try await Verdict(record { try await body(HomeFlow.launch()) })
    #expect(verdict.notes.filter { $0.kind != .neverShown }.map(\.message) == [])
    return verdict.summaries
  }

  private func orphan(_ type: String) -> [String] { ["orphaned \(type): HomeFlow.children"] }

  @Test func aFlowThatStartsLateWithAnUnlinkedScreenCanLeak() async throws {
    let found = try await leaks { home in
      let flow = home.add(UnlinkedFlow(home.stack))
      await home.user.settle()
      flow.start()
      try await home.user.tapBack()
    }
    #expect(found == orphan("UnlinkedFlow"))
  }

  @Test func aLeakedFlowDoesNotGetTheScreenThatTakesItsPlace() async throws {
    let found = try await leaks { home in
      home.add(UnlinkedFlow(home.stack)).start()
      await home.user.settle()
      home.stack.viewControllers.removeLast()
      home.push(OwnScreen())
      await home.user.settle()
    }
    #expect(found == orphan("UnlinkedFlow"))
  }

  @Test func aFlowMadeAheadIsNotBlamedForItsParentsScreen() async throws {
    let found = try await leaks { home in
      home.prepareAFlowAndShowHelp()
      try await home.user.tapBack()
    }
    #expect(found == [])
  }

  @Test(arguments: [true, false]) func anEmbeddedScreenIsTheFlowsThatMadeIt(isRemoved: Bool) async throws {
    let found = try await leaks { home in
      let host = try #require(home.stack.topViewController)
      home.add(Wizard(home.stack)).embed(in: host)
      await home.user.settle()
      home.push(OwnScreen())
      try await home.user.tapBack()
      if isRemoved { host.children.first?.removeFromParent() }
      await home.user.settle()
    }
    #expect(found == (isRemoved ? orphan("Wizard") : []))
  }

  @Test func aLastScreenThatHoldsOnlyTheParentsClosureKeepsItsFlowInUse() async throws {
    let found = try await leaks { home in
      let wizard = home.add(Wizard(home.stack))
      wizard.start()
      await home.user.settle()
      wizard.showLastPage { [weak home] in home?.children = [] }
      await home.user.settle()
    }
    #expect(found == [])
  }

  @Test(arguments: [true, false]) func aClosureOrAnAsyncMethodTellsItsFlowToo(isAsync: Bool) async throws {
    let found = try await leaks { home in
      let wizard = home.add(Wizard(home.stack))
      await home.user.settle()
      if isAsync { await wizard.showLater() } else { wizard.makeAction()() }
      try await home.user.tapBack()
    }
    #expect(found == orphan("Wizard"))
  }

  @Test func aScreenThatIsMadeBeforeItsFlowIsTrackedIsThatFlows() async throws {
    let found = try await leaks { home in
      home.presentSheet()
      try await home.user.swipeDown()
    }
    #expect(found == orphan("SheetFlow"))
  }

  @Test func aParentThatHoldsItsTabsThroughTypeErasersCanLeak() async throws {
    let found = try await leaks { home in
      home.stack.present(home.add(TabsFlow([AnyFlow(TabFlow()), AnyFlow(TabFlow())])).bar, animated: true)
      try await home.user.swipeDown()
    }
    #expect(found == orphan("TabsFlow"))
  }

  @Test func aFlowThatOwnsOnlyTheTabsLeaksThoughItsSheetStaysUp() async throws {
    let found = try await leaks { home in
      let shell = home.add(TabsFlow())
      let tab = shell.add(TabFlow())
      shell.bar.viewControllers = [tab.stack]
      home.stack.viewControllers = [shell.bar]
      await home.user.settle()
      tab.stack.present(tab.add(TabFlow()).stack, animated: true)
      await home.user.settle()
      home.showHome()
      await home.user.settle()
    }
    #expect(found == orphan("TabsFlow"))
  }

  @Test func aFlowThatOwnsOnlyTheTabsLeaksBesideThem() async throws {
    let found = try await leaks { home in
      let shell = home.add(TabsFlow())
      shell.bar.viewControllers = [home.add(TabFlow()).stack]
      home.stack.present(shell.bar, animated: true)
      await home.user.settle()
      home.stack.dismiss(animated: false)
      home.children.removeLast()
      await home.user.settle()
    }
    #expect(found == orphan("TabsFlow"))
  }

  @Test func inACycleThroughATypeEraserTheReferenceToTheEraserIsTheSuspect() async throws {
    let test = try await record {
      let home = await HomeFlow.launch()
      do {
        let flow = TabFlow()
        (flow.stack.topViewController as? OwnScreen)?.held = AnyFlow(flow)
        home.stack.present(flow.stack, animated: true)
      }
      try await home.user.swipeDown()
    }
    let leaks = try Verdict(test).leaks
    #expect(leaks.map(\.suspect?.description) == ["OwnScreen.held"])
  }
}
