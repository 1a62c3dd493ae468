import NavvizAnalysis
import NavvizRecorder
import NavvizTrace

@testable import NavvizTesting

/// Records some navigation in this process, as the trait records a test.
///
/// - Parameter grace: Short by default, since most tests have leaks and no requests.
@MainActor
package func record(_ name: String = "test", grace: Double = 0.02, _ body: () async throws -> Void) async throws
  -> TestRecord
{
  Recorder.start()
  guard let timeline = Recorder.shared.beginTimeline(named: name, isJournaled: false) else { throw CancellationError() }
  defer { timeline.finish(outcome: .passed) }
  try await Attribution.$scoped.withValue(timeline) {
    try await body()
    timeline.recordBodyEnd()
    await TestEnding.endBody(of: timeline, waiter: ReleaseWaiter(grace: grace))
    await TestEnding.recordEnd(of: [timeline]).first?.wait(grace)
  }
  var test = timeline.snapshot
  test.outcome = .passed
  return test
}

extension Verdict {
  /// Each leak as "kind subject: path".
  package var summaries: [String] {
    leaks.map { "\($0.kind.rawValue) \($0.subject): \($0.path.map(\.description).joined(separator: " "))" }
  }
}
