import Foundation
import NavvizTrace
import Testing

/// The programs of `Tests/EndToEnd/Apps`.
enum Apps {
  static let package = repository.appendingPathComponent("Tests/EndToEnd/Apps")
  static let loader = isMac ? "libNavvizLoader.dylib" : "libNavvizLoader.so"

  private static let folder = Task {
    let standIn = loader.replacing("NavvizLoader", with: "DynamicUIKit")
    return try await build(
      package, as: "apps", products: ["LinkedApp", "PlainApp", "AppsPackageTests.xctest", loader, standIn])
  }

  static func path(_ name: String) async throws -> String { try await folder.value.appendingPathComponent(name).path }
}

/// An app that is killed, as in a UI test.
struct RunningAppTests {
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  @discardableResult
  private func record(_ commands: String, grace: String = "0.3", to folder: String = ".navviz") async throws
    -> JSONReport
  {
    let app = try await [Apps.path("LinkedApp")] + commands.split(separator: " ").map(String.init)
    try await scratch.navviz("record", "--svg", "none", "--grace", grace, "-o", folder, "--", then: app)
    return try await scratch.check(folder)
  }

  private func summaries(_ report: JSONReport) -> [String] {
    (report.findings ?? []).map { "\($0.kind) \($0.subject) \($0.path.first ?? "") ×\($0.occurrences[0].count)" }
      .sorted()
  }

  private func changeCount(where matches: (Change) -> Bool) throws -> Int {
    try scratch.trace().tests.flatMap(\.steps).flatMap(\.changes).count(where: matches)
  }

  @Test(arguments: [
    ("orphan", "orphaned DetailCoordinator HomeCoordinator.children"),
    ("cycle", "retained DetailCoordinator DetailCoordinator.onDone"),
    ("task", "retained DetailCoordinator Task in DetailCoordinator.finish(after:)"),
    ("global", "retained DetailCoordinator static Registry.listeners"),
    ("model", "retained PageModel static Registry.listeners"),
    ("early", "released-early DetailCoordinator Page.flow"),
  ])
  func eachLeakIsFoundAndSearchedForOnce(visit: String, expected: String) async throws {
    #expect(summaries(try await record("\(visit):30 wait:2")) == ["\(expected) ×30"])
    #expect(try changeCount { if case .searched = $0 { true } else { false } } <= 1)
    try await validate(scratch[".navviz/trace.json"])
  }

  @Test func twoBugsOfOneTypeStayApart() async throws {
    let found = summaries(try await record("global:3 task:3 cycle:3 wait:2"))
    #expect(found.count == 3 && found.allSatisfy { $0.hasSuffix("×3") }, "\(found)")
  }

  @Test func aBurstOfLeaksIsFoundThoughTheAppIsKilledWithinTheGracePeriod() async throws {
    #expect(summaries(try await record("task:20 wait:2", grace: "20")).map { $0.suffix(3) } == ["×20"])
  }

  @Test func anAppThatNeverSettlesIsJudged() async throws {
    let report = try await record("pace:0 killAfter:4 cycle sound:10000000")
    #expect(summaries(report) == ["retained DetailCoordinator DetailCoordinator.onDone ×1"])
  }

  @Test func anOrphanThatBecomesACycleIsNotFixed() async throws {
    try await record("orphan wait:1.5", to: "old")
    try await record("cycle wait:1.5", to: "new")
    try await record("sound wait:0.5", to: "mended")
    let moved = try await scratch.navviz("diff", "old", "new")
    #expect(moved.status == 1 && moved.text.contains("1 new, 0 worse, 0 fixed"), "\(moved)")
    #expect(try await scratch.navviz("diff", "old", "mended").text.contains("0 new, 0 worse, 1 fixed"))
  }

  @Test func aFindingIsWithdrawnAndSaysHowLongItStayed() async throws {
    let report = try await record("slowRequest wait:2.5")
    #expect(summaries(report) == [])
    #expect(
      report.notes.map { $0.message.replacing(/\d\.\d/, with: "N") }
        == ["DetailCoordinator stayed for N s after its screens had left, but was then freed by itself."])
    try await validate(scratch[".navviz/trace.json"])
  }

  @Test func anOpenFlowIsNoLeakAndOneThatHasJustFinishedIsNotJudged() async throws {
    let open = try await record("sound open wait:1")
    #expect(summaries(open) == [] && open.notes.isEmpty)
    let cutShort = try await record("orphan", grace: "60")
    #expect(summaries(cutShort) == [] && cutShort.notes.map(\.kind) == ["cut-short"])
  }

  @Test func timeInADebuggerDoesNotCount() async throws {
    let report = try await record("task debugger:4 wait:0.2", grace: "3")
    #expect(summaries(report) == [] && report.notes.map(\.kind) == ["cut-short"])
  }

  @Test func aSoundAppIsCleanWheneverItIsKilled() async throws {
    let app = try await Apps.path("LinkedApp")
    let launches = seeds(50).map { seed in
      var random = SeededGenerator(seed: seed)
      let visits = (0..<200).map { _ in random.pick(["sound", "sound", "request", "open"]) }.joined(separator: " ")
      let pace = random.pick(["0", "0.001", "0.01"])
      return
        "NAVVIZ_TIMELINE=seed\(seed) '\(app)' pace:\(pace) killAfter:\(Double(random.below(500)) / 1_000) \(visits)"
    }
    try await scratch.navviz("record", "--svg", "none", "--", "sh", "-c", launches.joined(separator: "\n") + "; true")
    #expect(try scratch.trace().tests.count == launches.count)
    #expect(summaries(try await scratch.check()) == [])
    #expect(try changeCount { if case .searched = $0 { true } else { false } } == 0)
  }

  @Test(.disabled(if: isMac, "The library is loaded only on Linux and into a simulator."))
  func anAppWithNoNavvizSymbolIsRecordedThroughTheLoadedLibrary() async throws {
    let app = try await Apps.path("PlainApp")
    #expect(try await !run(["nm", app]).text.lowercased().contains("navviz"))
    try await scratch.navviz(
      "record", "--svg", "none", "--grace", "0.3", "--load", Apps.path(Apps.loader), "--", "sh", "-c",
      "'\(app)' orphan task model wait:2; true")
    #expect(try scratch.trace().tests.map(\.name) == ["PlainApp"])
    #expect(summaries(try await scratch.check()).count == 3)
  }

  @Test(.disabled(if: isMac, "The library is loaded only on Linux and into a simulator."))
  func aUITestPassesTheRecordingOnAndNamesItsLaunch() async throws {
    let tests = try await TestProduct(url: URL(fileURLWithPath: Apps.path("AppsPackageTests.xctest")))
    let output = try await scratch.navviz(
      "record", "--svg", "none", "--grace", "0.3", "--load", Apps.path(Apps.loader), "--",
      then: tests.xctestCommand(["UITests.LaunchTests"]), environment: ["APP": Apps.path("PlainApp")])
    #expect(output.status == 0, "\(output)")
    #expect(
      try scratch.trace().tests.map(\.name) == ["UITests.LaunchTests/testLeaks", "UITests.LaunchTests/testSound"])
    #expect(try await scratch.check().verdicts.keys.sorted() == ["UITests.LaunchTests/testLeaks"])
  }
}
