import Foundation
import NavvizTrace
import NavvizTraceReader
import TestSupport
import Testing

struct FaultTests {
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  /// A command that hands in a journal as a test process would.
  private func play(_ script: Script, cuttingOff bytes: Int = 0, status: Int = 0) throws -> [String] {
    let entries =
      [.begin(name: script.test.name, readsHeap: true)] + script.test.steps.map(JournalEntry.step) + [.end(.passed)]
    let name = "journals/\(script.test.name)"
    try scratch.write(String(entries.map { $0.line(test: 1) }.joined().dropLast(bytes)), to: name)
    return [
      "--", "sh", "-c",
      #"test "$TEST_RUNNER_NAVVIZ_JOURNAL" = "$NAVVIZ_JOURNAL" && cp "$0" "$NAVVIZ_JOURNAL" && exit \#(status)"#, name,
    ]
  }

  @Test func theStatusIsTheCommandsThenCoverageThenLeaks() async throws {
    let leaky = Script("a").visit("Cart", leaks: true)
    #expect(try await scratch.navviz("record", "--fail-on-leak", then: play(leaky, status: 7)).status == 7)
    #expect(try await scratch.navviz("record", "--fail-on-leak", then: play(leaky)).status == 1)
    #expect(try await scratch.navviz("record", then: play(leaky)).status == 0)
    #expect(try scratch.read(".navviz/.gitignore") == "*\n")
    let idle = try await scratch.navviz("record", "-o", "idle", then: play(Script("b"), cuttingOff: 200))
    #expect(idle.status == 2, "\(idle)")
    #expect(idle.errors.contains("no coordinator was ever in use"), "\(idle)")
  }

  @Test func aTornLastLineIsDroppedWithAWarning() async throws {
    let script = Script("a").visit("Cart", leaks: true)
    let output = try await scratch.navviz("record", then: play(script, cuttingOff: 5))
    #expect(output.errors.contains("is torn"), "\(output)")
    #expect(try scratch.trace().tests.map { [$0.outcome.rawValue: $0.steps] } == [["crashed": script.test.steps]])
  }

