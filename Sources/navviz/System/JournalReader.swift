import Foundation
import NavvizTrace

/// Reads the journals of a folder while the tests write them, so that little is left to do when they end.
final class JournalReader: @unchecked Sendable {
  private static let chunkSize: Int = 1 << 20

  private let folder: String
  private let queue: DispatchQueue = DispatchQueue(label: "navviz.journals")
  // Guarded by the queue.
  private var journals: [String: Journal] = [:]
  private var failure: (any Error)?

  init(folder: String) {
    self.folder = folder
  }

  /// Keeps up with the journals while `body` runs.
  func follow(during body: () throws -> Int32) rethrows -> Int32 {
    let timer = DispatchSource.makeTimerSource(queue: queue)
    timer.schedule(deadline: .now(), repeating: .milliseconds(100))
    timer.setEventHandler { [self] in readOn() }
    timer.resume()
    defer { timer.cancel() }
    return try body()
  }

  /// Reads what is left, once no process is writing.
  func finish() throws(Failure) -> [Journal] {
    do {
      return try queue.sync {
        readOn()
        if let failure { throw failure }
        for name in journals.keys { try journals[name]?.finish() }
        return Array(journals.values)
      }
    } catch {
      throw Failure("the recording cannot be read: \(error)")
    }
  }

  private func readOn() {
    guard failure == nil else { return }
    do {
      for name in Files.names(in: folder) { try read(name, into: &journals[name, default: Journal()]) }
    } catch {
      failure = error
    }
  }

  private func read(_ name: String, into journal: inout Journal) throws {
    let path = Files.join(folder, name)
    guard let file = FileHandle(forReadingAtPath: path) else { throw Failure("\(path): \(Files.describe(errno)).") }
    defer { try? file.close() }
    try file.seek(toOffset: UInt64(journal.byteCount))
    while let data = try file.read(upToCount: Self.chunkSize), !data.isEmpty { try journal.read(data) }
  }
}
