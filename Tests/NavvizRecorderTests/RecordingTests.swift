import NavvizAnalysis
import NavvizHooks
import NavvizRouting
import NavvizTrace
import PortableUIKit
import TestSupport
import Testing

@testable import NavvizTesting

private final class Root: Coordinator {}
private final class First: UIViewController {}
private final class Second: UIViewController {}

private final class Flow: Coordinator {
  private let screen = Second()
  override func toPresentable() -> UIViewController { screen }
}

private final class Tidy: Coordinator {
  isolated deinit {
    childCoordinators.removeLast()
    Navviz.track(coordinator: self, name: "late")
  }
}

/// An app's own coordinator, linked to its screens in the ways that the owner rules tell apart.
@MainActor
private final class Own {
  var stack: UINavigationController?
  var children: [Own] = []
  var parent: Own?
  var screen: UIViewController?

  init(_ stack: UINavigationController?, name: String, children: [Own] = []) {
    (self.stack, self.children) = (stack, children)
    Navviz.track(coordinator: self, name: name)
  }
}

private final class Linked: UIViewController {
  final class Model { weak var coordinator: AnyObject? }
  let model = Model()
}

@MainActor
struct RecordingTests {
  @Test func everyKindOfStepIsRecordedWithItsCallSite() async throws {
    let line = #line
    let test = try await record {
      let (user, root, tabs) = (NavigationDriver(window: UIWindow()), Root(router: Router()), UITabBarController())
      root.router.setRootModule(First())
      tabs.viewControllers = [root.toPresentable(), First()]
      WindowRouter(window: user.window).setRootModule(tabs)
      root.pushChild(Flow(router: root.router))
      try await user.tapBack()
      root.router.push(First(), animated: false, completion: nil)
      root.router.popModule(animated: false)
      root.router.present(Second())
      await user.settle()
      root.router.dismissModule()
      try await user.tapTab(1)
      Navviz.mark("done")
      await user.settle()
    }
    let steps = test.steps.prefix { $0.label != "done" }.filter { $0.action != .update }
    let expected: [(String, Int?)] = [
      ("create Root", nil), ("set stack to First", 3), ("set tabs", nil), ("set root to UITabBarController", 5),
      ("create Flow", nil), ("add child Flow", 6), ("push Second", 6), ("back button on Second", 7),
      ("remove child Flow", nil), ("free Flow", nil), ("push First", 8), ("pop First", 9), ("present Second", 10),
      ("dismiss Second", 12), ("tap tab First", 13),
    ]
    #expect(steps.map(\.summary) == expected.map(\.0))
    #expect(steps.map { $0.site.map { $0.line - line } } == expected.map(\.1))
    #expect(steps.filter { $0.action == .pop }.map(\.gesture) == [.backButton, nil])
  }

  /// Returns the name of each top-level screen's owner, and each coordinator's parent, once all has settled.
  private func inference(_ body: (UINavigationController, NavigationDriver) async -> [AnyObject]) async throws -> (
    owners: [String], parents: [String]
  ) {
    let test = try await record {
      let (stack, user) = (UINavigationController(), NavigationDriver(window: UIWindow()))
      user.window.rootViewController = stack
      let kept = await body(stack, user)
      await user.settle()
      withExtendedLifetime(kept) {}
    }
    let moment = try #require(try TestPresentation(test, leaks: []).snapshots.last { $0.step.wasAwaited })
    let names = Dictionary(uniqueKeysWithValues: moment.flows.map { ($0.id, $0.name) })
    let screens = moment.roots[0].children[0].children + moment.roots[0].children[0].presented
    return (
      screens.map { $0.owner.flatMap { names[$0] } ?? "none" },
      moment.flows.map {
        "\($0.name)\($0.isParentInferredFromOpener ? "~" : "<")\($0.parent.flatMap { names[$0] } ?? "")"
      }
    )
  }

  @Test func aNewCoordinatorGetsTheNextScreenAndThoseAbove() async throws {
    let found = try await inference { stack, user in
      let app = Own(stack, name: "app")
      app.children = [Own(stack, name: "home")]
      stack.pushViewController(First(), animated: false)
      stack.pushViewController(First(), animated: false)
      await user.settle()
      app.children[0].children = [Own(stack, name: "detail")]
      stack.pushViewController(Second(), animated: true)
      await user.settle()
      stack.present(Second(), animated: true)
      return [app]
    }
    #expect(found.owners == ["home", "home", "detail", "detail"])
    #expect(found.parents == ["app<", "home<app", "detail<home"])
  }