  @Test(arguments: [SIGHUP, SIGINT]) func aSignalThatIsIgnoredAsByNohupLeavesTheRunAlone(signal: Int32) async throws {
    try scratch.saveJournal(of: [Script("a").visit("Cart", leaks: false).test], as: "journal")
    let tests = #"kill -\#(signal) $PPID $$; sleep 0.2; cp journal "$NAVVIZ_JOURNAL""#
    let ignoring = ["sh", "-c", #"trap '' \#(signal); exec "$@""#, "sh"]
    let output = try await run(ignoring + [tool, "record", "--", "sh", "-c", tests], in: scratch.url)
    #expect(output.status == 0, "\(output)")
    #expect(try scratch.trace().tests.map(\.outcome) == [.passed])
  }

  @Test func aJournalOfAnotherReleaseIsNamedAndLosesNoOtherTest() async throws {
    try scratch.saveJournal(of: [Script("a").visit("Cart", leaks: false).test], as: "journals/new")
    try scratch.write(#"{"test":1,"begin":"b","version":2,"heap":true}"#, to: "journals/old")
    let output = try await scratch.navviz("record", "--", "sh", "-c", #"cp journals/* "$NAVVIZ_JOURNAL""#)
    #expect(output.status == 2, "\(output)")
    #expect(output.errors.contains("the tool and the library do not match"), "\(output)")
    #expect(try scratch.trace().tests.map(\.name) == ["a"])
    #expect(try await scratch.navviz("check").status == 2)
  }

  @Test func aTraceThatCannotBeJudgedIsStillKept() async throws {
    let broken = Script("a").adding(Step(.free, changes: [.free("Ghost#1")]))
    let output = try await scratch.navviz("record", then: play(broken), environment: ["TMPDIR": scratch["journals"]])
    #expect(output.status == 2, "\(output)")
    let rescued = try #require(output.errors.firstMatch(of: /saved as (.*)\.\n/)?.1, "\(output)")
    #expect(try TraceReader.trace(from: Data(contentsOf: URL(fileURLWithPath: String(rescued)))) == Trace(broken))
  }

  @Test func aFullDiskIsNamedAndLosesNothing() async throws {
    // A limit on the size of files fails a write as a full disk does, and needs no privileges.
    let limited = ["sh", "-c", #"trap '' XFSZ; ulimit -f $0; "$@" 2>&1 | tail -c 3500; "#, "8"]
    try await scratch.navviz("record", then: play(Script("old")))
    let before = scratch.files(in: ".navviz")
    let output = try await run(
      limited + [tool, "record"] + play(Script("new")), in: scratch.url, environment: ["TMPDIR": scratch["journals"]])
    #expect(output.text.contains("cannot write to .navviz: File too large"), "\(output)")
    #expect(scratch.files(in: ".navviz") == before, "\(output)")
    let rescued = try #require(output.text.firstMatch(of: /saved as (.*)\.\n/)?.1)
    #expect(
      try TraceReader.trace(from: Data(contentsOf: URL(fileURLWithPath: String(rescued)))) == Trace(Script("new")))
  }

  @Test func aFailedOrEmptyRecordingLeavesTheLastOneWhole() async throws {
    try await scratch.navviz("record", then: play(Script("old")))
    let before = scratch.files(in: ".navviz")
    for (command, status) in [
      (["true"], 2), (["false"], 1), (["no-such-program"], 2), (try play(Script("idle"), cuttingOff: 200), 2),
    ] {
      #expect(try await scratch.navviz("record", then: command).status == status)
      #expect(scratch.files(in: ".navviz") == before)
    }
  }

  @Test func otherPeoplesFilesAreLeftAlone() async throws {
    try await scratch.navviz("record", "-o", "out", then: play(Script("old")))
    let folder = try #require(scratch.files(in: "out").keys.first { $0.hasSuffix("0001.svg") }).dropLast(8)
    let mine = ["notes.txt", "snapshots/holiday/0001.svg", "\(folder)0099.svg", "viewer/app.js"]
    for name in mine { try scratch.write("mine", to: "out/\(name)") }
    try await scratch.navviz("record", "-o", "out", then: play(Script("new")))
    let files = scratch.files(in: "out")
    #expect(mine.allSatisfy { files[$0] == Data("mine".utf8) })
    #expect(files["\(folder)0001.svg"] == nil)
    #expect(files[".gitignore"] == nil)

    for name in ["index.html", "trace.json"] {
      try scratch.write("mine", to: "\(name)-site/\(name)")
      let output = try await scratch.navviz("record", "-o", "\(name)-site", "--", "echo", "ran")
      #expect(output.status == 2, "\(output)")
      #expect(output.text.isEmpty, "\(output)")
      #expect(output.errors.contains("navviz did not write"), "\(output)")
      #expect(scratch.files(in: "\(name)-site") == [name: Data("mine".utf8)])
    }
  }

  @Test func twoRunsAtOnceDoNotMix() async throws {
    let commands = try ["a", "b"].map { try play(Script($0).visit("Cart", leaks: true, times: 8)) }
    for (index, command) in commands.enumerated() {
      try await scratch.navviz("record", "-o", "alone\(index)", then: command)
    }
    for _ in 1...3 {
      async let first = scratch.navviz("record", "-o", "shared", then: commands[0])
      async let second = scratch.navviz("record", "-o", "shared", then: commands[1])
      #expect(try await [first.status, second.status] == [0, 0])
      #expect([scratch.files(in: "alone0"), scratch.files(in: "alone1")].contains(scratch.files(in: "shared")))
    }
  }

  @Test func whatAnInterruptedRunWasDrawingIsClearedAway() async throws {
    let names = (1...2).map { _ in ".navviz-staging-\(UUID().uuidString)" }
    for name in names { try scratch.write("half", to: "out/\(name)/0001.svg") }
    let running = open(scratch["out/\(names[1])"], O_RDONLY | O_CLOEXEC)
    defer { close(running) }
    try #require(flock(running, LOCK_EX) == 0)
    try await scratch.navviz("record", "-o", "out", then: play(Script("new")))
    #expect(names.map { FileManager.default.fileExists(atPath: scratch["out/\($0)"]) } == [false, true])
  }

  @Test func runsInTurnSetTheSameVariablesAndRunsAtOnceDoNot() async throws {
    let (show, environment) = (["printenv", "NAVVIZ_JOURNAL"], ["TMPDIR": scratch.url.path])
    let first = try await scratch.navviz("record", then: show, environment: environment).text
    #expect(first.hasPrefix(scratch.url.path))
    #expect(try await scratch.navviz("record", then: show, environment: environment).text == first)
    let nested = try await scratch.navviz("record", tool, "record", then: show, environment: environment).text
    #expect(nested.hasPrefix(scratch.url.path))
    #expect(nested != first)
  }

  @Test func aHugeFileIsRefusedUnread() async throws {
    try scratch.write("{", to: "huge.json")
    #expect(truncate(scratch["huge.json"], 64 << 30) == 0)
    for arguments in [["check", "huge.json"], ["record", "--ignore", "huge.json", "true"]] {
      let output = try await scratch.navviz(then: arguments)
      #expect(output.status == 2, "\(output)")
      #expect(output.errors.contains("huge.json"), "\(output)")
      #expect(output.errors.contains("larger than"), "\(output)")
    }
  }
}
