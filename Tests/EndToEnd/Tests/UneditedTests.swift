import Foundation
import NavvizTrace
import Testing

/// The case fixtures on their own classes, with every plain `track` line and every plain trait taken out.
struct UneditedTests {
  private static let build = Task { try await makeProduct() }

  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  /// The copy has the same lines, so that the two builds' findings can be compared whole.
  private static func makeProduct() async throws -> TestProduct {
    let copy = repository.appendingPathComponent(".build/unedited/Cases")
    let script = #"""
      rm -rf "$1" && mkdir -p "$1" && cp -R Tests/EndToEnd/Cases/Package.swift Tests/EndToEnd/Cases/[STV]* "$1" && cd "$1"
      find Sources Tests -name '*.swift' -exec perl -pi -e 's/Navviz\.track\(coordinator: self\)//; s/\(\.navviz\)//; s/\(\.navviz, /(/' {} +
      ! grep -rE 'track\(coordinator: self\)|\.navviz[,)]' Sources Tests
      """#
    try await require(["sh", "-ec", script, "sh", copy.path])
    let name = "CasesPackageTests.xctest"
    let folder = try await EndToEndTests.build(
      copy, as: "cases-unedited", products: [name], environment: ["OWN_CLASSES": "1"])
    return TestProduct(url: folder.appendingPathComponent(name))
  }

  private func findings(_ command: [String], flags: [String], in folder: String) async throws -> [String] {
    let output = try await scratch.navviz(
      "record", "--svg", "none", "--grace", "0.5", "-o", folder, then: flags + ["--"] + command)
    try #require(output.status == 0, "\(output)")
    let report = try await scratch.check(folder)
    let found = (report.findings ?? []).flatMap { finding in
      finding.occurrences.map {
        "\($0.test) \(finding.fingerprint) ×\($0.count) \(finding.site?.split(separator: "/").last ?? "")"
      }
    }
    return try found.sorted() + report.notes.map { "\($0.test) \($0.kind)" }.filter { !$0.hasSuffix("released-late") }
      + scratch.trace(folder).tests.map { "\($0.name) \($0.outcome)" }
  }

  @Test(arguments: [[], ["--back-out"]]) func theFindingsAreTheSame(flags: [String]) async throws {
    let filter = #"Cases\.(Leaks|Sound|Windows|KeptForLater|Cures)/|Swift5AppTests\."#
    let classes = ["WithTeardown", "SoundXCTests", "SharedWindow", "SharedApp", "ForwardOnly", "LocalApps"]
    let unedited = try await Self.build.value
    let stated = try await both(Cases.own.testing(filter), Cases.own.xctest(classes.joined(separator: ",Cases.")))
    let found = try await both(
      unedited.swiftTestingCommand(filter: filter), unedited.xctestCommand(classes.map { "Cases.\($0)" }))
    let expected = try await findings(stated, flags: flags, in: "stated")
    // Nothing but its `track` line marks this one class: it has no such name, no children, and shows no screen.
    let actual = try await findings(found, flags: flags + ["--coordinators", "ScreenOwned"], in: "found")
    #expect(Set(actual).symmetricDifference(expected).sorted() == [])
    #expect(expected.count { $0.contains("×") } > 50)
    #expect(try await scratch.check("found").remarks.contains { $0.hasPrefix("Counted as coordinators: ") })
  }

  @Test func aPatternCountsWhatTheRuleMisses() async throws {
    let command = try await Self.build.value.xctestCommand(["Cases.StateRouters"])
    try await scratch.navviz(
      "record", "--back-out", "--coordinators", "Page", "--coordinators=Reader", "--", then: command)
    #expect(try await scratch.check().verdicts.keys.sorted() == ["Cases.StateRouters/testLeaky"])
  }

  @Test func aRunInWhichNothingCountedFails() async throws {
    let command = try await Self.build.value.testingLeak
    let output = try await scratch.navviz("record", "--svg", "none", "--coordinators", "!*", "--", then: command)
    #expect(output.status == 2 && output.errors.contains("--coordinators"), "\(output)")
  }

  @Test func aHookThatDoesNotWorkIsSaid() async throws {
    let command = try await Self.build.value.testingLeak
    try await scratch.navviz(
      "record", "--svg", "none", "--", then: command, environment: ["NAVVIZ_DISABLE_HOOKS": "discovery"])
    let trace = try scratch.trace()
    #expect(!trace.tests.isEmpty && trace.tests.allSatisfy { $0.gaps == [.failed(.discovery)] })
    #expect(try await scratch.navviz("check").text.contains("Navviz.track(coordinator: self) in the initializer"))
  }

  @Test func aTestFailsInPlaceWithNoToolAndNoLine() async throws {
    let tests = try await Self.build.value
    let backedOut = try await run(tests.swiftTestingCommand(filter: "opensAndBacksOutInPlace"))
    #expect(backedOut.status == 1, "\(backedOut)")
    #expect(
      (backedOut.text + backedOut.errors).contains("Child is still held by Parent.childCoordinators"), "\(backedOut)")
    let inXCTest = try await run(tests.xctestCommand(["Cases.Misbehaving/testFailsInPlaceOnALeak"]))
    #expect(inXCTest.status == 1 && inXCTest.text.contains("Child is still held by"), "\(inXCTest)")
  }
}

extension TestProduct {
  fileprivate var testingLeak: [String] {
    get async throws { try await swiftTestingCommand(filter: "Leaks/childStaysInArray") }
  }
}
