import Foundation
import NavvizTrace
import NavvizTraceReader

/// The private folder in which the processes of one run write their journals.
struct JournalFolder {
  let path: String

  /// Takes the first numbered name that is free. SwiftPM compiles every manifest again when a variable has a value that
  /// it has not seen, so a random name would cost each run about a second.
  init() throws(Failure) {
    let temporary =
      ProcessInfo.processInfo.environment["TMPDIR"].flatMap { $0.isEmpty ? nil : $0 } ?? NSTemporaryDirectory()
    let stem = URL(fileURLWithPath: temporary).appendingPathComponent("navviz-journal-").path
    var number = 1
    try Cleanup.uninterrupted { () throws(Failure) in
      while mkdir(stem + String(number), 0o700) != 0 {
        guard errno == EEXIST else {
          throw Failure(
            "cannot make a folder for the journal in \(temporary): \(Files.describe(POSIXError.last)). Set TMPDIR to another."
          )
        }
        number += 1
      }
      Cleanup.add(stem + String(number))
    }
    path = stem + String(number)
  }

  /// Every journal that can be read, their tests, and what is wrong with any other journal.
  func read() -> (journals: [Journal], tests: [TestRecord], problem: Failure?) {
    var journals: [Journal] = []
    var problem: Failure?
    for name in Files.names(in: path) where Files.isRegularFile(Files.join(path, name)) {
      do {
        journals.append(try journal(named: name))
      } catch {
        problem = error
      }
    }
    var tests: [TestRecord] = journals.flatMap(\.tests)
    guard problem != nil else { return (journals, tests, nil) }
    // The trace must say that it is not whole, or a later `check` would pass it.
    let unfinished: [Int] = tests.indices.filter { tests[$0].outcome == .crashed }
    for index in unfinished.isEmpty ? Array(tests.indices.suffix(1)) : unfinished {
      tests[index].gaps.append(.lostJournal)
      tests[index].steps.removeAll { $0.action == .crash }
    }
    return (journals, tests, problem)
  }

  private func journal(named name: String) throws(Failure) -> Journal {
    if name.hasPrefix(JournalEntry.failurePrefix) {
      let cause: Substring = name.dropFirst(JournalEntry.failurePrefix.count)
      throw Failure(
        "the tests could not write their journal in \(path): \(cause). Free some space, or set TMPDIR to another folder."
      )
    }
    let journal: Journal
    do {
      journal = try Journal(Data(contentsOf: URL(fileURLWithPath: Files.join(path, name)), options: .alwaysMapped))
    } catch {
      throw Failure("the recording cannot be read: \(error)")
    }
    if let line = journal.tornLine {
      Console.warn(
        "line \(line) of a journal is torn, as when a test process is killed. It was dropped, and every step before it kept."
      )
    }
    return journal
  }
}
