import NavvizAnalysis
import NavvizTrace
import TestSupport
import Testing

@testable import NavvizExport

struct PresentationTests {
  @Test(arguments: [
    ("UIViewController", "UIViewController"), ("UITableViewController", "UITableViewController"),
    ("MyViewController", "MyViewController"), ("ProfileViewController", "Profile"), ("CartCoordinator", "Cart"),
  ])
  func aShortNameIsNeverAnotherClasss(name: String, short: String) { #expect(Card.shortName(name) == short) }

  @Test func aCoordinatorHasOneColourInEveryPicture() throws {
    let tests = [Script("a").visit("Zoo", leaks: false).test, Script("b").push("AntScreen", flow: "Ant").test]
    let report = try Report(Trace(tests: tests))
    let story = try TestPresentation(tests[1], leaks: [])
    let frames = StepFrames(story, palette: Palette(types: report.flows.coordinatorTypes))
    let fills = frames.drawing(at: frames.count - 1).elements.compactMap { element -> Color? in
      guard case .box(let box) = element, box.tooltip?.hasPrefix("Ant") == true else { return nil }
      return box.fill
    }
    let graph = ScreenGraph(report.flows)
    #expect(fills == [graph.color(of: "AntScreen"), graph.color(of: "AntScreen")])
    #expect(graph.color(of: "AntScreen") != graph.color(of: "RootScreen"))
  }

  @Test func bookkeepingFoldsUnderItsNavigation() {
    let steps = Script("test").visit("Profile", leaks: false).test.steps
    #expect(steps.map(\.action) == [.create, .setRoot, .create, .addChild, .push, .pop, .removeChild, .free])
    #expect(steps.foldedUnder == [1, nil, 4, 4, nil, nil, 5, 5])
  }

  @Test func aHoldingLastsFromItsReferenceToItsRelease() throws {
    let story = try TestPresentation(Script("test").visit("Profile", leaks: false).test, leaks: [])
    let spans = story.holdings.filter { $0.target.hasPrefix("Profile") }.map {
      "\($0.holder ?? "") \($0.path) \($0.target) \($0.firstStep)..<\($0.endStep ?? 0)"
    }
    #expect(spans == ["Root#1 Root.children Profile#1 4..<7", "Stack#1 contains ProfileScreen#1 5..<6"])
  }

  @Test func aVerdictPresentsASoundTestAsASecondReplayWould() throws {
    let test = Script("test").visit("Profile", leaks: false).test
    let gathered = try #require(try Verdict(test, presents: true).presentation)
    let replayed = try TestPresentation(test, leaks: [], snapshotsAt: [])
    #expect(try TestData(story: gathered).json() == TestData(story: replayed).json())
    #expect(try Verdict(Script("test").visit("Profile", leaks: true).test, presents: true).presentation == nil)
  }

  @Test func aRunningAppIsNotCalledATest() throws {
    var launch = Script("App").visit("Profile", leaks: false).test
    launch.isRunningApp = true
    let text = try Outcome(Report(Trace(tests: [launch]))).formatted(as: .text)
    #expect(text.contains("1 run, ") && !text.contains("1 test"), "\(text)")
  }

  @Test func theFlowMapSaysThatAFlowWasFreedTooEarly() throws {
    let app = HandBuiltTrace.withParent()
    app.create("Child")
    app.hold("Detail", "delegate", "Child", .weak)
    app.push("Detail")
    app.free("Child")
    app.settle()
    #expect(ScreenGraph(try Report(Trace(tests: [app.test])).flows).dot.contains(", freed too early"))
  }

  @Test(arguments: [44, 60, 100]) func textWrapsBetweenWordsAndLosesNone(width: Int) throws {
    let outcome = Outcome(try Report(Trace(Script("test").visit("AVeryLongNameOfAFlow", leaks: true))))
    let wrapped = try outcome.formatted(as: .text, style: TerminalStyle(width: width))
    func words(_ text: String) -> [Substring] { text.split(whereSeparator: \.isWhitespace).sorted() }
    #expect(wrapped.split(separator: "\n").allSatisfy { $0.count <= width }, "\(wrapped)")
    #expect(try words(wrapped) == words(outcome.formatted(as: .text)))
  }
}
