import NavvizTrace

/// One test's share of the journal. It begins with its first entry, and counts as crashed until it has an end.
final class TestJournal {
  let file: JournalFile
  private let beginning: [JournalEntry]
  private var number: Int?
  private var isPresumedEnded: Bool = false

  init(file: JournalFile, test: TestRecord) {
    self.file = file
    beginning =
      [
        .begin(name: test.name.limitedForTrace, readsHeap: test.readsHeap), .callStacks(test.callStacks ?? .read),
      ] + test.gaps.map(JournalEntry.gap) + (test.isRunningApp ? [.runningApp] : [])
  }

  func append(_ entry: JournalEntry) {
    let number = number ?? begin()
    if isPresumedEnded, case .step(let step) = entry, step.phase == .body {
      file.append(.end(.crashed), test: number)
      isPresumedEnded = false
    }
    file.append(entry, test: number)
  }

  /// Gives the test an end, which a further step of its body takes back.
  func presumeEnded() {
    append(.end(.unknown))
    isPresumedEnded = true
  }

  private func begin() -> Int {
    let number = file.nextTestNumber()
    self.number = number
    for entry in beginning { file.append(entry, test: number) }
    return number
  }
}
