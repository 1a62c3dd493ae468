import Foundation
import NavvizAnalysis
import NavvizTrace
import TestSupport
import Testing

@testable import NavvizExport

struct EscapingTests {
  private func report(_ name: String) throws -> Report {
    try Report(
      Trace(
        Script(name, field: name, file: name).visit(name, leaks: true).adding(Step(.mark, label: name, isSettled: true))
      ))
  }

  @Test(arguments: hostileNames) func aNameStaysTextInPictures(name: String) throws {
    let report = try report(name)
    let frames = StepFrames(try TestPresentation(report.verdicts[0].test, leaks: report.verdicts[0].leaks))
    let step = try FrameRenderer().svgs(of: [frames.drawing(at: frames.count - 1)])[0]
    for svg in [step, try report.flows.svg()] {
      #expect(try texts(at: "//text()", inXML: svg).joined().contains(Escape.visible(name)))
      #expect(try texts(at: "//*[local-name()='script']", inXML: svg).isEmpty)
    }
    let tooltip = try texts(at: "//@*[local-name()='title']", inXML: step).last
    #expect(tooltip == Escape.visible(name) + "#1")
  }

  @Test(arguments: hostileNames) func aNameStaysTextInReports(name: String) throws {
    let (outcome, plain) = (Outcome(try report(name)), Outcome(try report("plain")))
    #expect(try texts(at: "//testcase/@name", inXML: outcome.junit.utf8) == [Escape.visible(name)])
    let json = try JSONSerialization.jsonObject(with: Data(outcome.formatted(as: .json).utf8)) as? [String: Any]
    #expect((json?["findings"] as? [[String: Any]])?.first?["subject"] as? String == name)

    let story = try TestPresentation(outcome.report.verdicts[0].test, leaks: outcome.report.verdicts[0].leaks).text(
      at: nil)
    #expect(!story.unicodeScalars.contains { $0.value < 0x20 && $0 != "\n" })
    for format in [ReportFormat.text, .markdown, .github] {
      let text = try outcome.formatted(as: format)
      #expect(
        try text.utf8.count { $0 < 0x20 } == plain.formatted(as: format).utf8.count { $0 == 0x0A },
        "no line is added, in \(format)")
    }
    #expect(outcome.markdown.firstMatch(of: /<|[^\\]\||[^\\]\]/) == nil)
    let annotation = try #require(
      outcome.annotations.firstMatch(of: /^::error file=([^:,]*),line=12,title=[^:,]*::(.*)/))
    #expect(annotation.1.removingPercentEncoding == Escape.visible(name))
    #expect(annotation.2.removingPercentEncoding?.hasPrefix(Escape.visible(name) + " is still held") == true)
  }

  @Test func twoTestsNeverShareAFolder() {
    let names =
      hostileNames + [
        "testBack", "testback", "a/b", "a-b", "a b", "", ".", "..", String(repeating: "x", count: 999),
        String(repeating: "x", count: 1_000),
      ]
    let folders = names.map(Escape.folder)
    #expect(Set(folders.map { $0.lowercased() }).count == names.count)
    #expect(folders.allSatisfy { $0.wholeMatch(of: /[A-Za-z0-9][A-Za-z0-9-]{1,120}/) != nil })
  }

  @Test func colourIsOnlyAddedWhenAskedFor() throws {
    let outcome = Outcome(try report("plain"))
    #expect(
      try outcome.formatted(as: .text, style: TerminalStyle(isColored: true)).replacing(/\u{1B}\[[0-9;]*m/, with: "")
        == outcome.formatted(as: .text))
    #expect(
      try outcome.formatted(as: .text).hasPrefix("plain:12: warning: plain is still held by Root.plain [orphaned "))
  }
}
