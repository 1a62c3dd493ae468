import Foundation
import NavvizTrace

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
    let app: Bool?
    let end: String?
    let process: ProcessFacts?
    let check: MechanismCheck?
    let knownLine: [WireFrame]?

    var entry: JournalEntry? {
      if let step { return .step(step.model) }
      if let amend { return .amend(amend.model) }
      if let begin { return .begin(name: begin, readsHeap: heap ?? true) }
      if let exploration { return .exploration(exploration.model) }
      if let callStacks { return TestRecord.CallStacks(rawValue: callStacks).map(JournalEntry.callStacks) }
      if let gap { return TestRecord.Gap(wireName: gap).map(JournalEntry.gap) }
      if let note { return .note(note) }
      if let stack { return .stack(stack, frames?.map(\.model) ?? []) }
      if let attempt { return Gesture(rawValue: attempt).map(JournalEntry.attempt) }
      if let process { return .process(process) }
      if let check { return .check(check) }
      if let frame = knownLine?.first { return .knownLine(frame.model) }
      if app == true { return .runningApp }
      if finalFailure == true { return .finalFailure }
      return end.map { .end(TestRecord.Outcome(rawValue: $0) ?? .unknown) }
    }
  }

  /// Lines are decoded this many at a time, which bounds the memory that they take.
  private static let batchSize: Int = 4_000

  /// The number of the first line that could not be read. It and the lines after it were dropped.
  package private(set) var tornLine: Int?
  package private(set) var process: ProcessFacts?
  package private(set) var checks: [MechanismCheck] = []
  package private(set) var knownLine: StackFrame?
  private var records: [Int: TestRecord] = [:]
  private var stacks: [Int: [StackFrame]] = [:]
  /// The newest gesture of `--back-out`. A process makes one at a time, so a crash is this gesture's.
  private var lastAttempt: (test: Int, gesture: Gesture)?

  package init(_ data: Data) throws(TraceError) {
    guard data.count <= TraceLimits.fileSize else {
      throw .tooLarge("a journal is larger than \(TraceLimits.fileSize >> 20) MiB")
    }
    tornLine = try Self.read(data) { apply($0, to: $1) }
  }

  /// Passes each entry in some lines of a journal to `body`, with its test's number. Returns the number of the first
  /// line that cannot be read, at which it stops.
  package static func read(_ data: Data, _ body: (JournalEntry, _ test: Int) -> Void) throws(TraceError) -> Int? {
    let lines: [String] = data.withUnsafeBytes(Self.lines)
    for start in stride(from: 0, to: lines.count, by: batchSize) {
      for (index, line) in decode(lines[start...].prefix(batchSize)).enumerated() {
        guard let line else { return start + index + 1 }
        if let version = line.content.version, version != Trace.version { throw .otherLibrary(version: version) }
        if let entry = line.content.entry { body(entry, line.test) }
      }
    }
    return nil
  }

  /// `split` would take longer than decoding the lines does.
  private static func lines(in bytes: UnsafeRawBufferPointer) -> [String] {
    var lines: [String] = []
    var rest: UnsafeRawBufferPointer = bytes
    while let start: UnsafeRawPointer = rest.baseAddress, !rest.isEmpty {
      let length: Int =
        memchr(start, Int32(UInt8(ascii: "\n")), rest.count).map { UnsafeRawPointer($0) - start } ?? rest.count
      if length > 0 {
        lines.append(String(decoding: UnsafeRawBufferPointer(start: start, count: length), as: UTF8.self))
      }
      rest = UnsafeRawBufferPointer(rebasing: rest.dropFirst(length + 1))
    }
    return lines
  }

  /// Tests launch their app in the same way, so most lines differ only in their test's number. Each is decoded once.
  private static func decode(_ lines: ArraySlice<String>) -> [(test: Int, content: Line)?] {
    var distinct: [String] = []
    var positions: [String: Int] = [:]
    let parts: [(test: Int, position: Int)?] = lines.map { line in
      let text = line.utf8.dropFirst(JournalEntry.lineStart.utf8.count)
      guard let comma = text.firstIndex(of: UInt8(ascii: ",")), let test = Int(Substring(text[..<comma])) else {
        return nil
      }
      let members = String(Substring(text[comma...].dropFirst()))
      if let position: Int = positions[members] { return (test, position) }
      positions[members] = distinct.count
      distinct.append(members)
      return (test, distinct.count - 1)
    }
    let decoder = JSONDecoder()
    let decoded: [Line?] = distinct.mapInParallel { try? decoder.decode(Line.self, from: Data(("{" + $0).utf8)) }
    return parts.map { part in part.flatMap { part in decoded[part.position].map { (part.test, $0) } } }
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

  private mutating func apply(_ entry: JournalEntry, to test: Int) {
    switch entry {
    case .begin: records[test] = TestRecord(name: "")
    case .stack(let number, let frames): stacks[number] = frames
    case .attempt(let gesture): lastAttempt = (test, gesture)
    case .process(let facts): process = facts
    case .check(let check): checks.append(check)
    case .knownLine(let frame): knownLine = frame
    default: break
    }
    records[test]?.apply(entry)
  }
}
