import NavvizAnalysis
import NavvizExport

extension Command {
  private static let step = Option(
    name: "--step", value: "N",
    help: "Show the tree and stacks at step N, and not at the first leak or the last settled step.")

  static let show = Command(
    name: "show", summary: "Print a test's timeline, coordinator tree and stacks.", operands: "[TRACE]",
    operandCount: 0...1,
    options: [.test, step, .ignore],
    details: "TRACE is a trace.json or its folder, by default \(OutputFolder.defaultPath).",
    run: { invocation in
      let report = try TraceFile(invocation.operands.first ?? OutputFolder.defaultPath).report(
        ignoring: invocation.ignoreList())
      for (index, verdict) in try invocation.selectedTests(in: report).enumerated() {
        let count = verdict.test.steps.count
        let number = try invocation[step].map { text in
          guard let number = Int(text), number >= 1, number <= count else {
            throw Failure("--step cannot be \"\(text)\": \(verdict.test.name) has steps 1 to \(count).")
          }
          return number
        }
        let story = try TestPresentation(verdict.test, leaks: report.leaks(in: verdict))
        try Console.write((index == 0 ? "" : "\n") + story.text(at: number, style: Console.style))
      }
      return ExitStatus.clean
    })
}
