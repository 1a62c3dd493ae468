import Foundation
import NavvizAnalysis
import Testing

/// The bugs that must be found and the sound code that must pass, recorded and judged by the real tool.
struct CaseTests {
  private static let inArray = "orphaned Child ×1 Parent.childCoordinators"
  private static let leaks = [
    "childStaysInArray": inArray,
    "childStaysThreeTimes": "orphaned Child ×3 Parent.childCoordinators",
    "childStaysInProperty": "orphaned Child ×1 Parent.child",
    "routerKeepsScreenAsKey": "orphaned DetailScreen ×1 Parent.kept KeyedRouter.completions",
    "screenTakesTheDelegate": inArray,
    "longPressSkipsAFlow": "orphaned Middle ×1 Parent.childCoordinators",
    "sheetIsSwipedDown": inArray,
    "logoutKeepsTheTabs": "orphaned Tabs ×1 Parent.childCoordinators",
    "panelSwitchAddsACoordinator": "accumulating Child ×4 Parent.childCoordinators",
    "closureMakesACycle": "retained Child ×1 Child.screen DetailScreen.onDone closure",
    "ownedCoordinatorHoldsItsStack":
      "retained ScreenOwned ×1 ScreenOwned.stack UINavigationController.viewControllers DetailScreen.strongDelegate",
    "timerHoldsIt": "retained Child ×1 Timer closure",
    "observerHoldsIt": "retained Child ×1 NotificationCenter observer closure",
    "staticArrayHoldsIt": "retained Child ×1 static Leaks.everyone",
    "nobodyHoldsTheDelegate": "released-early Child ×1 DetailScreen.weakDelegate",
    "nobodyHoldsTheWeakSelf": "released-early Child ×1 DetailScreen.onDone closure",
    "delegateIsSetAfterThePush": "released-early Child ×1 DetailScreen.weakDelegate",
    "cleanUpInWillShow": "released-early Child ×1 DetailScreen.weakDelegate",
    "childHoldsItsParent": inArray,
    "childHoldsItsPresenter": inArray,
    "parentIsTheScreensDelegate": inArray,
    "rootIsSwappedUnderAModal":
      "retained Screen ×1 Screen.presentingViewController UINavigationController.presentedViewController",
    "childrenAreKeptAnotherWay": "orphaned Child ×1 Parent.kept Registry.flows",
    "flowStartsFromADispatchQueue": inArray,
    "sharedServiceHasItAsDelegate": inArray,
    "sharedServiceHasItAsObserver": inArray,
    "unlinkedScreenIsPresentedOnTheStack": inArray,
    "eachFlowPausesBetweenItsScreens": "orphaned Child ×2 Parent.childCoordinators",
  ]

  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  private func record(_ command: [String], _ flags: String..., status: Int32 = 0) async throws -> JSONReport {
    let output = try await scratch.navviz("record", "--svg", "none", then: flags + ["--"] + command)
    try #require(output.status == status, "\(output)")
    return try await scratch.check()
  }

  @Test(arguments: Cases.allCases) func eachBugIsFoundAndItsMendedTwinIsSilent(base: Cases) async throws {
    let report = try await record(base.testing(#"Cases\.Leaks"#))
    #expect(
      report.verdicts
        == Dictionary(uniqueKeysWithValues: Self.leaks.map { ("Cases.Leaks/\($0)(mended:) [false]", [$1]) }))
    let tests = try scratch.trace().tests
    #expect(tests.count == 2 * Self.leaks.count)
    // The panel's last coordinator takes over a screen that is already up, so it shows none. The report leaves that
    // note out, because other tests checked its type.
    let notes = try tests.flatMap { test in try Verdict(test).notes.map { "\($0.kind) \(test.name)" } }
    #expect(notes == ["neverShown Cases.Leaks/panelSwitchAddsACoordinator(mended:) [true]"])
    #expect(report.notes.isEmpty)

    let occurrences = (report.findings ?? []).flatMap(\.occurrences)
    #expect(occurrences.first { $0.test.contains("sheetIsSwipedDown") }?.action == "swipe down on DetailScreen")
    let taken = try #require(tests.first { $0.name.hasSuffix("screenTakesTheDelegate(mended:) [false]") })
    let step = try #require(taken.steps.firstIndex { $0.action == .push }) + 1
    #expect(
      try Verdict(taken).leaks[0].explanation.hasSuffix("delegate changed from Router to GreedyScreen at step \(step).")
    )
  }

