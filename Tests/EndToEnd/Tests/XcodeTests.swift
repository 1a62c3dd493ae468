import Foundation
import NavvizTrace
import Testing

/// Records around stand-ins for `xcodebuild` and `atos`, and a test host that behaves as an app does.
@Suite(.enabled(if: !isMac)) struct XcodeTests {
  private let scratch: Scratch
  private let environment = [
    "PATH": "\(standIns):\(ProcessInfo.processInfo.environment["PATH"] ?? "")", "NAVVIZ_SYMBOLIZER": "atos",
  ]
  init() throws { scratch = try Scratch() }

  private func xcodebuild(_ names: String...) async throws -> [String] {
    let program = try await Cases.own.xctest()[0]
    return ["xcodebuild", "-resultBundlePath", "Results.xcresult", program] + names.map { "Cases.\($0)" }
  }

  @Test func parallelClonesThatAreDeletedGiveWhatAPlainRunGives() async throws {
    let names = ("Mechanisms/testLeakInACycle", "Mechanisms/testLeakInATask")
    try await scratch.navviz("record", "--svg", "none", "-o", "plain", "--", then: Cases.own.xctest(names.0, names.1))
    let output = try await scratch.navviz(
      "record", "--svg", "none", "--", then: xcodebuild(names.0, names.1), environment: environment)
    #expect(output.status == 0 && !output.errors.contains("warning"), "\(output)")

    func lines(in folder: String) async throws -> [String] {
      try await scratch.check(folder).findings?.map { "\($0.fingerprint) \($0.site ?? "no line")" } ?? []
    }
    let found = try await lines(in: ".navviz")
    #expect(found.count == 2 && found.allSatisfy { $0.contains("Mechanisms.swift:") }, "\(found)")
    #expect(try await lines(in: "plain") == found)
  }

  @Test func aRerunGetsAResultBundleOfItsOwn() async throws {
    let output = try await scratch.navviz(
      "record", "--svg", "none", "--back-out", "--", then: xcodebuild("CrashesOnBack"), environment: environment)
    #expect(!output.errors.contains("Existing file"), "\(output)")
    #expect(try await scratch.check().crashes.count == 1)
    #expect(try scratch.trace().tests.map(\.outcome) == [.passed, .crashed, .passed])
  }

  @Test func aHostThatIsKilledAfterItsTestsLosesNoLateRelease() async throws {
    let output = try await scratch.navviz("record", "--svg", "none", "--", then: Cases.own.xctest("HostThatIsKilled"))
    #expect(output.status == 128 + SIGKILL, "\(output)")
    #expect(try await scratch.check().findings?.map(\.message) == [])
    #expect(try scratch.trace().tests.map(\.outcome) == [.passed])
  }

  @Test func whatTheSystemKeepsForItselfIsNoFinding() async throws {
    try await scratch.navviz(
      "record", "--svg", "none", "--", then: Cases.own.xctest("SystemKeepsItsOwn"),
      environment: ["NAVVIZ_EMULATE": "system"])
    #expect(try scratch.read(".navviz/trace.json").contains("_UITextFieldHost"))
    #expect(try await scratch.check().findings?.map(\.message) == [])
  }
}