  @Test func aLinkThroughAViewModelOrAStatementOutranksTheScreenBeneath() async throws {
    let found = try await inference { stack, user in
      let (home, helper, stated) = (Own(stack, name: "home"), Own(nil, name: "helper"), Own(nil, name: "stated"))
      stack.pushViewController(First(), animated: false)
      await user.settle()
      let (linked, assigned) = (Linked(), Linked())
      (linked.model.coordinator, assigned.model.coordinator) = (helper, helper)
      Navviz.assign(screen: assigned, to: stated)
      stack.viewControllers += [linked, assigned]
      return [home, helper, stated]
    }
    #expect(found.owners == ["home", "helper", "stated"])
    #expect(found.parents == ["home<", "helper~home", "stated~helper"])
  }

  @Test func aParentMayBeYoungerButAChildThatPointsBackIsNoParent() async throws {
    let found = try await inference { stack, user in
      let tab = Own(stack, name: "tab")
      let app = Own(nil, name: "app", children: [tab])
      stack.pushViewController(First(), animated: false)
      await user.settle()
      let child = Own(stack, name: "child")
      child.parent = tab
      stack.pushViewController(Second(), animated: false)
      return [app, child]
    }
    #expect(found.parents == ["tab<app", "app<", "child~tab"])
  }

  @Test func aParentKeepsTheScreenThatItHoldsThoughItHasAnUnstartedChild() async throws {
    let found = try await inference { stack, _ in
      let home = Own(stack, name: "home")
      (home.children, home.screen) = ([Own(stack, name: "later")], First())
      stack.viewControllers = [home.screen].compactMap(\.self)
      return [home]
    }
    #expect(found.owners == ["home"])
  }

  @Test(arguments: [0, 5, 120]) func aMassLeakIsCountedExactly(releasedLater: Int) async throws {
    let test = try await record {
      let (user, root) = (NavigationDriver(window: UIWindow()), Root(router: Router()))
      root.router.setRootModule(First())
      user.window.rootViewController = root.toPresentable()
      for _ in 0..<120 {
        let flow = Flow(router: root.router)
        root.addChild(flow)
        root.router.push(flow)
        try await user.tapBack()
      }
      root.childCoordinators.removeFirst(releasedLater)
      await user.settle()
    }
    #expect(
      try Verdict(test).summaries
        == Array(repeating: "orphaned Flow: Root.childCoordinators", count: 120 - releasedLater))
  }

  @Test(arguments: [false, true]) func theTurnsBetweenSetUpAndBodyLeaveNoMark(startsInSetUp: Bool) async throws {
    func steps(turns: Int) async throws -> [Step] {
      try await record {
        let (user, root) = (NavigationDriver(window: UIWindow()), Root(router: Router()))
        if startsInSetUp { root.router.setRootModule(First()) }
        user.window.rootViewController = root.toPresentable()
        for _ in 0..<turns { await nextTurn() }
        if !startsInSetUp { root.router.setRootModule(First()) }
        root.pushChild(Flow(router: root.router))
        try await user.tapBack()
      }.steps
    }
    let soonest = try await steps(turns: 1)
    for turns in 2...8 { #expect(try await steps(turns: turns) == soonest, "\(turns) turns") }
  }

  @Test func whatADeinitSaysOfItsOwnObjectIsIgnored() async throws {
    let test = try await record {
      let tidy = Tidy(router: Router())
      for _ in 1...2 { tidy.addChild(Root(router: tidy.router)) }
    }
    #expect(try Verdict(test).coverage.tracked == 3)
    #expect(test.steps.count { $0.action == .addChild } == 2)
  }

  @Test func aTestThatEndsUnsettledGetsANoteAndNoVerdict() async throws {
    let test = try await record {
      let (user, root) = (NavigationDriver(window: UIWindow()), Root(router: Router()))
      root.router.setRootModule(First())
      user.window.rootViewController = root.toPresentable()
      let flow = Flow(router: root.router)
      root.addChild(flow)
      root.router.push(flow)
      await user.settle()
      root.router.popModule()
    }
    let verdict = try Verdict(test)
    #expect(verdict.leaks.isEmpty)
    #expect(verdict.notes.map(\.kind) == [.unsettled])
  }
}
