import Foundation
import NavvizAnalysis
import NavvizTrace
import NavvizTraceReader
import TestSupport
import Testing

@testable import NavvizExport

struct FrameTests {
  private func story(_ test: TestRecord) throws -> TestPresentation {
    try TestPresentation(test, leaks: Verdict(test).leaks)
  }
  private func drawings(_ frames: some Frames) -> [Drawing] { (0..<frames.count).map(frames.drawing) }

  private func texts(_ drawing: Drawing) -> [String] {
    drawing.elements.compactMap { if case .box(let box) = $0 { box.text } else { nil } }
  }

  @Test func reusedFragmentsEqualGraphvizsOwnRender() async throws {
    let renderer = FrameRenderer()
    let (sound, leaky) = (
      Script("a").visit("Profile", leaks: false).test, Script("a").visit("Profile", leaks: true).test
    )
    let crowded = drawings(StepFrames(try story(await recordCrowdedApp())))
    let diff = drawings(DiffFrames(old: try story(sound), new: try story(leaky), labels: ("old", "new")))
    for batch in [Array(crowded.prefix(9)), drawings(StepFrames(try story(leaky))), diff, Array(crowded.suffix(15))] {
      for (drawing, svg) in zip(batch, try renderer.svgs(of: batch)) {
        #expect(try svg == FrameRenderer.fullRender(of: drawing))
      }
    }
  }

  @Test func nothingMovesOrOverlapsInACrowdedApp() async throws {
    let frames = drawings(StepFrames(try story(await recordCrowdedApp())))
    var places: [String: Rect] = [:]
    for drawing in frames {
      #expect(drawing.width == frames[0].width)
      #expect(drawing.height == frames[0].height)
      // A screen that has just left is drawn once more, above the stack.
      let settled = texts(drawing).contains("LEFT") ? [] : drawing.regions
      for (id, rect) in settled {
        #expect(places.updateValue(rect, forKey: id) ?? rect == rect, "\(id) moved")
        #expect(
          settled.count { $1.x < rect.maxX && rect.x < $1.maxX && $1.y < rect.maxY && rect.y < $1.maxY } == 1,
          "\(id) overlaps")
      }
    }
    #expect(places.keys.count { $0.contains("Coordinator") } == 30)
    let all = Set(frames.flatMap(texts))
    #expect(
      all.isSuperset(of: ["AvatarSelection", "PaymentMethodVerification", "6 LEAKS", "Modal 2", "Profile tab (active)"])
    )
  }

  @Test func aLongTestInWhichEveryRoundLeaksStaysSmall() throws {
    let (short, long) = (
      Script("a").visit("Profile", leaks: true, times: 2), Script("a").visit("Profile", leaks: true, times: 250)
    )
    let (small, large) = (StepFrames(try story(short.test)), StepFrames(try story(long.test)))
    let last = large.drawing(at: large.count - 1)
    #expect(last.width == small.drawing(at: 0).width)
    #expect(texts(last).contains("LEAK 1 ×250"))
  }

  @Test func tooCrowdedAFrameIsSummarised() throws {
    let script = (0..<200).reduce(Script("a")) { script, _ in script.push("Page", flow: "Flow") }
    let frames = StepFrames(try story(script.test))
    let last = frames.drawing(at: frames.count - 1)
    #expect(texts(last).contains("162 more"))
    #expect(texts(last).contains("and 51 more coordinators"))
    #expect(last.regions.count < 200)
  }

  @Test func aDiffShowsBothBuilds() throws {
    let (old, new) = (
      Script("a").visit("Profile", leaks: false), Script("a").visit("Profile", leaks: true).push("Promo")
    )
    let frames = DiffFrames(old: try story(old.test), new: try story(new.test), labels: ("old", "new"))
    let shown = Set(texts(frames.drawing(at: frames.count - 1)))
    #expect(
      shown.isSuperset(of: [
        "BASELINE", "CANDIDATE", "1 NEW LEAK", "no Promo", "Promo is on stage only in the candidate",
      ]))
  }

  @Test func theFlowMapMarksLeakingAndUntriedExits() throws {
    let flows = try Report(Trace(Script("a").visit("Profile", leaks: true))).flows
    let svg = String(decoding: try flows.svg(), as: UTF8.self)
    #expect(svg.contains(">LEAK: back button<"))
    #expect(svg.contains(">not tried: swipe back<"))
    #expect(!svg.contains("not tried: back button"))
    #expect(flows.exits["Profile"]?.untried == [.swipeBack, .longPressBack])
  }

  @Test func aDamagedTraceIsDrawnOrRefused() throws {
    let clean = try Data(contentsOf: repository.appendingPathComponent("Tests/Fixtures/Traces/version-1.json"))
    let texts = try TraceReader.trace(from: clean).tests.map { Array(TraceWriter.text(of: Trace(tests: [$0])).utf8) }
    var (random, drawn) = (SeededGenerator(seed: 3), 0)
    for _ in 0..<2_500 {
      let original = random.pick(texts)
      guard let trace = try? TraceReader.trace(from: Data(random.mutate(original))), let report = try? Report(trace)
      else { continue }
      for format in ReportFormat.allCases { #expect(try !Outcome(report).formatted(as: format).isEmpty) }
      for verdict in report.verdicts where !verdict.test.steps.isEmpty {
        let story = try TestPresentation(verdict.test, leaks: verdict.leaks)
        #expect(drawings(StepFrames(story)).count == verdict.test.steps.count)
        #expect(!story.text(at: nil).isEmpty)
      }
      drawn += 1
    }
    #expect((100..<2_500).contains(drawn))
  }
}
