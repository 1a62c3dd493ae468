import Foundation
import NavvizAnalysis
import NavvizTrace

/// Keeps a viewer up to date with the journals of a run. The page asks for one small script again and again, which
/// says what else to load.
package final class LiveSite {
  /// A test's number within the journal of its process.
  package struct Key: Hashable {
    let journal: String
    let test: Int

    package init(journal: String, test: Int) {
      self.journal = journal
      self.test = test
    }
  }

  package static let statusName: String = "live"
  /// The most pictures of ended tests that one update draws. The others are drawn once the run is over.
  private static let pictureBudget: Int = 200

  /// The files that the steps and the findings name.
  package var source = ProjectSource()
  private var report: Report

  private let selection: Site.Selection
  private let ignoreList: IgnoreList
  private let renderer = FrameRenderer()
  private var timelines: [Key: LiveTimeline] = [:]
  private var ordered: [LiveTimeline] = []
  private var nameCounts: [String: Int] = [:]
  /// The timelines with entries that have not been written, the newest last.
  private var changed: [LiveTimeline] = []
  private var rejudged: Set<ObjectIdentifier> = []
  private var newest: LiveTimeline?
  private var palette = Palette(types: [])
  private var copiedFileCount: Int = 0
  private var announced: [Finding] = []

  package init(drawing selection: Site.Selection, ignoring ignoreList: IgnoreList) {
    self.selection = selection
    self.ignoreList = ignoreList
    report = Report(verdicts: [], ignoring: ignoreList)
  }

  package var hasChanges: Bool { !changed.isEmpty }
  /// Whether a coordinator has been seen, so that the run is worth an earlier recording's place.
  package private(set) var hasCoordinators: Bool = false

  package func apply(_ entry: JournalEntry, frames: [StackFrame], to key: Key) {
    if case .begin(let name, let readsHeap) = entry {
      let count: Int = nameCounts[name, default: 0] + 1
      nameCounts[name] = count
      let timeline = LiveTimeline(name: count == 1 ? name : "\(name) #\(count)", readsHeap: readsHeap)
      timelines[key] = timeline
      return ordered.append(timeline)
    }
    guard let timeline = timelines[key] else { return }
    timeline.apply(entry, frames: frames)
    if case .step(let step) = entry, !hasCoordinators {
      hasCoordinators = step.changes.contains { if case .track = $0 { true } else { false } }
    }
    guard !timeline.test.steps.isEmpty, changed.last !== timeline else { return }
    changed = changed.filter { $0 !== timeline } + [timeline]
  }

  /// Judges what is new.
  ///
  /// - Parameter lookUp: Returns what the project's source tells of the leaks of each of some verdicts.
  package func judge(lookUp: ([Verdict]) -> [SourceFacts]) throws(TraceError) {
    var judged: [LiveTimeline] = []
    for timeline in changed where try timeline.judge() { judged.append(timeline) }
    guard !judged.isEmpty else { return }
    rejudged.formUnion(judged.map(ObjectIdentifier.init))
    let leaking: [LiveTimeline] = judged.filter { $0.verdict?.leaks.isEmpty == false }
    if !leaking.isEmpty {
      for (timeline, facts) in zip(leaking, lookUp(leaking.compactMap(\.verdict))) { try timeline.advise(by: facts) }
    }
    report = Report(verdicts: ordered.compactMap(\.verdict), ignoring: ignoreList)
  }

  /// The findings that were made or withdrawn since the last call, for a terminal.
  package func takeNews(style: TerminalStyle) -> String {
    defer { announced = report.findings }
    let text = TextReport(outcome: outcome, style: style)
    let (old, new): (Set<String>, Set<String>) = (
      Set(announced.map(\.fingerprint)), Set(report.findings.map(\.fingerprint))
    )
    let made: [[String]] = report.findings.filter { !old.contains($0.fingerprint) }.map {
      text.details(of: $0, in: outcome.sections[0])
    }
    let withdrawn: [[String]] = announced.filter { !new.contains($0.fingerprint) }.map {
      style.paragraph(
        [
          ("withdrawn:", .green), ($0.leak.headline, nil), ("[\($0.fingerprint)]", .faint),
          ("It has now been freed.", nil),
        ], indent: 4)
    }
    return (made + withdrawn).map { "\n" + $0.joined(separator: "\n") + "\n" }.joined()
  }

  /// The files that have changed since the last call: steps, pictures and source.
  package func takeChangedFiles() throws -> [String: [UInt8]] {
    var files: [String: [UInt8]] = [:]
    let site = Site(source: source, write: { files[$0] = $1 }, renderer: renderer)
    let verdicts: [String: Verdict] = Dictionary(uniqueKeysWithValues: report.verdicts.map { ($0.test.name, $0) })
    palette = palette.adding(report.flows.coordinatorTypes)
    var budget: Int = Self.pictureBudget
    for timeline in changed.reversed() {
      guard let verdict = verdicts[timeline.test.name] else { continue }
      if timeline.hasEnded {
        let ranges: [ClosedRange<Int>] = ranges(of: verdict, within: &budget)
        try site.addPictures(of: [verdict], in: report, format: .svg, palette: palette) { _ in ranges }
      } else {
        let leaks: [Leak]? = rejudged.contains(ObjectIdentifier(timeline)) ? report.leaks(in: verdict) : nil
        try timeline.writePart(newLeaks: leaks, drawing: selection, palette: palette, to: site)
        palette = palette.adding(timeline.coordinatorTypes)
      }
    }
    newest = changed.last { $0.shownStepCount > 0 } ?? newest
    (changed, rejudged) = ([], [])
    if source.fileCount != copiedFileCount { files[ProjectSource.copyName] = try source.copy() }
    copiedFileCount = source.fileCount
    return files
  }

  /// The viewer's page, which follows the status from then on.
  package func page() throws -> [UInt8] { try page(.running).bytes() }

  /// The script that tells the page how the run stands. Write it after all else.
  package func status(hasEnded: Bool = false, isSaved: Bool = false) throws -> [UInt8] {
    let json: String = try page(isSaved ? .saved : hasEnded ? .ended : .running).jsonText()
    return Array("navvizLoaded(\"\(Self.statusName)\", \(json));\n".utf8)
  }

  private var outcome: Outcome {
    var outcome = Outcome(report)
    outcome.source = source
    return outcome
  }

  private func ranges(of verdict: Verdict, within budget: inout Int) -> [ClosedRange<Int>] {
    guard selection.includes(verdict, of: report) else { return [] }
    let count: Int = verdict.test.steps.count
    let newest: [ClosedRange<Int>] = budget > 0 ? [count - budget + 1...count] : []
    budget -= count
    return PictureRanges.joined(newest + PictureRanges.around(report.leaks(in: verdict)), stepCount: count)
  }

  private func page(_ state: Page.Live.State) -> Page {
    let rows: [Page.Test] = ordered.map(\.row).filter { $0.steps > 0 }
    var page = Page(outcome: outcome, tests: rows, flowMaps: []) { occurrence, _ in occurrence.leak.step }
    page.counts = "\(counted(rows.count, "timeline")), \(counted(rows.reduce(0) { $0 + $1.steps }, "step")) so far."
    page.live = Page.Live(
      state: state, time: Int(Date().timeIntervalSince1970 * 1_000), newest: newest.map { Escape.folder($0.test.name) },
      sourceFileCount: copiedFileCount)
    return page
  }
}
