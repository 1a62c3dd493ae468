import CViewer
import Foundation
import NavvizAnalysis
import NavvizTrace

/// The viewer's page. It holds the findings and a line for each test; all else is loaded when a test is opened.
struct Page: Encodable {
  struct Test: Encodable {
    let name: String
    let folder: String
    let outcome: String
    let steps: Int
    fileprivate(set) var leaks: Int = 0
    /// In a live run, a number that grows whenever the test's files change, and how many parts a running test has.
    var revision: Int?
    var parts: Int?

    init(_ test: TestRecord, steps: Int) {
      name = test.name
      folder = Escape.folder(test.name)
      outcome = test.outcome.rawValue
      self.steps = steps
    }
  }

  /// What a page knows of a run that it follows.
  struct Live: Encodable {
    enum State: String, Encodable { case running, ended, saved }

    let state: State
    /// When it was written, in milliseconds since 1970.
    let time: Int
    /// The folder of the test that has the newest step.
    let newest: String?
    let sourceFileCount: Int
  }

  /// A step of a test. One that the viewer does not have is given by its name.
  private struct Link: Encodable {
    let test: Int?
    let name: String?
    let step: Int
    let count: Int
  }

  private struct Card: Encodable {
    let finding: JSONFinding
    let excerpt: SourceExcerpt?
    let links: [Link]
  }

  private struct Section: Encodable {
    let title: String?
    let fails: Bool
    let cards: [Card]
  }

  private struct Divergence: Encodable {
    let test: Int?
    let text: String
    let step: Int
  }

  private struct Crash: Encodable {
    let crash: JSONReport.Crash
    let link: Link
  }

  private struct Flow: Encodable {
    let name: String
    let file: String
  }

  private let verdict: String
  private let fails: Bool
  var counts: String
  var live: Live?
  private let remarks: [String]
  private let crashes: [Crash]
  private let sections: [Section]
  private let divergences: [Divergence]
  private let exits: [ExitCoverage]
  private let hasSource: Bool
  private let hasFlowMap: Bool
  private let leakingFlows: [Flow]
  private var tests: [Test]

  /// - Parameters:
  ///   - flowMaps: Those that the folder has, with the map of the whole app first.
  ///   - frame: Returns the number of the frame that shows an occurrence, given whether it is the baseline's.
  init(outcome: Outcome, tests: [Test], flowMaps: [FlowMapPicture], frame: (Finding.Occurrence, Bool) -> Int?) {
    let indices: [String: Int] = Dictionary(uniqueKeysWithValues: zip(tests.map(\.name), 0...))
    func card(of finding: Finding, isOld: Bool) -> Card {
      let links: [Link] = finding.occurrences.map { occurrence in
        let step: Int? = frame(occurrence, isOld)
        return Link(
          test: step == nil ? nil : indices[occurrence.test], name: step == nil ? occurrence.test : nil,
          step: step ?? occurrence.leak.step, count: occurrence.count)
      }
      var json = JSONFinding(finding)
      json.occurrences = []
      return Card(finding: json, excerpt: isOld ? nil : outcome.source.excerpt(at: finding.leak.site), links: links)
    }
    verdict = outcome.verdict
    fails = outcome.fails
    counts = outcome.counts
    remarks = outcome.remarks + outcome.notes.map { "\($0.message) (\(counted($0.tests.count, outcome.timelineNoun)))" }
    crashes = outcome.report.crashes.map { crash in
      // The crash is its test's last step, in a diff's frames too.
      let index: Int? = indices[crash.test]
      let link = Link(test: index, name: crash.test, step: index.map { tests[$0].steps } ?? crash.step, count: 1)
      return Crash(crash: JSONReport.Crash(crash), link: link)
    }
    sections = outcome.sections.filter { !$0.findings.isEmpty }.map { section in
      Section(
        title: section.title, fails: section.fails, cards: section.findings.map { card(of: $0, isOld: section.isOld) })
    }
    divergences = (outcome.divergences ?? []).map {
      Divergence(
        test: indices[$0.test], text: $0.summary, step: ($0.rows.firstIndex(of: $0.differences[0].rows[0]) ?? 0) + 1)
    }
    exits = outcome.exitCoverage
    hasSource = !outcome.source.isEmpty
    hasFlowMap = !flowMaps.isEmpty
    leakingFlows = flowMaps.compactMap { map in map.flow.map { Flow(name: $0, file: Site.path(of: map, format: .svg)) }
    }
    self.tests = tests
    for occurrence in outcome.sections.filter({ !$0.isOld }).flatMap(\.findings).flatMap(\.occurrences) {
      if let index = indices[occurrence.test] { self.tests[index].leaks += occurrence.count }
    }
  }

  func bytes() throws -> [UInt8] {
    // Only the short template is searched, so that no name in the run can be taken for a placeholder.
    let parts: [Substring: String] = [
      "/* style */": String(cString: navviz_viewer_style), "/* script */": String(cString: navviz_viewer_script),
      "\"the run\"": try Escape.script(jsonText()),
    ]
    let page: String = String(cString: navviz_viewer_html).replacing(#//\* (?:style|script) \*/|"the run"/#) {
      parts[$0.output] ?? ""
    }
    return Array(page.utf8)
  }
}
