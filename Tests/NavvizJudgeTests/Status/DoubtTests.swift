import NavvizAnalysis
import NavvizJudge
import NavvizTrace
import TestSupport
import Testing

struct DoubtTests {
  @Test(arguments: Doubt.allCases) func eachMakesItsTestNotFullyJudged(doubt: Doubt) throws {
    let app = HandBuiltTrace.withParent(hasWindow: doubt != .outsideWindow)
    build(doubt, in: app)
    let status = try app.status(of: "Child")
    #expect(status == .unknown(doubt))
    #expect(try app.leaks == [])
    #expect(try !Verdict(app.test).isFullyJudged)
  }

  @Test(arguments: [false, true]) func aLeakThatGotNoWaitCountsOnlyIfItEndsAsItsBugDoes(bugGoesWithApp: Bool) throws {
    func test(named name: String, isAwaited: Bool, goesWithApp: Bool) -> TestRecord {
      let app = HandBuiltTrace.withParent()
      finishChild(in: app)
      app.state(.heldFromOutside("Child#1", OutsideReference(path: [Hop("Task", nil, holder: .sleepingTask)])))
      if isAwaited { app.state(.waited("Child#1")) }
      app.step(.judge)
      if goesWithApp { app.end() } else { app.end(survivors: "Child") }
      app.test.name = name
      return app.test
    }
    let tests = [
      test(named: "first", isAwaited: true, goesWithApp: bugGoesWithApp),
      test(named: "later", isAwaited: false, goesWithApp: true),
    ]
    let report = try Report(verdicts: tests.map { try Verdict($0) }, ignoring: IgnoreList())
    #expect(report.findings.flatMap(\.occurrences).map(\.test) == (bugGoesWithApp ? ["first", "later"] : ["first"]))
    #expect(report.verdicts[1].isFullyJudged == bugGoesWithApp)
    let notes = report.verdicts[1].notes.map(\.message)
    #expect(notes.map { $0.contains(Doubt.unlikeKnownLeak.reason) } == (bugGoesWithApp ? [] : [true]))
  }

  @Test(arguments: [false, true], [false, true])
  func aFlowWhoseWeakReferencesWereClearedIsInDoubtIfItsScreenStays(screenStays: Bool, testGoesOn: Bool) throws {
    let app = HandBuiltTrace.withParent()
    app.create("Child")
    app.state(.owner(app.declare("Detail"), "Child#1"))
    app.push("Detail")
    if !screenStays { app.pop() }
    app.state(.zeroed("Child#1"))
    app.free("Child")
    if testGoesOn { app.settle() }
    app.end()
    #expect(try app.leaks == [])
    #expect(try Verdict(app.test).notes.contains { $0.kind == .unseenEnd } == (screenStays && testGoesOn))
  }

  @Test(arguments: ["Banner", "Detail"])
  func onlyAPointerFromAFlowsOwnScreenMakesUpForClearedReferences(pointer: String) throws {
    let app = HandBuiltTrace.withParent()
    app.state(.owner(app.declare("Banner"), "Parent#1"))
    app.push("Banner")
    app.create("Child")
    app.state(.owner(app.declare("Detail"), "Child#1"))
    app.hold(pointer, "delegate", "Child", .weak)
    app.push("Detail")
    app.state(.zeroed("Child#1"))
    app.free("Child")
    app.settle()
    app.end()
    let verdict = try Verdict(app.test)
    #expect(verdict.leaks.map(\.kind) == (pointer == "Detail" ? [.releasedEarly] : []))
    #expect(verdict.notes.contains { $0.kind == .unseenEnd } == (pointer == "Banner"))
  }

  @Test func aParentWithNoScreenIsNotBlamedForTheChildThatItForgot() throws {
    let app = HandBuiltTrace.withParent()
    runGrandchild(in: app)
    app.settle()
    #expect(try app.leaks == ["orphaned Quiz: Child.children"])
  }

  @Test func aDisplayLinkOfTheSystemIsStillTheAppsLeak() throws {
    let app = HandBuiltTrace.withParent()
    finishChild(in: app)
    let link = Hop("CADisplayLink", nil, holder: .system, scope: "QuartzCore")
    let target = Hop("CADisplayLink", "target", scope: "QuartzCore.CADisplayLink")
    app.state(.heldFromOutside("Child#1", OutsideReference(path: [link, target])))
    app.end(survivors: "Child")
    let leak = try #require(Verdict(app.test).leaks.first)
    #expect(leak.headline == "Child is held by a display link" && leak.fix.contains("invalidate()"))
  }

