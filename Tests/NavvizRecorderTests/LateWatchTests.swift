import NavvizAnalysis
import NavvizRecorder
import NavvizTrace
import Testing

@testable import NavvizTesting
@testable import TestSupport

@MainActor
struct LateWatchTests {
  @Test(arguments: [true, false]) func aLeakThatGoesLateIsFreedOnce(beforeTheTestCloses: Bool) async throws {
    Recorder.start()
    let timeline = try #require(Recorder.shared.beginTimeline(named: "late", isJournaled: false))
    var held: AnyObject?
    try await Attribution.$scoped.withValue(timeline) {
      let home = await HomeFlow.launch()
      home.add(UnlinkedFlow(home.stack)).start()
      held = home.children.removeLast()
      try await home.user.tapBack()
    }
    _ = await TestEnding.recordEnd(of: [timeline])
    let watch = timeline.watch(["UnlinkedFlow#1"])
    #expect(held != nil && watch.isAnyAlive)
    if beforeTheTestCloses {
      held = nil
      #expect(timeline.overdue.isEmpty)
    }
    let steps = timeline.snapshot.steps
    timeline.finish(outcome: .passed)
    held = nil
    watch.finish()
    let written = steps + timeline.snapshot.steps
    #expect(written.flatMap(\.changes).count { $0 == .free("UnlinkedFlow#1") } == 1)
  }
}
