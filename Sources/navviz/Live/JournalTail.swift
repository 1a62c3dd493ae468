import Foundation
import NavvizExport
import NavvizTrace
import NavvizTraceReader

/// Reads what the processes of a run have added to their journals since it last looked, and gives that its lines.
struct JournalTail {
  struct Entry {
    let key: LiveSite.Key
    var content: JournalEntry
    var frames: [StackFrame] = []
  }

  private struct Position {
    var offset: UInt64 = 0
    var stacks: [Int: [StackFrame]] = [:]
  }

  let folder: String
  /// The source files that the entries have named.
  private(set) var files: Set<String> = []
  private(set) var buildTime: Date?
  private var symbolizer: Symbolizer
  private var positions: [String: Position] = [:]

  init(folder: String) {
    self.folder = folder
    symbolizer = Symbolizer(journalFolder: folder)
  }

  mutating func read() throws -> [Entry] {
    let names: [String] = Files.names(in: folder).filter {
      !$0.hasPrefix(JournalEntry.failurePrefix) && Files.isRegularFile(Files.join(folder, $0))
    }
    return try names.flatMap { try read(journalNamed: $0) }
  }

  private mutating func read(journalNamed name: String) throws -> [Entry] {
    var position: Position = positions[name] ?? Position()
    defer { positions[name] = position }
    let file = try FileHandle(forReadingFrom: URL(fileURLWithPath: Files.join(folder, name)))
    try file.seek(toOffset: position.offset)
    // A line may be half written.
    guard let data = try file.readToEnd(), let end = data.lastIndex(of: UInt8(ascii: "\n")) else { return [] }
    position.offset += UInt64(end + 1)

    var entries: [Entry] = []
    _ = try Journal.read(data[...end]) { content, test in
      if case .stack(let number, let frames) = content { position.stacks[number] = frames }
      entries.append(Entry(key: LiveSite.Key(journal: name, test: test), content: content))
    }
    resolveSites(in: &entries, stacks: position.stacks)
    return entries
  }

  private mutating func resolveSites(in entries: inout [Entry], stacks: [Int: [StackFrame]]) {
    let indices: [Int] = entries.indices.filter { entries[$0].content.step != nil }
    var batch: [TestRecord] = [TestRecord(name: "", steps: entries.compactMap(\.content.step))]
    batch[0].replaceStacks { stacks[$0] ?? [] }
    let resolved: (files: [String], buildTime: Date?) = Project.resolveSites(in: &batch, with: &symbolizer)
    files.formUnion(resolved.files)
    buildTime = resolved.buildTime ?? buildTime
    for (index, step) in zip(indices, batch[0].steps) {
      entries[index].frames = step.stack.map { batch[0].stacks[$0] } ?? []
      entries[index].content = if case .amend = entries[index].content { .amend(step) } else { .step(step) }
    }
  }
}
