import Foundation
import NavvizAnalysis
import NavvizExport
import NavvizTrace

/// Follows a command's journals on a thread of its own, prints each finding as it is made, and keeps the viewer
/// current.
///
/// The main thread uses it only while that thread does not run.
final class LiveView: @unchecked Sendable {
  private static let interval: TimeInterval = 0.3
  /// The page takes a status that is much older than this for a sign that navviz has been killed.
  private static let heartbeat: TimeInterval = 2
  private static let stackSize: Int = 8 << 20

  private let folder: OutputFolder
  private let showsSource: Bool
  private let site: LiveSite
  private let stop = DispatchSemaphore(value: 0)
  private let stopped = DispatchSemaphore(value: 0)
  private var checksums: [String: String] = [:]
  private var hasPage: Bool = false
  private var lastStatus: Date = .distantPast

  init(in folder: OutputFolder, drawing selection: Site.Selection, ignoring ignoreList: IgnoreList, showsSource: Bool) {
    self.folder = folder
    self.showsSource = showsSource
    site = LiveSite(drawing: selection, ignoring: ignoreList)
  }

  /// Follows the journals in a folder for as long as `command` runs.
  func follow(_ journals: String, during command: () throws(Failure) -> Int32) throws(Failure) -> Int32 {
    let thread = Thread { [self] in
      do {
        var tail = JournalTail(folder: journals)
        while stop.wait(timeout: .now() + Self.interval) == .timedOut { try update(from: &tail) }
        if hasPage { try writeStatus(site.status(hasEnded: true)) }
      } catch {
        Console.warn("the live view has stopped, and the recording goes on: \(error)")
      }
      stopped.signal()
    }
    thread.stackSize = Self.stackSize
    thread.start()
    defer {
      stop.signal()
      stopped.wait()
    }
    return try command()
  }

  /// Has an open page load the whole recording, which has taken the place of the live one.
  func finish() { if hasPage { try? writeStatus(site.status(isSaved: true)) } }

  private func update(from tail: inout JournalTail) throws {
    for entry in try tail.read() { site.apply(entry.content, frames: entry.frames, to: entry.key) }
    guard site.hasCoordinators else { return }
    guard site.hasChanges else {
      if Date() > lastStatus + Self.heartbeat { try writeStatus(site.status()) }
      return
    }
    var files: Set<String> = tail.files
    try site.judge { verdicts in
      let facts: [SourceFacts] = SourceLookup.tests(of: verdicts).map(\.source)
      files.formUnion(facts.flatMap(\.lines.values).map(\.file))
      return facts
    }
    addSource(files.subtracting(checksums.keys), builtAt: tail.buildTime)
    try Console.write(site.takeNews(style: Console.style))
    try folder.replace(sweeping: hasPage ? .nothing : .everything) { write in
      for (path, bytes) in try site.takeChangedFiles() { try write(path, bytes) }
      if !hasPage { try write(Site.pageName, site.page()) }
    }
    try writeStatus(site.status())
    if !hasPage { try announcePage() }
  }

  private func addSource(_ files: Set<String>, builtAt buildTime: Date?) {
    guard showsSource, !files.isEmpty else { return }
    checksums.merge(checksums: Project.checksums(ofFiles: Array(files), builtAt: buildTime))
    site.source = Project.source(of: Trace(tests: [], checksums: checksums), copiesIn: [])
  }

  private func writeStatus(_ bytes: [UInt8]) throws {
    try folder.replace(sweeping: .nothing) { write in try write(LiveSite.statusName + ".js", bytes) }
    lastStatus = Date()
  }

  private func announcePage() throws {
    hasPage = true
    let page: String = folder.file(Site.pageName)
    try Console.say("navviz is following the run in \(page)")
    guard isatty(STDOUT_FILENO) == 1 else { return }
    // A browser that was not running may not return until it is closed.
    Thread.detachNewThread { _ = try? Subprocess.output(of: [Browser.program, URL(fileURLWithPath: page).path]) }
  }
}
