import Foundation
import NavvizTrace
import Testing

/// Real test processes that are killed, signalled or short of space.
struct InterruptionTests {
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  @Test func aKilledTestKeepsItsSteps() async throws {
    let output = try await scratch.navviz("record", "--", then: Cases.library.xctest("Misbehaving/testIsKilled"))
    let test = try scratch.trace().tests[0]
    #expect(output.status == 128 + SIGKILL)
    #expect(test.outcome == .crashed)
    #expect(test.steps.last?.label == "last words")
  }

  @Test(arguments: [false, true]) func aTestThatWasOverIsNotBlamedForAnothersCrash(hookFails: Bool) async throws {
    try await scratch.navviz(
      "record", "--", then: Cases.library.testing("KilledWithoutTrait"),
      environment: ["NAVVIZ_DISABLE_HOOKS": hookFails ? "trait" : ""])
    #expect(try scratch.trace().tests.map(\.outcome) == [hookFails ? .unknown : .passed, .crashed])
  }

  @Test(arguments: [SIGINT, SIGTERM]) func aSignalReachesTheCommandAndTheRecordingIsWritten(signal: Int32) async throws
  {
    // The tool is not the background job, which a shell would start with SIGINT ignored.
    let script = #"(until [ -e ready ] || ! kill -0 $$; do sleep 0.05; done; kill -\#(signal) $$) & exec "$@""#
    let command = try await both(Cases.library.xctest("Misbehaving/testWaitsForASignal"), ["true"])
    let output = try await run(["sh", "-c", script, "sh", tool, "record", "--"] + command, in: scratch.url)
    #expect(output.status == 128 + signal, "\(output)")
    #expect(try scratch.trace().tests.map(\.outcome) == [.crashed])
  }

  @Test(arguments: [[], ["--back-out"]]) func aSignalAfterTheCommandHasEndedLosesNothing(flags: [String]) async throws {
    // Lines are looked up between the command's end and the saving of the trace, so the signal comes from there.
    let environment = ["PATH": scratch["bin"] + ":" + (ProcessInfo.processInfo.environment["PATH"] ?? "")]
    for name in ["llvm-symbolizer", "atos"] {
      try scratch.write("#!/bin/sh\n[ -e sent ] || kill -TERM $PPID\ntouch sent\n", to: "bin/\(name)")
      try FileManager.default.setAttributes([.posixPermissions: 0o755], ofItemAtPath: scratch["bin/\(name)"])
    }
    let tests = try await Cases.library.xctest("WithTeardown")
    let output = try await scratch.navviz("record", then: flags + ["--"] + tests, environment: environment)
    #expect(output.status == 128 + SIGTERM, "\(output)")
    #expect(output.text.contains("1 finding."), "\(output)")
    #expect(try await scratch.check().verdicts.keys.sorted() == ["Cases.WithTeardown/testLeaky"])
  }

  @Test func aJournalThatCannotBeWrittenNeverFailsTheTests() async throws {
    let output = try await run(
      Cases.library.xctest("SoundXCTests"), environment: ["NAVVIZ_JOURNAL": scratch["missing"]])
    #expect(output.status == 0, "\(output)")
    #expect(output.errors.contains("The tests go on unrecorded"), "\(output)")
  }

  @Test func aFullDiskUnderTheJournalKeepsWhatWasRecorded() async throws {
    // A limit on the size of files fails a write as a full disk does, and needs no privileges.
    let limited = ["sh", "-c", #"trap '' XFSZ; ulimit -f $0; "$@" 2>&1 | tail -c 3500; "#, "8"]
    let tests = try await Cases.library.xctest("SoundXCTests")
    let journal = try await scratch.navviz("record", "--", then: limited + tests)
    #expect(journal.status == 2, "\(journal)")
    #expect(journal.text.contains("with 0 failures"), "\(journal)")
    #expect(journal.errors.contains("could not write their journal"), "\(journal)")
    #expect(try scratch.trace().tests.contains { $0.gaps == [.lostJournal] })
    #expect(try await scratch.navviz("check").status == 2)
  }
}