  @Test(arguments: Cases.allCases) func soundCodeIsSilent(base: Cases) async throws {
    let report = try await record(both(base.testing(#"Cases\.Sound/"#), base.xctest("SoundXCTests", "SharedWindow")))
    #expect(report.verdicts == [:])
    #expect(try scratch.trace().tests.count { $0.outcome == .passed } == 30)
    #expect(report.notes.contains { $0.kind == "released-late" && $0.test.contains("requestInTheAppHoldsItForAWhile") })
    // The library's router may catch up without a callback, and then there is not even a note.
    #expect(
      base == .library || report.notes.contains { $0.kind == "no-window" && $0.test.contains("routerHasNoWindow") })
  }

  @Test(arguments: Cases.allCases) func aRequestThatEndsAfterTheTestIsOnlyANote(base: Cases) async throws {
    let report = try await record(base.testing("requestOutlivesTheTest"))
    #expect(report.verdicts == [:])
    #expect(report.notes.map(\.kind) == ["released-late"])
  }

  @Test(arguments: Cases.allCases) func teardownOrASharedAppHidesNothing(base: Cases) async throws {
    let report = try await record(base.xctest("WithTeardown", "SharedApp"))
    #expect(
      report.verdicts == [
        "Cases.WithTeardown/testLeaky": [Self.inArray], "Cases.SharedApp/testSecondLeavesAndLeaks": [Self.inArray],
      ])
  }

  @Test(arguments: Cases.allCases) func aDanglingUnownedIsFoundThoughTheTestCrashes(base: Cases) async throws {
    #expect(try await record(base.xctest("Misbehaving/testHeldUnowned")).verdicts == [:])
    let report = try await record(base.xctest("Misbehaving/testDanglingUnowned"), status: 128 + SIGABRT)
    #expect(report.verdicts.values.first == ["released-early Child ×1 UnownedScreen.coordinator"])
    #expect(try scratch.trace().tests.map(\.outcome) == [.crashed])
  }

  @Test(arguments: Cases.allCases) func interleavedTestsKeepTheirOwnTimelines(base: Cases) async throws {
    let command = try await base.testing("Interleaving")
    #expect(try await record(command).verdicts == [:])
    let trace = try scratch.trace()
    #expect(trace.tests.count == 52)
    #expect(trace.tests.allSatisfy { $0.outcome == .passed })
    for number in 0..<50 {
      let test = try #require(trace.tests.first { $0.name == "Cases.Interleaving/fiftyAtOnce(number:) [\(number)]" })
      let rounds = number % 4 + 1
      #expect(
        test.steps.filter { $0.action == .mark }.map(\.label) == Array(repeating: "case \(number)", count: rounds))
      #expect(try Verdict(test).coverage.tracked == 1 + rounds)
      #expect(test.steps.count { $0.gesture != nil } == rounds)
    }
    _ = try await record(command)
    #expect(try scratch.trace() == trace)
  }

