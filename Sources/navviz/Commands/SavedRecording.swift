import Foundation
import NavvizAnalysis
import NavvizExport
import NavvizTrace

/// A recording whose trace is in its folder. The findings and then the pictures follow, so that a run is never lost to
/// its pictures.
struct SavedRecording {
  /// From this many steps on, a picture of each is more than a CI job wants to upload.
  private static let largeRunStepCount: Int = 5_000

  private let report: Report
  private let source: ProjectSource
  private let folder: OutputFolder
  private let traceBytes: [UInt8]

  /// Replaces the folder's recording, pictures included, with the trace and a viewer of its findings.
  init(_ trace: Trace, report: Report, source: ProjectSource, in folder: OutputFolder) throws {
    let bytes: [UInt8] = Array(TraceWriter.text(of: trace).utf8)
    try folder.replace(sweeping: .everything) { write in
      try write(OutputFolder.traceName, bytes)
      try Site(source: source, write: write).addPage(for: report)
    }
    self.report = report
    self.source = source
    self.folder = folder
    traceBytes = bytes
  }

  /// Prints the findings, and then draws the tests that were selected, or else all.
  func present(drawing selection: Site.Selection?) throws {
    var outcome = Outcome(report)
    outcome.source = source
    if selection != Site.Selection.none { outcome.snapshot = { folder.file(Site.snapshotPath(test: $0, step: $1)) } }
    Cleanup.say("interrupted while drawing. \(whatIsKept)")
    defer { Cleanup.say(nil) }
    try Console.write(outcome.formatted(as: .text, style: Console.style))
    let pictureCount: Int = report.verdicts.flatMap { Site.standardRanges(of: $0, in: report) }.reduce(0) {
      $0 + $1.count
    }
    if selection == nil, pictureCount >= Self.largeRunStepCount {
      try Console.say("Drawing \(pictureCount) pictures. Pass --svg leaks to draw only the tests that leak.")
    }
    try draw(selection ?? .all)
    try Console.say("Open \(folder.file(Site.pageName))")
  }

  private var whatIsKept: String {
    "The trace and the findings are kept in \(folder.path), with no pictures. `navviz render` can draw them."
  }

  private func draw(_ selection: Site.Selection) throws(Failure) {
    do {
      try folder.replace(sweeping: .everything, if: isStillInFolder) { write in
        try Site(source: source, write: write, progress: Console.progress("Drawing steps")).add(
          report, drawing: selection)
      }
    } catch {
      throw Failure("\(error)", hints: [whatIsKept])
    }
  }

  /// Another run may have saved its trace while this one drew, and these pictures do not belong beside that.
  private func isStillInFolder() -> Bool {
    let current: Data? = try? Files.read(folder.file(OutputFolder.traceName), limit: traceBytes.count)
    if current == Data(traceBytes) { return true }
    Console.warn("another run has replaced the recording in \(folder.path), so this one's pictures were dropped.")
    return false
  }
}
