import Foundation
import Testing

/// The samples, through `swift test` as a user runs it.
struct SampleTests {
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  private func record(
    _ sample: String, to folder: String, flags: [String] = [], test: [String] = [], isLeaky: Bool,
    emulating modes: String = ""
  ) async throws -> Output {
    let command = ["swift", "test", "--package-path", "samples/\(sample)"] + sharedBuild + test
    let value = isLeaky ? "1" : "0"
    return try await BuildLane.shared.run("\(sample), \(folder)") {
      try await require(
        [tool, "record", "-o", scratch[folder]] + flags + ["--"] + command,
        environment: ["SHOP_LEAK": value, "USUAL_BUGS": value, "NAVVIZ_EMULATE": modes])
    }
  }

  @Test func theNotesNeedNoLine() async throws {
    _ = try await record("Notes", to: "notes", flags: ["--back-out"], isLeaky: true)
    let report = try await scratch.check("notes")
    #expect(
      report.verdicts == [
        "NotesTests.NotesTests/opensTheShareSheet()": ["orphaned ShareCoordinator ×1 NotesCoordinator.children"]
      ])
    #expect(report.notes.isEmpty)
  }

  @Test func theShop() async throws {
    let summary = try await record("Shop", to: "sound", isLeaky: false).text
    #expect(
      summary.contains("Executed 3 tests") && summary.hasSuffix("No findings.\nOpen \(scratch["sound"])/index.html\n"))
    _ = try await record("Shop", to: "parallel", test: ["--parallel"], isLeaky: false)
    #expect(
      scratch.files(in: "sound") == scratch.files(in: "parallel"), "two recordings of one build are the same bytes")
    let forward = ["--filter", "ForwardTests"]
    _ = try await record("Shop", to: "soundOut", flags: ["--back-out", "--fail-on-leak"], isLeaky: false)
    _ = try await record("Shop", to: "forward", flags: ["--fail-on-leak"], test: forward, isLeaky: true)
    _ = try await record("Shop", to: "leakyOut", flags: ["--back-out"], test: forward, isLeaky: true)
    _ = try await record("Shop", to: "leaky", isLeaky: true)

    for (old, new, status) in [
      ("sound", "leaky", 1), ("leaky", "sound", 0), ("sound", "parallel", 0), ("leaky", "leaky", 0),
    ] {
      #expect(try await scratch.navviz("diff", old, new).status == status)
    }
    let finding = try #require(
      await JSONReport(scratch.navviz("diff", "sound", "leaky", "--format", "json")).new?.first)
    #expect(finding.subject == "ProfileCoordinator" && finding.path == ["CatalogCoordinator.childCoordinators"])
    #expect(try scratch.read(#require(finding.occurrences[0].snapshot)).contains(">LEAK 1<"))
    #expect(try scratch.files(in: "leaky/snapshots").count == scratch.trace("leaky").stepCount)

    let backedOut = try #require(await scratch.check("leakyOut").findings)
    #expect(backedOut.map(\.fingerprint) == [finding.fingerprint] && backedOut[0].occurrences.count == 3)
    #expect(try scratch.read(#require(backedOut[0].occurrences[0].snapshot)).contains("added by"))
    try await validate(scratch["leakyOut/trace.json"])
    try await driveViewer("shop", folder: scratch["leaky"])
    try await scratch.navviz("diff", "sound", "leaky", "-o", "diff")
    try await driveViewer("diff", folder: scratch["diff"])
  }

  @Test func theSwiftUIShop() async throws {
    let summary = try await record("SwiftUIShop", to: "sound", flags: ["--back-out", "--fail-on-leak"], isLeaky: false)
    #expect(summary.text.contains("No findings.\n"), "\(summary)")
    _ = try await record("SwiftUIShop", to: "leaky", isLeaky: true)
    let new = try #require(await JSONReport(scratch.navviz("diff", "sound", "leaky", "--format", "json")).new)
    #expect(new.map { "\($0.kind) \($0.subject) \($0.path)" } == [#"orphaned SellerModel ["CatalogRouter.sellers"]"#])
    #expect(new.first?.occurrences.map(\.action) == ["long-press back on Route.product"])
    let steps = try scratch.trace("leaky").tests.flatMap(\.steps).filter {
      [.create, .push, .present].contains($0.action)
    }
    #expect(steps.filter { $0.site == nil }.map(\.summary) == [])
    #expect(try scratch.read("leaky/flows.svg").contains("LEAK: long&#45;press back"))
    try await validate(scratch["leaky/trace.json"])
  }

  @Test func thePatterns() async throws {
    _ = try await record("Patterns", to: "sound", flags: ["--svg", "none", "--fail-on-leak"], isLeaky: false)
    let modes: String = "windows,autorelease,gestures"
    _ = try await record(
      "Patterns", to: "soundEmulated", flags: ["--svg", "none", "--fail-on-leak"], isLeaky: false, emulating: modes)
    _ = try await record("Patterns", to: "leaky", flags: ["--svg", "none"], isLeaky: true)
    _ = try await record("Patterns", to: "leakyEmulated", flags: ["--svg", "none"], isLeaky: true, emulating: modes)
    let findings = try #require(await scratch.check("leaky").findings)
    #expect(try await scratch.check("leakyEmulated").findings?.map(\.fingerprint) == findings.map(\.fingerprint))
    #expect(
      findings.map { "\($0.kind) \($0.path[0])" }.sorted() == [
        "orphaned AccountCreationCoordinator.children", "orphaned AuthCoordinator.walkthrough",
        "orphaned HomeCoordinator.childCoordinators", "orphaned RecipeListScreen.coordinator",
        "retained SettingsCoordinator.screen", "retained ThreadCoordinator.screen",
      ])
    for finding in findings {
      #expect(finding.occurrences.contains { $0.test.contains("Journeys") })
      #expect(
        finding.occurrences[0].test.contains("/ leak \(finding.subject) \(finding.fingerprint): "),
        "the reproduction is a timeline")
    }
    try await validate(scratch["leaky/trace.json"])
  }
}