  @Test func hooksAloneFindAChildListAndSayWhatWasLost() async throws {
    let report = try await record(Cases.library.testing("Leaks/(childStays|staticArray)"), "--no-heap")
    #expect(
      report.verdicts.values.map { $0[0] }.sorted() == [
        Self.inArray, "orphaned Child ×3 Parent.childCoordinators", "retained Child ×1 ", "retained Child ×1 ",
      ])
    #expect(try await scratch.navviz("check", ".navviz").text.contains("Recorded with --no-heap"))
    let withHeap = try await record(Cases.library.testing("Leaks/(childStaysInArray|staticArray)"))
    #expect(
      withHeap.findings?.first { $0.kind == "orphaned" }?.fingerprint
        == report.findings?.first { $0.kind == "orphaned" }?.fingerprint)
    #expect(
      Set(withHeap.findings?.map(\.firstReleaseFingerprint) ?? [])
        == Set(report.findings?.map(\.firstReleaseFingerprint) ?? []))
    #expect(try await record(Cases.library.xctest("SoundXCTests"), "--no-heap").verdicts == [:])
  }

  @Test(arguments: Cases.allCases) func objectsDieAtTheSamePointsWithRecordingOnAndOff(base: Cases) async throws {
    let command = try await base.xctest("Deaths")
    let (off, on) = (
      try await run(command, in: scratch.url), try await scratch.navviz("record", "-o", "out", "--", then: command)
    )
    let events = [off, on].map { $0.text.split(separator: "\n").filter { $0.hasPrefix("event:") } }
    #expect(events[0].count == 18)
    #expect(events[0] == events[1])
    #expect(scratch.files(in: ".").keys.allSatisfy { $0.hasPrefix("out/") }, "nothing is written outside navviz record")
  }

  @Test func aTestCanFailInPlaceWithNoTool() async throws {
    let message = "Child is still held by Parent.childCoordinators"
    let leaky = try await run(Cases.own.xctest("Misbehaving/testFailsInPlaceOnALeak"))
    #expect(leaky.status == 1, "\(leaky)")
    #expect(leaky.text.contains(message), "\(leaky)")
    #expect(try await run(Cases.own.xctest("Misbehaving/testPassesInPlaceWhenSound")).status == 0)
    let trait = try await run(Cases.own.testing("InPlace/goesBack"))
    let log = trait.text + trait.errors
    #expect(trait.status == 1, "\(trait)")
    #expect(log.contains(message), "\(trait)")
    #expect(log.contains("with 1 issue"), "\(trait)")
  }

  @Test func outcomesAreRecorded() async throws {
    _ = try await record(Cases.library.testing("InPlace/"), status: 1)
    #expect(try scratch.trace().tests.map(\.outcome) == [.failed, .failed, .passed])
    _ = try await record(
      Cases.library.xctest("Misbehaving/testFails", "Misbehaving/testFailsInPlaceOnALeak"), status: 1)
    #expect(try scratch.trace().tests.map(\.outcome) == [.failed, .failed])
  }

  @Test func sourceThatImportsUIKitBuildsAndRuns() async throws {
    let output = try await run(Cases.library.testing("ImportUIKit"))
    #expect(output.status == 0, "\(output)")
    #expect((output.text + output.errors).contains("1 test"), "\(output)")
  }

  @Test(arguments: Cases.allCases) func backingOutLeavesWhatTestsLeftOpen(base: Cases) async throws {
    let command = try await both(
      base.xctest("ForwardOnly"), base.testing("Sound/(severalOf|endsWith|hiddenTabs|overlay)"))
    #expect(try await record(command).verdicts == [:])
    let report = try await record(command, "--back-out")
    #expect(report.verdicts["Cases.ForwardOnly/testLeakyFlowStaysOpen"] == [Self.inArray])
    #expect(!report.verdicts.keys.contains { $0.contains("overlay") || $0.contains("hiddenTabs") })
    #expect(report.findings?.allSatisfy { $0.occurrences.allSatisfy { $0.backOut == true } } == true)
    #expect(
      report.notes.contains {
        $0.test.hasSuffix("testFullScreenModalStaysOpen") && $0.message.contains("cannot be left")
      })
  }

  @Test(arguments: Cases.allCases) func backingOutAddsOnlyWhatItsExitsReveal(base: Cases) async throws {
    let command = try await both(base.xctest("LocalApps", "SoundXCTests"), base.testing(#"Cases\.(Leaks|Sound)/"#))
    let plain = try await record(command).verdicts
    #expect(plain.keys.filter { $0.contains("LocalApps") } == ["Cases.LocalApps/testNobodyHoldsTheChildOfAKeptApp"])
    let found = try await record(command, "--back-out").verdicts
    #expect(found.filter { plain[$0.key] != nil } == plain)

    // Each of these ends with a child open that no exit would remove.
    let neverRemoved: Set = [
      "testLeaksUnderAnAlertThatCapturesTheRoot", "nobodyHoldsTheDelegate", "nobodyHoldsTheWeakSelf",
      "delegateIsSetAfterThePush", "severalOfOneTypeAreOpen", "tabsAreMadeOneByOneAndStartedLater",
      "swipesAreCancelled",
      "endsWithFlowsAndAModalOpen", "flowHasNoScreenBetweenTwo", "flowReplacesItsOwnScreen",
    ]
    let added = found.filter { plain[$0.key] == nil }
    #expect(Set(added.keys.compactMap { $0.firstMatch(of: /\/(\w+)/).map { String($0.1) } }) == neverRemoved)
    #expect(
      added.values.joined().allSatisfy { $0.wholeMatch(of: /orphaned Child ×\d Parent.childCoordinators/) != nil })
  }

  @Test func backingOutNeverChangesAnOutcome() async throws {
    let report = try await record(Cases.library.xctest("Misbehaving/testChecksItsOwnTeardown"), "--back-out")
    #expect(try scratch.trace().tests.map(\.outcome) == [.passed])
    #expect(report.verdicts.values.first == [Self.inArray])
  }
}
