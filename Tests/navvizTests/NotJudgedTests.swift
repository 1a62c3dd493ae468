import NavvizTrace
import TestSupport
import Testing

/// Green must be earned: each way of not being judged shows in every output.
struct NotJudgedTests {
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  enum Way: String, CaseIterable {
    case noWindow = "no-window"
    case unsettled, unreadable, timeout
    case cutShort = "cut-short"
    case replayError = "replay-error"
    case noBackOut = "no-back-out"
  }

  /// A test that would leak `Child`, were it not for one way of hiding that.
  private func trace(_ way: Way?) -> Trace {
    let app = HandBuiltTrace.withParent(hasWindow: way != .noWindow)
    app.test.callStacks = .read
    app.open("Child", showing: "Detail")
    if [.unreadable, .timeout, .cutShort, .replayError, .noBackOut].contains(way) { app.release("Parent", "Child") }
    app.pop()
    if way != .cutShort { app.state(.searched("Child#1")) }
    if way == .replayError || way == .noBackOut { app.free("Child") }
    if way != .unsettled { app.settle() }
    if way == .timeout || way == .unreadable { app.end(survivors: "Child") } else { app.end() }
    if way == .timeout { app.test.steps[app.test.steps.count - 1].isSettled = false }
    let gaps: [Way?: TestRecord.Gap] = [
      .unreadable: .failed(.memory), .replayError: .replayError, .noBackOut: .skippedBackOut,
    ]
    app.test.gaps = gaps[way].map { [$0] } ?? []
    return Trace(tests: [app.test])
  }

  @Test(arguments: Way.allCases) func recordCheckAndDiffAllSaySo(way: Way) async throws {
    try scratch.saveJournal(of: trace(way).tests, as: "journal")
    let status: Int32 = [.noWindow, .unsettled, .cutShort, .noBackOut].contains(way) ? 0 : 2
    let recorded = try await scratch.navviz(
      "record", "--svg", "none", "--fail-on-leak", then: playJournal)
    #expect(recorded.status == status, "\(recorded)")
    #expect(recorded.text.contains("1 test not fully judged"), "\(recorded)")

    #expect(
      try await scratch.navviz("check", ".navviz", "--format", "json").text.contains(#""kind" : "\#(way.rawValue)""#))
    for format in ["text", "markdown", "junit", "github"] {
      let checked = try await scratch.navviz("check", ".navviz", "--format", format)
      #expect(checked.status == status, "\(checked)")
      #expect(checked.text.contains("1 test not fully judged"), "\(checked)")
    }
    try scratch.save(trace(nil), as: "leaky.json")
    let diff = try await scratch.navviz("diff", "leaky.json", ".navviz")
    #expect(diff.text.contains("0 fixed, 0 unchanged, 1 not run. 1 test not fully judged"), "\(diff)")
  }
}
