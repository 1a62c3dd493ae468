import NavvizTrace

extension Scratch {
  /// Writes the journal that a process would which ran some tests. A crashed test has no end.
  package func saveJournal(of tests: [TestRecord], as name: String) throws {
    var text = ""
    for (number, test) in tests.enumerated() {
      var entries: [JournalEntry] = [.begin(name: test.name, readsHeap: true)]
      entries += [test.callStacks.map(JournalEntry.callStacks)].compactMap(\.self)
      if test.isRunningApp { entries.append(.runningApp) }
      entries += test.gaps.map(JournalEntry.gap) + test.stacks.enumerated().map(JournalEntry.stack)
      entries += test.steps.map { $0.action == .crash ? .attempt($0.gesture ?? .backButton) : .step($0) }
      if test.isFailureFinal { entries.append(.finalFailure) }
      if test.outcome != .crashed { entries.append(.end(test.outcome)) }
      for entry in entries { text += entry.line(test: number + 1) }
    }
    try write(text, to: name)
  }
}

/// The arguments of `record` for a command that hands in the file `journal`, as a test process would.
package let playJournal = ["--", "sh", "-c", #"cp journal "$NAVVIZ_JOURNAL""#]