  private func build(_ doubt: Doubt, in app: HandBuiltTrace) {
    switch doubt {
    case .neverSettled:
      app.open("Child", showing: "Detail")
      app.pop()
      app.end()
    case .screenMayRemain:
      app.state(.layout(app.declare("Overlay", as: .window), unshownWindow(showing: app.declare("Detail"))))
      app.open("Child", showing: "Banner")
      app.hold("Detail", "delegate", "Child", .weak)
      app.state(.owner("Detail#1", "Child#1"))
      app.pop()
      app.free("Child")
      app.settle()
    case .secondMockRouter:
      for spy in ["Spy", "OwnSpy"] {
        app.state(.router(app.declare(spy, as: .root), isMock: true))
        app.state(.state(app.declare(spy + "Sheets", as: .window), of: app.id(spy)))
      }
      app.push("Home", on: "SpySheets")
      app.create("Child")
      app.hold("Parent", "children[]", "Child")
      app.hold("Detail", "delegate", "Child", .weak)
      app.push("Detail", on: "OwnSpySheets")
      app.push(app.declare("Wrapper", as: .container(.stack)), on: "SpySheets")
      app.settle()
      app.pop(from: "SpySheets")
      app.settle()
    case .unclaimedScreen:
      app.show([])
      app.create("Maker")
      app.create("Child")
      app.hold("Maker", "children[]", "Child")
      app.involve("Detail", .shownBy, "Maker")
      app.push("Detail")
      app.settle()
      app.involve("Main", .shownBy, "Maker")
      app.show(["Main"])
      app.free("Parent", "Home", "Detail")
      app.settle()
    case .outsideWindow:
      app.open("Child", showing: "Detail")
      app.pop()
      app.settle()
    case .uncalledCompletion:
      app.state(.router(app.declare("Spy", as: .root), isMock: true))
      app.state(.state(app.declare("Sheets", as: .window), of: "Spy#1"))
      app.create("Child")
      app.hold("Parent", "children[]", "Child")
      app.hold("Detail", "delegate", "Child", .weak)
      app.push("Detail", on: "Sheets")
      app.settle()
      app.state(.uncalled("Detail#1"))
      app.pop(from: "Sheets")
      app.settle()
    case .cleanUpInView:
      app.state(.router("Parent#1", isMock: false))
      app.state(.state(app.declare("Detail"), of: "Parent#1"))
      app.create("Child")
      app.hold("Parent", "children[]", "Child")
      app.involve("Detail", .payload, "Child")
      app.push("Detail")
      app.settle()
      app.pop()
      app.settle()
      let question = SourceQuestion(.viewCleanUp, in: "Parent", name: "children")
      app.test.source.lines[question.key] = SourceSite(file: "ParentView.swift", line: 7)
    case .guessedOwner:
      app.test.callStacks = .stripped
      app.create("Child")
      app.hold("Parent", "children[]", "Child")
      app.hold("Child", "stack", "Stack")
      app.push("Detail")
      app.settle()
      app.pop()
      app.settle()
    case .noScreenOfItsOwn:
      runGrandchild(in: app)
      app.free("Quiz")
      app.settle()
    case .wentWithOwner:
      finishChild(in: app)
      app.end()
    case .unlikeKnownLeak:
      finishChild(in: app)
      app.test.unlikeTheirBug = ["Child#1"]
      app.step(.judge)
    case .heldByTestDouble:
      finishChild(in: app)
      app.hold(app.declare("Case", as: .root), "spy Spy.seen[]", "Child")
      app.end(survivors: "Case", "Child")
    case .unreadTestCase:
      finishChild(in: app)
      app.state(.unread(app.declare("Case", as: .root), path: []))
      app.end(survivors: "Case", "Child")
    case .heldBySystem:
      finishChild(in: app)
      let keyboard = Hop("UIKeyboardImpl", nil, holder: .system, scope: "UIKit")
      let field = Hop("UIKeyboardImpl", "responder", scope: "UIKit.UIKeyboardImpl")
      app.state(.heldFromOutside("Child#1", OutsideReference(path: [keyboard, field])))
      app.end(survivors: "Child")
    case .undatedModel:
      for number in 1...2 {
        app.push("Detail#\(number)")
        app.settle()
        app.pop()
        let model = app.declare("Child#\(3 - number)", as: .dependent)
        app.state(.dependency(model, of: "Detail#\(number)", age: nil))
        app.hold("Parent", by: [Hop("Parent", "store"), Hop("Store", "models", isCollection: true)], model)
        app.settle()
      }
    case .failedSelfTest:
      app.test.gaps = [.failed(.tasks)]
      finishChild(in: app)
      app.end(survivors: "Child")
    case .neverJudged:
      finishChild(in: app)
    }
  }

  private func unshownWindow(showing screen: ObjectID) -> ContainerState {
    var window = ContainerState(children: [screen], visible: [screen])
    window.wasNeverShown = true
    return window
  }

  private func finishChild(in app: HandBuiltTrace) {
    app.open("Child", showing: "Detail")
    app.release("Parent", "Child")
    app.pop()
    app.settle()
  }

  private func runGrandchild(in app: HandBuiltTrace) {
    app.create("Child")
    app.hold("Parent", "children[]", "Child")
    app.open("Quiz", showing: "Detail", from: "Child")
    app.pop()
  }
}
