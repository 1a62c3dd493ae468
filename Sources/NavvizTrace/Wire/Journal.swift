import Foundation

/// The environment variables by which `navviz record` reaches the recorder.
package enum RecordingVariable: String, CaseIterable {
  /// The folder in which each process writes its journal.
  case journal = "NAVVIZ_JOURNAL"
  case noHeap = "NAVVIZ_NO_HEAP"
  case backOut = "NAVVIZ_BACK_OUT"
  /// The name of the timeline of an app that runs with no test framework in its process.
  case timelineName = "NAVVIZ_TIMELINE"

  package var value: String? { getenv(rawValue).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 } }
}

/// One line of a journal, which a test process appends to as it runs.
package enum JournalEntry: Equatable, Sendable {
  case begin(name: String, readsHeap: Bool)
  case step(Step)
  /// More changes of the last step, and whether it has settled.
  case amend(Step)
  case note(String)
  case end(TestRecord.Outcome)

  /// The name of a file by which a process says that it could not write its journal. The cause follows it, since an
  /// empty file can be made on a full disk.
  package static let failurePrefix: String = "failed-"

  /// The entry as a line, for the test that has a number within its process.
  package func line(test: Int) -> String {
    let start = "{\"test\":" + String(test)
    return switch self {
    case .begin(let name, let readsHeap):
      start + ",\"begin\":\(JSONValue.quoted(name)),\"version\":\(Trace.version),\"heap\":\(readsHeap)}\n"
    case .step(let step): TraceWriter.text(of: step, after: start + ",\"step\":", before: "}\n")
    case .amend(let step): TraceWriter.text(of: step, after: start + ",\"amend\":", before: "}\n")
    case .note(let note): start + ",\"note\":\(JSONValue.quoted(note))}\n"
    case .end(let outcome): start + ",\"end\":\"\(outcome.rawValue)\"}\n"
    }
  }
}

extension TestRecord {
  package mutating func apply(_ entry: JournalEntry) {
    switch entry {
    case .begin(let name, let readsHeap): self = TestRecord(name: name, outcome: .crashed, readsHeap: readsHeap)
    case .amend(let step) where !steps.isEmpty:
      steps[steps.count - 1].changes += step.changes
      steps[steps.count - 1].isSettled = step.isSettled
      if step.wasAwaited { steps[steps.count - 1].wasAwaited = true }
    case .step(let step), .amend(let step): steps.append(step)
    case .note(let note): if !notes.contains(note) { notes.append(note) }
    case .end(let outcome): self.outcome = outcome
    }
  }
}

/// The tests in the journal of one process. A test with no end is one whose process died.
package struct Journal {
  private struct Line: Decodable {
    let test: Int
    let begin: String?
    let version: Int?
    let heap: Bool?
    let step: WireStep?
    let amend: WireStep?
    let note: String?
    let end: String?

    var entry: JournalEntry? {
      begin.map { .begin(name: $0, readsHeap: heap ?? true) } ?? step.map { .step($0.model) }
        ?? amend.map { .amend($0.model) } ?? note.map { .note($0) }
        ?? end.map { .end(TestRecord.Outcome(rawValue: $0) ?? .unknown) }
    }
  }

  package let tests: [TestRecord]
  /// The number of the first line that could not be read. It and the lines after it were dropped.
  package private(set) var tornLine: Int?

  package init(data: Data) throws(TraceError) {
    var tests: [Int: TestRecord] = [:]
    for (index, line) in Self.lines(in: data).enumerated() {
      guard let line else {
        tornLine = index + 1
        break
      }
      if let version = line.version, version > Trace.version { throw .newer(version: version) }
      if line.begin != nil { tests[line.test] = TestRecord(name: "") }
      if let entry = line.entry { tests[line.test]?.apply(entry) }
    }
    self.tests = tests.sorted { $0.key < $1.key }.map(\.value).filter { !$0.steps.isEmpty }
  }

  /// Decodes the lines on every core, since the user is waiting for this. One that cannot be read is nil.
  private static func lines(in data: Data) -> [Line?] {
    let (ranges, batch) = (lineRanges(in: data), 256)
    var lines = [Line?](repeating: nil, count: ranges.count)
    lines.withUnsafeMutableBufferPointer { buffer in
      // Each batch writes its own elements.
      nonisolated(unsafe) let lines = buffer
      DispatchQueue.concurrentPerform(iterations: (ranges.count + batch - 1) / batch) { number in
        let decoder = JSONDecoder()
        for index in number * batch..<min(ranges.count, (number + 1) * batch) {
          lines[index] = try? decoder.decode(Line.self, from: data.subdata(in: ranges[index]))
        }
      }
    }
    return lines
  }

  private static func lineRanges(in data: Data) -> [Range<Int>] {
    data.withUnsafeBytes { bytes in
      guard let base = bytes.baseAddress else { return [] }
      var (ranges, start) = ([Range<Int>](), 0)
      while start < bytes.count {
        let end = memchr(base + start, 0x0A, bytes.count - start).map { UnsafeRawPointer($0) - base } ?? bytes.count
        if end > start { ranges.append(data.startIndex + start..<data.startIndex + end) }
        start = end + 1
      }
      return ranges
    }
  }
}
