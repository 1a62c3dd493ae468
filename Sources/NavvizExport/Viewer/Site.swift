import NavvizAnalysis
import NavvizTrace

/// The files of an output folder: the pictures, the viewer's page, and the data that it loads for each test.
package struct Site {
  package enum PictureFormat: String, CaseIterable { case svg, dot }

  /// The tests that get pictures.
  package enum Selection: String, CaseIterable {
    case all, leaks, none

    package func includes(_ verdict: Verdict, of report: Report) -> Bool {
      self == .all || self == .leaks && !report.leaks(in: verdict).isEmpty
    }
  }

  package static let pageName: String = "index.html"
  package static let flowMapName: String = "flows"
  package static let flowMapsFolder: String = "flows"
  package static let snapshotsFolder: String = "snapshots"
  package static let dataFolder: String = "viewer"
  /// The frames that go to Graphviz together. More would save little and hold more memory.
  private static let batchSize: Int = 100

  private let source: ProjectSource
  private let write: (_ path: String, _ bytes: [UInt8]) throws -> Void
  private let progress: (_ done: Int, _ total: Int) -> Void
  private let renderer: FrameRenderer

  package init(
    source: ProjectSource, write: @escaping (String, [UInt8]) throws -> Void,
    progress: @escaping (Int, Int) -> Void = { _, _ in }, renderer: FrameRenderer = FrameRenderer()
  ) {
    self.renderer = renderer
    self.source = source
    self.write = write
    self.progress = progress
  }

  package static func snapshotPath(test: String, step: Int, format: PictureFormat = .svg) -> String {
    let digits = String(step)
    return
      "\(snapshotsFolder)/\(Escape.folder(test))/\(String(repeating: "0", count: max(0, 4 - digits.count)))\(digits).\(format.rawValue)"
  }

  static func path(of map: FlowMapPicture, format: PictureFormat) -> String {
    let stem: String = map.flow.map { "\(flowMapsFolder)/\(Escape.folder($0))" } ?? flowMapName
    return "\(stem).\(format.rawValue)"
  }

  private static func dataPath(test: String) -> String { dataPath(named: Escape.folder(test)) }
  private static func dataPath(named name: String) -> String { "\(dataFolder)/\(name).js" }

  /// The steps of a test that get pictures, unless others are asked for.
  package static func standardRanges(of verdict: Verdict, in report: Report) -> [ClosedRange<Int>] {
    PictureRanges.standard(stepCount: verdict.test.steps.count, leaks: report.leaks(in: verdict))
  }

  /// Writes the pictures of a report, and for SVG the viewer. With `.none` it does not call Graphviz.
  package func add(_ report: Report, drawing selection: Selection = .all, format: PictureFormat = .svg) throws {
    let drawn: [Verdict] = report.verdicts.filter { selection.includes($0, of: report) }
    try addPictures(of: drawn, in: report, format: format) { Self.standardRanges(of: $0, in: report) }
    let maps: [FlowMapPicture] = report.verdicts.isEmpty || selection == .none ? [] : report.flows.pictures
    for map in maps { try write(Self.path(of: map, format: format), format == .svg ? map.svg() : Array(map.dot.utf8)) }
    guard format == .svg else { return }
    try addSteps(of: report.verdicts.filter { !selection.includes($0, of: report) }, in: report)
    try addPage(for: report, flowMaps: maps)
  }

  /// Writes the pictures of some tests' steps, and for SVG the viewer. That uses the files which `isKept` says the
  /// folder has already.
  package func add(
    _ report: Report, only verdicts: [Verdict], steps: (Verdict) -> [ClosedRange<Int>], format: PictureFormat,
    isKept: (String) -> Bool
  ) throws {
    try addPictures(of: verdicts, in: report, format: format, steps: steps)
    guard format == .svg else { return }
    let drawn: Set<String> = Set(verdicts.map(\.test.name))
    let others: [Verdict] = report.verdicts.filter {
      !drawn.contains($0.test.name) && !isKept(Self.dataPath(test: $0.test.name))
    }
    try addSteps(of: others, in: report)
    try addPage(for: report, flowMaps: report.flows.pictures.filter { isKept(Self.path(of: $0, format: .svg)) })
  }

  /// Writes a viewer that has the findings and the source, and nothing of any test.
  package func addPage(for report: Report) throws { try addPage(for: report, flowMaps: []) }

  func addPictures(
    of verdicts: [Verdict], in report: Report, format: PictureFormat, palette: Palette? = nil,
    steps: (Verdict) -> [ClosedRange<Int>]
  ) throws {
    let palette: Palette = palette ?? Palette(types: report.flows.coordinatorTypes)
    let total: Int = verdicts.flatMap(steps).reduce(0) { $0 + $1.count }
    var done: Int = 0
    for verdict in verdicts {
      let ranges: [ClosedRange<Int>] = steps(verdict)
      let story = try TestPresentation(verdict.test, leaks: report.leaks(in: verdict), snapshotsAt: ranges)
      var data = TestData(story: story)
      for range in ranges {
        let frames = StepFrames(story, steps: range, palette: palette)
        data.pictures.append(try add(frames, of: verdict.test.name, format: format) { progress(done + $0, total) })
        done += range.count
      }
      if format == .svg { try add(data, named: Escape.folder(verdict.test.name)) }
    }
  }

  func add(_ data: TestData, named name: String) throws { try add(data.scripts(named: name)) }

  private func add(_ scripts: [TestData.Script]) throws {
    for script in scripts { try write(Self.dataPath(named: script.name), script.bytes) }
  }

  /// Writes the steps and lifetimes of tests that get no pictures.
  private func addSteps(of verdicts: [Verdict], in report: Report) throws {
    for start in stride(from: 0, to: verdicts.count, by: Self.batchSize) {
      let batch: [Verdict] = Array(verdicts[start...].prefix(Self.batchSize))
      let scripts: [Result<[TestData.Script], any Error>] = batch.mapInParallel { verdict in
        Result {
          let story =
            try verdict.presentation
            ?? TestPresentation(verdict.test, leaks: report.leaks(in: verdict), snapshotsAt: [])
          return try TestData(story: story).scripts(named: Escape.folder(verdict.test.name))
        }
      }
      for result in scripts { try add(result.get()) }
    }
  }

  private func addPage(for report: Report, flowMaps: [FlowMapPicture]) throws {
    let tests: [Page.Test] = report.verdicts.map { Page.Test($0.test, steps: $0.test.steps.count) }
    try addPage(for: Outcome(report), tests: tests, flowMaps: flowMaps) { occurrence, _ in occurrence.leak.step }
  }

  private func addPage(
    for outcome: Outcome, tests: [Page.Test], flowMaps: [FlowMapPicture], frame: (Finding.Occurrence, Bool) -> Int?
  ) throws {
    var outcome: Outcome = outcome
    outcome.source = source
    try write(Self.pageName, Page(outcome: outcome, tests: tests, flowMaps: flowMaps, frame: frame).bytes())
    if !source.isEmpty { try write(ProjectSource.copyName, source.copy()) }
  }

  /// Writes side-by-side pictures of the tests whose steps or leaks differ, and a viewer for them. Returns the path of
  /// the picture for each step at which the candidate has a leak.
  package func add(_ comparison: Comparison, labels: (old: String, new: String)) throws -> (String, Int) -> String? {
    let changed = (comparison.added + comparison.worse + comparison.fixed).flatMap { $0.occurrences.map(\.test) }
    let names = Set(changed + comparison.divergences.map(\.test))
    let baselines = Dictionary(uniqueKeysWithValues: comparison.old.verdicts.map { ($0.test.name, $0) })
    let palette = Palette(types: comparison.new.flows.coordinatorTypes + comparison.old.flows.coordinatorTypes)
    var tests: [Page.Test] = []
    var positions: [String: (old: [Int], new: [Int])] = [:]
    for verdict in comparison.new.verdicts where names.contains(verdict.test.name) && !verdict.test.steps.isEmpty {
      let name: String = verdict.test.name
      let new = try TestPresentation(verdict.test, leaks: comparison.new.leaks(in: verdict))
      var frames: any Frames = StepFrames(new, palette: palette)
      var data = TestData(story: new)
      positions[name] = ([], new.snapshots.map(\.number))
      // A test that only the candidate has is drawn alone.
      if let baseline = baselines[name], !baseline.test.steps.isEmpty {
        let old = try TestPresentation(baseline.test, leaks: comparison.old.leaks(in: baseline))
        let pair = DiffFrames(old: old, new: new, labels: labels, palette: palette)
        frames = pair
        data = TestData(story: new, frames: pair)
        positions[name] = (
          pair.frameNumbers(of: \.old, stepCount: old.snapshots.count),
          pair.frameNumbers(of: \.new, stepCount: new.snapshots.count)
        )
      }
      data.pictures = [try add(frames, of: name, format: .svg) { _ in progress(tests.count, names.count) }]
      try add(data, named: Escape.folder(name))
      tests.append(Page.Test(verdict.test, steps: frames.count))
    }
    try addPage(for: Outcome(comparison), tests: tests, flowMaps: []) { occurrence, isOld in
      positions[occurrence.test].flatMap { (isOld ? $0.old : $0.new).dropFirst(occurrence.leak.step - 1).first }
    }
    return { test, step in positions[test].map { Self.snapshotPath(test: test, step: $0.new[step - 1]) } }
  }

  /// Writes some pictures from an index on, and returns where their objects are.
  func add(
    _ frames: any Frames, from firstIndex: Int = 0, of test: String, format: PictureFormat, progress: (Int) -> Void
  ) throws -> PictureRegions {
    var regions = PictureRegions()
    for start in stride(from: firstIndex, to: frames.count, by: Self.batchSize) {
      let drawings = (start..<min(start + Self.batchSize, frames.count)).map(frames.drawing)
      let files = format == .svg ? try renderer.svgs(of: drawings) : drawings.map { Array($0.dot.utf8) }
      for (offset, bytes) in files.enumerated() {
        let number: Int = frames.firstNumber + start + offset
        try write(Self.snapshotPath(test: test, step: number, format: format), bytes)
        regions.add(drawings[offset], number: number)
      }
      progress(start + drawings.count)
    }
    return regions
  }
}
