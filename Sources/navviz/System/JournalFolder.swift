import Foundation
import NavvizTrace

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
    while mkdir(stem + String(number), 0o700) != 0 {
      guard errno == EEXIST else {
        throw Failure(
          "cannot make a folder for the journal in \(temporary): \(Files.describe(errno)). Set TMPDIR to another.")
      }
      number += 1
    }
    path = stem + String(number)
  }

  /// The variables that turn the recorder on. `xcodebuild` passes a test runner only those with its prefix.
  func environment(readsHeap: Bool, backsOut: Bool) -> [String: String] {
    let values: [RecordingVariable: String] = [
      .journal: path, .noHeap: readsHeap ? "" : "1", .backOut: backsOut ? "1" : "",
    ]
    return Dictionary(uniqueKeysWithValues: values.flatMap { [($0.rawValue, $1), ("TEST_RUNNER_" + $0.rawValue, $1)] })
  }

  /// The tests of every journal, with their source paths made relative to the working directory.
  func tests() throws(Failure) -> [TestRecord] {
    let names = Files.names(in: path)
    if let marker = names.first(where: { $0.hasPrefix(JournalEntry.failurePrefix) }) {
      let cause = marker.dropFirst(JournalEntry.failurePrefix.count)
      throw Failure(
        "the tests could not write their journal in \(path): \(cause). Free some space, or set TMPDIR to another folder."
      )
    }
    var tests: [TestRecord] = []
    for file in names.map({ Files.join(path, $0) }) {
      let data = try Files.read(file, limit: TraceLimits.fileSize)
      do {
        guard let data else { throw TraceError.tooLarge("a journal is larger than \(TraceLimits.fileSize >> 20) MiB") }
        let journal = try Journal(data: data)
        if let line = journal.tornLine {
          Console.warn(
            "line \(line) of a journal is torn, as when a test process is killed. It was dropped, and every step before it kept."
          )
        }
        tests += journal.tests
      } catch {
        throw Failure("the recording cannot be read: \(error)")
      }
    }
    var relative: [String: String] = [:]
    for test in tests.indices {
      for step in tests[test].steps.indices {
        guard let file = tests[test].steps[step].site?.file else { continue }
        if relative[file] == nil { relative[file] = Self.relativePath(of: file) }
        tests[test].steps[step].site?.file = relative[file] ?? file
      }
    }
    return tests
  }

  private static func relativePath(of file: String) -> String {
    guard file.hasPrefix("/") else { return file }
    let (target, here) = (
      URL(fileURLWithPath: file).resolvingSymlinksInPath().pathComponents,
      URL(fileURLWithPath: FileManager.default.currentDirectoryPath).resolvingSymlinksInPath().pathComponents
    )
    let shared = zip(target, here).prefix { $0 == $1 }.count
    return (Array(repeating: "..", count: here.count - shared) + target[shared...]).joined(separator: "/")
  }
}
