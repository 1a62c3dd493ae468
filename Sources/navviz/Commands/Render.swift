import Foundation
import NavvizAnalysis
import NavvizExport

extension Command {
  private static let pictureFormat = Option(
    name: "--format", value: "F", choices: Site.PictureFormat.allCases.map(\.rawValue), help: "The pictures' format.")

  private static let steps = Option(
    name: "--steps", value: "FIRST-LAST", help: "Draw these steps, such as 4100-4200. It can be repeated.")

  static let render = Command(
    name: "render", summary: "Draw each step of a trace, and write the viewer.", operands: "[TRACE]",
    operandCount: 0...1,
    options: [
      .output("Where to write. The default is the trace's own folder."), .test, steps, pictureFormat, .noSource,
      .ignore,
    ],
    details: """
      TRACE is a trace.json or its folder, by default \(OutputFolder.defaultPath). For a file with
      another name, such as old.json, the default output is old-navviz beside it.
      With --test, only the steps of those tests are drawn, and no flow map.
      A timeline of more than \(PictureRanges.longTimeline) steps gets pictures around its leaks and its newest
      steps, and of what --steps adds.
      """,
    run: { invocation in
      let file = try TraceFile(invocation.operands.first ?? OutputFolder.defaultPath)
      let report = try file.report(ignoring: invocation.ignoreList())
      let tests = try invocation.selectedTests(in: report)
      let format = invocation[pictureFormat].flatMap(Site.PictureFormat.init) ?? .svg
      let path = invocation.output ?? file.folder ?? file.path.replacing(/\.json$/, with: "") + "-navviz"
      let folder = try OutputFolder(path, willWrite: format == .svg ? [Site.pageName] : [])
      // The other tests' pictures stay only where they are known to be of the same trace.
      let isPartial: Bool = invocation.has(.test) || invocation.has(steps)
      let keepsOthers: Bool = isPartial && path == file.folder
      let asked: [ClosedRange<Int>] = try invocation.all(steps).map { try stepRange($0, in: tests) }
      func ranges(of verdict: Verdict) -> [ClosedRange<Int>] {
        let standard: [ClosedRange<Int>] =
          asked.isEmpty || keepsOthers ? Site.standardRanges(of: verdict, in: report) : []
        return PictureRanges.joined(asked + standard, stepCount: verdict.test.steps.count)
      }
      let source: ProjectSource = invocation.source(of: file.trace, copiesIn: [file.folder])
      try folder.draw(sweeping: keepsOthers ? .nothing : .pictures(format), counting: "steps", source: source) { site in
        guard isPartial else { return try site.add(report, format: format) }
        try site.add(report, only: tests, steps: ranges, format: format) {
          keepsOthers && Files.exists(folder.file($0))
        }
      }
      let drawnCount: Int = tests.flatMap(ranges).reduce(0) { $0 + $1.count }
      try Console.say(
        "Drew \(counted(drawnCount, "step")) of \(counted(tests.count, "test")) in \(folder.file(Site.snapshotsFolder))"
      )
      if format == .svg { try Console.say("Open \(folder.file(Site.pageName))") }
      return ExitStatus.clean
    })

  private static func stepRange(_ text: String, in tests: [Verdict]) throws(Failure) -> ClosedRange<Int> {
    let count: Int = tests.map(\.test.steps.count).max() ?? 0
    guard let match = text.wholeMatch(of: /(\d+)(?:-(\d+))?/), let first = Int(match.1),
      let last = Int(match.2 ?? match.1),
      first >= 1, first <= min(last, count)
    else {
      throw Failure("--steps cannot be \"\(text)\". It is a range such as 10-20, and the steps are 1 to \(count).")
    }
    return first...last
  }
}
