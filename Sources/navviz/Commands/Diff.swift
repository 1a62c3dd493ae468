import NavvizAnalysis
import NavvizExport
import NavvizJudge

extension Command {
  static let diff = Command(
    name: "diff", summary: "Report what leaks in one build that did not in another.", operands: "OLD NEW",
    operandCount: 2...2,
    options: [
      .reportFormat, .noSource, .ignore, .output("Also write side-by-side pictures, and a viewer for them, to DIR."),
    ],
    details: """
      OLD and NEW are each a trace.json or its folder. Steps that differ are
      reported too, and fail nothing.

      Exit status: 0 nothing new or worse, 1 new or worse findings or a crash on going
      back, 2 trouble.
      """,
    run: { invocation in
      let ignoreList = try invocation.ignoreList()
      let old: TraceFile = try TraceFile(invocation.operands[0])
      let new: TraceFile = try TraceFile(invocation.operands[1])
      let comparison = Comparison(old: try old.report(ignoring: ignoreList), new: try new.report(ignoring: ignoreList))
      var outcome = Outcome(comparison).showingSnapshots(in: new.folder)
      outcome.source = invocation.source(of: new.trace, copiesIn: [new.folder])
      let folder = try invocation.output.map { try OutputFolder($0, willWrite: [Site.pageName]) }
      if let folder {
        guard !Files.exists(folder.file(OutputFolder.traceName)) else {
          throw Failure(
            "\(folder.path) holds a recording, whose pictures the diff's would replace. Choose another folder with -o.")
        }
        try folder.draw(sweeping: .everything, counting: "tests", source: outcome.source) { site in
          let picture = try site.add(comparison, labels: (invocation.operands[0], invocation.operands[1]))
          outcome.snapshot = { picture($0, $1).map(folder.file) }
        }
      }
      try Console.write(outcome.formatted(as: invocation.reportFormat, style: Console.style))
      if let folder, invocation.reportFormat == .text { try Console.say("Open \(folder.file(Site.pageName))") }
      if outcome.fails { return ExitStatus.leaks }
      try comparison.new.requireCoverage(of: new.path)
      try comparison.new.requireVerdicts()
      return ExitStatus.clean
    })
}
