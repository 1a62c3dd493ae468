import Foundation
import NavvizAnalysis
import NavvizTrace
import NavvizTraceReader
import TestSupport
import Testing

struct TraceFormatTests {
  private let trace = Trace(Script("a").visit("Profile", leaks: true), Script("b").visit("Cart", leaks: false))
  private var text: String { TraceWriter.text(of: trace) }

  private func report(_ text: String) throws -> Report { try Report(TraceReader.trace(from: Data(text.utf8))) }

  @Test func whatIsWrittenReadsBackWhole() async throws {
    let marks = hostileNames.reduce(Script("names")) { $0.adding(Step(.mark, label: $1)) }
    let trace = Trace(tests: [marks.test, try await recordCrowdedApp()])
    #expect(try TraceReader.trace(from: Data(TraceWriter.text(of: trace).utf8)) == trace)
  }

  /// A trace that a release wrote. Never change the file or these fingerprints: ignore files hold them.
  @Test func aVersion1TraceAlwaysOpens() throws {
    let data = try Data(contentsOf: repository.appendingPathComponent("Tests/Fixtures/Traces/version-1.json"))
    let trace = try TraceReader.trace(from: data)
    let rewritten = TraceWriter.text(of: trace)
    #expect(try TraceReader.trace(from: Data(rewritten.utf8)) == trace)
    // Later versions only add members, so nothing of the file is lost.
    let withoutAdditions = rewritten.replacing(/,"role":"\w+"|,"visible":\[[^\]]*\]|,"recorder":1/, with: "")
    #expect(
      withoutAdditions.split(separator: "\n").dropFirst()
        == String(decoding: data, as: UTF8.self).split(separator: "\n").dropFirst())
    #expect(
      Set(try Report(trace).findings.map { "\($0.leak.kind.rawValue) \($0.fingerprint)" }) == [
        "retained 133ee401644e", "orphaned 315e9005ed24", "retained 399d6fbbacc6", "released-early aa28c4122073",
        "orphaned b804eac69c15", "accumulating d8a6657d0247", "orphaned 99185a51f0ea",
      ])
  }

  @Test func filesAsPeopleSaveThemReadTheSame() throws {
    let object = try JSONSerialization.jsonObject(with: Data(text.utf8))
    let variants = [
      Data([0xEF, 0xBB, 0xBF]) + Data(text.utf8), Data(text.replacingOccurrences(of: "\n", with: "\r\n").utf8),
      try #require(text.data(using: .utf16)), Data("\n\n\(text.replacingOccurrences(of: "\n", with: "\n\n"))\n".utf8),
      try JSONSerialization.data(withJSONObject: object, options: [.prettyPrinted, .sortedKeys]),
      Data(text.replacingOccurrences(of: "{\"", with: "{\"later\":[{}],\"").utf8),
      Data(
        text.replacingOccurrences(of: "\"changes\":[", with: "\"label\":null,\"changes\":[{\"op\":\"later\"},").utf8),
    ]
    for variant in variants { #expect(try TraceReader.trace(from: variant) == trace) }
  }

  @Test(arguments: [
    (" \n", "is empty"), ("<html>", "not a navviz trace"), ("[]", "not a navviz trace"),
    (#"{"name":"x"}"#, "not a navviz trace"),
    (#"{"format":"navviz-trace","version":4,"tests":7}"#, "format version 4"),
    (#"{"format":"navviz-trace","vers"#, "cut short"),
    (#"{"format":"navviz-trace","version":1,"tests":[{"name":"a","outcome":"passed"}]}"#, #"tests[0] has no "steps""#),
    (#"{"format":"navviz-trace","version":1,"tests":[{"name":7}]}"#, "tests[0].name has the wrong kind"),
    (
      #"{"format":"navviz-trace","version":1,"tests":[{"name":"\#(String(repeating: "x", count: 4_097))"}]}"#,
      "longer than 4096"
    ),
  ])
  func aBadFileIsRefusedWithItsCause(text: String, cause: String) {
    #expect(#expect(throws: TraceError.self) { try report(text) }?.description.contains(cause) == true)
  }

  @Test func deepNestingIsRefused() {
    #expect(throws: TraceError.self) { try report("{\"a\":" + String(repeating: "[", count: 100_000)) }
    let ids = (0...600).map { "Screen#\($0)" }
    let objects = ids.map { Change.new($0, role: .screen) }
    let layouts = zip(ids, ids.dropFirst()).map { Change.layout($0, ContainerState(children: [$1])) }
    let deep = Trace(Script("a").adding(Step(.embed, changes: objects + layouts)))
    #expect(#expect(throws: TraceError.self) { try Report(deep) }?.description.contains("beyond a limit") == true)
  }

  @Test(arguments: [
    ([Change.free("Ghost#1")], "the id Ghost#1 is unknown, at step 6 of a"),
    ([.parent("Root#1", "Profile#1")], "cycle of parents"),
    ([.layout("RootScreen#1", ContainerState(children: ["Stack#1"]))], "cycle of containers"),
    ([.new("Root#1", role: .coordinator)], "created twice"),
    ([.free("Profile#1"), .parent("Profile#1", nil)], "after it was freed"),
  ])
  func anInconsistentTraceIsRefused(changes: [Change], cause: String) {
    let trace = Trace(Script("a").push("Page", flow: "Profile").adding(Step(.update, changes: changes)))
    #expect(#expect(throws: TraceError.self) { try Report(trace) }?.description.contains(cause) == true)
  }

  private var journal: String {
    let entries =
      [.begin(name: "a", readsHeap: true)] + trace.tests[0].steps.map(JournalEntry.step) + [.note("n"), .end(.passed)]
    return entries.map { $0.line(test: 1) }.joined()
  }

  private func read(_ data: Data) throws -> Journal { try Journal(data) }

  @Test func aJournalOfManyBatchesIsReadWhole() throws {
    let marks = (0..<9_000).map { Step(.mark, label: "\($0)") }
    let lines = ([.begin(name: "a", readsHeap: true)] + marks.map(JournalEntry.step)).map { $0.line(test: 1) }
    let long = try read(Data(lines.joined().dropLast().utf8))
    #expect(long.tests.map(\.steps) == [marks])
    #expect(long.tornLine == nil)
  }

  @Test(arguments: [(1, "an older"), (2, "an older"), (4, "a newer")])
  func aJournalOfAnotherReleaseSaysSo(version: Int, age: String) {
    let other = journal.replacing(#""version":3"#, with: #""version":\#(version)"#)
    let error = #expect(throws: TraceError.self) { try read(Data(other.utf8)) }
    #expect(error?.description.contains("the tool and the library do not match: the tests link \(age) navviz") == true)
  }

  @Test func aCrashIsTheFaultOfTheNewestGesture() throws {
    let entries: [(JournalEntry, Int)] = [
      (.begin(name: "a", readsHeap: true), 1), (.begin(name: "b", readsHeap: true), 2), (.step(Step(.mark)), 1),
      (.step(Step(.mark)), 2), (.attempt(.backButton), 1), (.attempt(.swipeDown), 2), (.step(Step(.mark)), 1),
    ]
    let tests = try read(Data(entries.map { $0.line(test: $1) }.joined().utf8)).tests
    #expect(tests.map { $0.steps.last?.gesture } == [nil, .swipeDown])
  }

  @Test func aVersion2TraceAlwaysOpens() throws {
    let data = try Data(contentsOf: repository.appendingPathComponent("Tests/Fixtures/Traces/version-2-leaks.json"))
    let rewritten = try TraceWriter.text(of: TraceReader.trace(from: data))
    let inOldWords = rewritten.replacing(#","recorder":2"#, with: "").replacing(
      #""wrapper":"Mutex""#, with: #""opaque":true"#)
    let original = String(decoding: data, as: UTF8.self)
    let closureMark = /("function":"closure[^}]*),"opaque":true/
    #expect(
      inOldWords.split(separator: "\n").dropFirst()
        == original.replacing(closureMark) { $0.1 }.split(separator: "\n").dropFirst())
  }

  @Test func theOrderInWhichSiblingsWereFreedLeavesNoMark() throws {
    func steps(freeing order: [Int], isOneStep: Bool) throws -> [Step] {
      let ids = order.map { "Cart#\($0)" }
      var frees =
        isOneStep
        ? [Step(.free, subject: "Cart#1", changes: ids.map(Change.free))]
        : ids.map { Step(.free, subject: $0, changes: [.free($0)]) }
      frees[frees.count - 1].isSettled = true
      frees[frees.count - 1].changes.append(.layout("Stack#1", ContainerState()))
      let entries = (Script("a").visit("Cart", leaks: true, times: 3).test.steps + frees).map(JournalEntry.step)
      let lines = ([.begin(name: "a", readsHeap: true)] + entries).map { $0.line(test: 1) }
      return try read(Data(lines.joined().utf8)).tests[0].steps.suffix(frees.count)
    }
    for isOneStep in [false, true] {
      let sorted = try steps(freeing: [1, 2, 3], isOneStep: isOneStep)
      #expect(sorted.flatMap(\.changes) == (1...3).map { .free("Cart#\($0)") } + [.layout("Stack#1", ContainerState())])
      #expect(try steps(freeing: [3, 1, 2], isOneStep: isOneStep) == sorted)
    }
  }

  @Test func aTornJournalKeepsEveryWholeLine() throws {
    let whole = try read(Data(journal.utf8))
    #expect(whole.tests.map(\.steps) == [trace.tests[0].steps])
    #expect(whole.tests[0].outcome == .passed)
    #expect(whole.tornLine == nil)
    let torn = try read(Data(journal.dropLast(5).utf8))
    #expect(torn.tests.map(\.steps) == [trace.tests[0].steps])
    #expect(torn.tests[0].outcome == .crashed)
    #expect(torn.tornLine == 9)
  }

  @Test func damagedJournalsAreReadOrRefused() {
    var random = SeededGenerator(seed: 1)
    var readable = 0
    for _ in 0..<1_500 {
      let data = Data(random.mutate(Array(journal.utf8)))
      if let tests = try? read(data).tests, (try? Report(Trace(tests: tests))) != nil { readable += 1 }
    }
    #expect((100..<1_500).contains(readable))
  }
}
