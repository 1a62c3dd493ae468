import Foundation
import NavvizTrace

/// The journal of this process. Each line is one `write`, so a crash loses nothing that came before it.
final class JournalFile {
  /// The tests without the trait whose app began to go at their last step, each with a check that all of it has gone.
  var endingTests: [(journal: TestJournal, isAppGone: () -> Bool)] = []

  private let folder: String
  /// Opened as the process starts. A process that outlives its run then cannot write to a later run's folder of that
  /// name.
  private let directory: Int32
  private let directoryError: Int32
  private var descriptor: Int32?
  private var hasFailed: Bool = false
  private var testCount: Int = 0

  init(folder: String) {
    self.folder = folder
    directory = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    directoryError = errno
  }

  func nextTestNumber() -> Int {
    testCount += 1
    return testCount
  }

  func append(_ entry: JournalEntry, test: Int) {
    guard !hasFailed else { return }
    let file = descriptor ?? create("\(UUID().uuidString).jsonl")
    guard file >= 0 else { return fail() }
    descriptor = file
    var line = entry.line(test: test)
    line.withUTF8 { bytes in
      var written = 0
      while let start = bytes.baseAddress, written < bytes.count {
        let count = write(file, start + written, bytes.count - written)
        if count < 0, errno == EINTR { continue }
        guard count > 0 else { return fail() }
        written += count
      }
    }
  }

  private func create(_ name: String) -> Int32 {
    openat(directory, name, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0o644)
  }

  /// Stops recording and lets the tests go on.
  private func fail() {
    let cause = String(cString: strerror(directory < 0 ? directoryError : errno))
    hasFailed = true
    let marker = create(JournalEntry.failurePrefix + cause)
    if marker >= 0 { close(marker) }
    let message = "navviz: cannot write the journal in \(folder): \(cause). The tests go on unrecorded.\n"
    try? FileHandle.standardError.write(contentsOf: Data(message.utf8))
  }
}
