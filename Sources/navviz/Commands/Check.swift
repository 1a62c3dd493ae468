import NavvizExport

extension Command {
  static let check = Command(
    name: "check", summary: "Report the leaks in a trace.", operands: "[TRACE]", operandCount: 0...1,
    options: [.reportFormat, .noSource, .ignore],
    details: """
      TRACE is a trace.json or its folder, by default \(OutputFolder.defaultPath).

      Exit status: 0 no findings, 1 findings or a crash on going back, 2 trouble.
      """,
    run: { invocation in
      let file = try TraceFile(invocation.operands.first ?? OutputFolder.defaultPath)
      let report = try file.report(ignoring: invocation.ignoreList())
      var outcome = Outcome(report).showingSnapshots(in: file.folder)
      outcome.source = invocation.source(of: file.trace, copiesIn: [file.folder])
      try Console.write(outcome.formatted(as: invocation.reportFormat, style: Console.style))
      if outcome.fails { return ExitStatus.leaks }
      try report.requireCoverage(of: file.path)
      try report.requireVerdicts()
      return ExitStatus.clean
    })
}
