import Foundation

/// The tests in the journal of one process. A test with no end is one whose process died.
package struct Journal: Sendable {
  private struct Line: Decodable {
    let begin: String?
    let version: Int?
    let heap: Bool?
    let exploration: WireExploration?
    let step: WireStep?
    let amend: WireStep?
    let callStacks: String?
    let stack: Int?
    let frames: [WireFrame]?
    let gap: String?
    let note: String?
    let attempt: String?
    let finalFailure: Bool?
    let end: String?

    var entry: JournalEntry? {
      if let step { return .step(step.model) }
      if let amend { return .amend(amend.model) }
      if let begin { return .begin(name: begin, readsHeap: heap ?? true) }
      if let exploration { return .exploration(exploration.model) }
      if let callStacks { return TestRecord.CallStacks(rawValue: callStacks).map(JournalEntry.callStacks) }
      if let gap { return TestRecord.Gap(rawValue: gap).map(JournalEntry.gap) }
      if let note { return .note(note) }
      if finalFailure == true { return .finalFailure }
      return end.map { .end(TestRecord.Outcome(rawValue: $0) ?? .unknown) }
    }
  }

  /// Lines are decoded this many at a time, which bounds the memory that they take.
  private static let batchSize: Int = 4_000

  /// The number of the first line that could not be read. It and the lines after it were dropped.
  package private(set) var tornLine: Int?
  private var records: [Int: TestRecord] = [:]
  private var stacks: [Int: [StackFrame]] = [:]
  /// The newest gesture of `--back-out`. A process makes one at a time, so a crash is this gesture's.
  private var lastAttempt: (test: Int, gesture: Gesture)?

  package init(_ data: Data) throws(TraceError) {
    guard data.count <= TraceLimits.fileSize else {
      throw .tooLarge("a journal is larger than \(TraceLimits.fileSize >> 20) MiB")
    }
    let lines: [Data] = data.split(separator: UInt8(ascii: "\n"))
    for start in stride(from: 0, to: lines.count, by: Self.batchSize) {
      for (index, line) in Self.decode(lines[start...].prefix(Self.batchSize)).enumerated() {
        guard let line else {
          tornLine = start + index + 1
          return
        }
        try apply(line.content, to: line.test)
      }
    }
  }

  /// Tests launch their app in the same way, so most lines differ only in their test's number. Each is decoded once.
  private static func decode(_ lines: ArraySlice<Data>) -> [(test: Int, content: Line)?] {
    let parts: [(test: Int, members: String)?] = lines.map { line in
      let text = String(decoding: line, as: UTF8.self).utf8.dropFirst(JournalEntry.lineStart.utf8.count)
      guard let comma = text.firstIndex(of: UInt8(ascii: ",")), let test = Int(Substring(text[..<comma])) else {
        return nil
      }
      return (test, String(Substring(text[comma...].dropFirst())))
    }
    let distinct: [String] = Array(Set(parts.compactMap { $0?.members }))
    let decoder = JSONDecoder()
    let decoded: [Line?] = distinct.mapInParallel { try? decoder.decode(Line.self, from: Data(("{" + $0).utf8)) }
    let contents: [String: Line?] = Dictionary(uniqueKeysWithValues: zip(distinct, decoded))
    return parts.map { part in part.flatMap { part in contents[part.members]?.map { (part.test, $0) } } }
  }

  package var tests: [TestRecord] {
    records.sorted { $0.key < $1.key }.filter { !$0.value.steps.isEmpty }.map { number, record in
      var test: TestRecord = record.withFreesInOrder
      test.replaceStacks { stacks[$0] ?? [] }
      if test.outcome == .crashed, let lastAttempt, lastAttempt.test == number {
        test.steps.append(Step(.crash, gesture: lastAttempt.gesture, phase: .backOut))
      }
      return test
    }
  }

  private mutating func apply(_ line: Line, to test: Int) throws(TraceError) {
    if let version = line.version, version != Trace.version { throw .otherLibrary(version: version) }
    if line.begin != nil { records[test] = TestRecord(name: "") }
    if let number = line.stack { stacks[number] = line.frames?.map(\.model) }
    if let gesture = line.attempt.flatMap(Gesture.init) { lastAttempt = (test, gesture) }
    if let entry = line.entry { records[test]?.apply(entry) }
  }
}
