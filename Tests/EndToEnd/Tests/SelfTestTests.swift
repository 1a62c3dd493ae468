import Foundation
import NavvizTrace
import Testing

let standIns = repository.appendingPathComponent("Tests/EndToEnd/StandIns").path

/// Breaks each mechanism in turn, under tests that each leak through another holder.
@Suite(.enabled(if: !isMac)) struct SelfTestTests {
  private static let leaks: [String: String] = [
    "testLeakInAChildList": "Child", "testLeakInACycle": "InCycle", "testLeakInAGlobal": "InGlobal",
    "testLeakInATask": "InTask", "testLeakInATimer": "InTimer", "testLeakInAnObserver": "InObserver",
    "testLeakInADispatchBlock": "InDispatchBlock",
  ]
  /// Only Apple's platforms have Objective-C. `GateTests` breaks the trait, which XCTest does not need.
  private static let faults: [String] =
    Mechanism.allCases.filter { $0 != .objectiveCFields && $0 != .trait }.map(\.rawValue) + ["taskStatus"]

  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  /// The tests' command with a mechanism broken, and the variables that the tool needs for that.
  private func sabotaged(_ fault: String) async throws -> (command: [String], environment: [String: String]) {
    var command = try await Cases.own.xctest("Mechanisms")
    switch fault {
    case "swizzles", "discovery", "accesses":
      return (command, ["NAVVIZ_DISABLE_HOOKS": fault])
    case "lines":
      try scratch.write("#!/bin/sh\nexit 1\n", to: "bin/llvm-symbolizer")
      try await require(["chmod", "+x", scratch["bin/llvm-symbolizer"]])
      return (command, ["PATH": "\(scratch["bin"]):\(ProcessInfo.processInfo.environment["PATH"] ?? "")"])
    case "globals":
      try await require(["objcopy", "-w", "-N", "*vp", "-N", "*vpZ", command[0], scratch["tests"]])
      command[0] = scratch["tests"]
      return (command, [:])
    default:
      let library = scratch["sabotage.so"]
      try await require(["clang", "-shared", "-fPIC", "-DBREAK_\(fault)", "\(standIns)/sabotage.c", "-o", library])
      return (["env", "LD_PRELOAD=\(library)"] + command, [:])
    }
  }

  /// A run that navviz could not judge ends with status 2, and still has its report.
  private func report(of command: String...) async throws -> JSONReport {
    let output = try await scratch.navviz(then: command + ["--format", "json"])
    return try JSONDecoder().decode(JSONReport.self, from: Data(output.text.utf8))
  }

  private func method(of test: String) -> String { String(test.split(separator: "/").last ?? "") }

  @Test func withNothingBrokenEachLeakIsFoundAndEachCheckPasses() async throws {
    let command = try await Cases.own.xctest("Mechanisms")
    try await scratch.navviz("record", "--svg", "none", "--", then: command)
    let report = try await scratch.check()
    #expect(report.findings?.map(\.subject).sorted() == Self.leaks.values.sorted())
    #expect(report.notes.filter { $0.kind != "released-late" }.map(\.message) == [])

    let doctor = try await scratch.navviz("doctor", "--", then: command)
    #expect(doctor.status == 0 && doctor.text.contains("Every check that was tried passed."), "\(doctor)")
    for mechanism in Self.faults.compactMap(Mechanism.init) {
      #expect(try doctor.text.contains(Regex("ok +\(mechanism.rawValue):")), "\(doctor)")
    }
    for secret in ["Mechanisms", "Cases", repository.path, scratch.url.path] { #expect(!doctor.text.contains(secret)) }
  }

  @Test(arguments: faults) func aBrokenMechanismGivesNoCrashNoFalseFindingAndNoSilentPass(fault: String) async throws {
    let mechanism = Mechanism(rawValue: fault) ?? .tasks
    let (command, environment) = try await sabotaged(fault)
    let output = try await scratch.navviz(
      "record", "--svg", "none", "--grace", "0.5", "--", then: command, environment: environment)
    let tests = try scratch.trace().tests
    #expect(tests.count == Self.leaks.count + 2 && tests.allSatisfy { $0.outcome == .passed }, "\(output)")
    #expect(tests.contains { $0.gaps.contains(.failed(mechanism)) }, "\(output)")

    let report = try await self.report(of: "check")
    var accountedFor = Set(report.notes.map { method(of: $0.test) })
    for finding in report.findings ?? [] {
      for test in finding.occurrences.map({ method(of: $0.test) }) {
        #expect(Self.leaks[test] == finding.subject, "\(test): \(finding.message)")
        accountedFor.insert(test)
      }
    }
    #expect(Set(Self.leaks.keys).subtracting(accountedFor) == [], "\(output)")

    let doctor = try await scratch.navviz("doctor", "--", then: command, environment: environment)
    #expect(try doctor.status == 2 && doctor.text.contains(Regex("FAILED +\(mechanism.rawValue):")), "\(doctor)")
  }

  @Test func aLeakThatABrokenMechanismHidesIsNotFixed() async throws {
    try await scratch.navviz("record", "--svg", "none", "-o", "old", "--", then: Cases.own.xctest("Mechanisms"))
    try await scratch.navviz("record", "--svg", "none", "-o", "new", "--", then: sabotaged("fields").command)
    let diff = try await report(of: "diff", "old", "new")
    #expect(diff.fixed?.map(\.subject) == [] && diff.new?.map(\.subject) == [])
  }

  @Test func doctorSaysWhyARecordingIsEmpty() async throws {
    let tests = try await Cases.own.xctest("Mechanisms/testSoundFlow")
    let causes: [(command: [String], words: String)] = [
      (["true"], "The recorder is not linked"),
      (["env", "-i"] + tests, "variables did not arrive"),
      (try await Cases.own.testing("noTestHasThisName"), "no test navigated"),
    ]
    for (command, words) in causes {
      let doctor = try await scratch.navviz("doctor", "--", "sh", "-c", #""$@"; true"#, "sh", then: command)
      #expect(doctor.status == 2 && doctor.text.contains(words), "\(doctor)")
    }
  }

  @Test func withNoCommandDoctorChecksTheTool() async throws {
    let doctor = try await scratch.navviz("doctor")
    #expect(doctor.status == 0 && doctor.text.contains(/Graphviz +\d+\./) && doctor.text.contains(/Swift +6\./))
    let bare = try await scratch.navviz("doctor", environment: ["PATH": scratch.url.path])
    #expect(bare.status == 2 && bare.text.contains("Put the toolchain's llvm-symbolizer on your PATH"), "\(bare)")
  }
}
