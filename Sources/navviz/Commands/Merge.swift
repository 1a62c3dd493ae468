import NavvizAnalysis
import NavvizExport
import NavvizTrace

extension Command {
  static let merge = Command(
    name: "merge", summary: "Join the traces of a suite that ran in shards.", operands: "TRACE…",
    operandCount: 1...Int.max,
    options: [.output("Where to write the joined recording. It is required."), .svg, .noSource, .ignore],
    details: """
      Each TRACE is a trace.json or its folder. A test that two shards ran is kept
      once if the runs are the same. Otherwise both are kept, and numbered.
      """,
    run: { invocation in
      guard let output = invocation.output else {
        throw Failure("`merge` needs a folder to write to.", hints: ["Usage: navviz merge TRACE… -o DIR"])
      }
      let ignoreList = try invocation.ignoreList()
      let folder = try OutputFolder(output, willWrite: [OutputFolder.traceName, Site.pageName])
      let selection: Site.Selection? = invocation.pictureSelection
      var checksums: [String: String] = [:]
      var shardFolders: [String?] = []
      var runs: [String: [(test: TestRecord, path: String)]] = [:]
      for argument in invocation.operands {
        let file = try TraceFile(argument)
        // Judged alone first, so that an inconsistent shard is named.
        _ = try file.report(ignoring: ignoreList)
        checksums.merge(checksums: file.trace.checksums)
        shardFolders.append(file.folder)
        for test in file.trace.tests {
          let isRepeat = runs[test.name]?.contains { $0.test == test } == true
          if let first = runs[test.name]?.first {
            let handling = isRepeat ? "The runs are the same, and one is kept." : "The runs differ, and both are kept."
            Console.warn("\(test.name) is in both \(first.path) and \(file.path). \(handling)")
          }
          if !isRepeat { runs[test.name, default: []].append((test, file.path)) }
        }
      }
      let trace = Trace(tests: runs.values.joined().map(\.test), checksums: checksums)
      let report = try Report(trace, ignoring: ignoreList)
      let source: ProjectSource = invocation.source(of: trace, copiesIn: shardFolders)
      try SavedRecording(trace, report: report, source: source, in: folder).present(drawing: selection)
      return ExitStatus.clean
    })
}
