import Foundation

private let app = ".build/debug/LinkedApp"
/// Four steps a visit. One visit in ten leaks.
private let anHour = "pace:0.0001 " + Array(repeating: "sound:9 global", count: 1_250).joined(separator: " ")

func runningApp() {
  let visits = "models:100000 watchPauses sound:200 request:200 wait:2.5 exit"
  let pause =
    record("\(app) \(visits)", to: "pause").output.firstMatch(of: /longest pause (\S+)/).flatMap { Double($0.1) }
    ?? .nan
  report(
    "A sound app's longest pause at 100,000 models, against 16 ms", pause / 0.016, atMost: 1,
    detail: String(format: "%.1f ms", pause * 1_000))

  let keepsJournal = "sh -c '\(app) \(anHour) wait:2.5 exit; cat \"$NAVVIZ_JOURNAL\"/*.jsonl > \(work)/hour.jsonl'"
  // The grace period is scaled as the pace is. Otherwise hundreds of leaks would be waiting for their verdicts at once.
  let steps = stepCount(run("\(navviz) record --grace 0.05 -o \(work)/hour -- \(keepsJournal)"))
  let figures = run("node Tests/EndToEnd/Viewer/measure.js \(work)/hour").output.split(whereSeparator: \.isWhitespace)
    .compactMap { Double($0) }
  report(
    "Opening the viewer, against 3 s", figures[0] / 3, atMost: 1, detail: String(format: "%.2f s, \(steps)", figures[0])
  )
  report("Its memory, against 300 MB", figures[1] / 3e8, atMost: 1, detail: megabytes(figures[1], 3e8))

  let output = run("\(navviz) record --live -o \(work)/live -- .build/release/Benchmarks --play \(work)/hour.jsonl")
    .output
  let updates = output.matches(of: /updates (\S+) (\S+)/).map {
    (cpu: Double($0.1) ?? .nan, delay: Double($0.2) ?? .nan)
  }
  report(
    "A live update after 50,000 steps, against one after 2,000", updates[1].cpu / updates[0].cpu, atMost: 1.5,
    detail: String(format: "%.0f ms against %.0f ms of CPU", updates[1].cpu * 1_000, updates[0].cpu * 1_000))
  let delay = max(updates[0].delay, updates[1].delay)
  report(
    "The longest delay of the page's files, against 2 s", delay / 2, atMost: 1, detail: String(format: "%.2f s", delay))
}

/// Hands a journal to the `navviz record --live` that runs this, and prints what a small update costs that tool early and
/// late in the journal.
func play(journalAt path: String) throws {
  let (updateCount, updateSize) = (25, 30)
  let lines = try Data(contentsOf: URL(fileURLWithPath: path)).split(separator: UInt8(ascii: "\n"))
  let journal = (ProcessInfo.processInfo.environment["NAVVIZ_JOURNAL"] ?? "") + "/played.jsonl"
  try Data().write(to: URL(fileURLWithPath: journal))
  let file = try FileHandle(forWritingTo: URL(fileURLWithPath: journal))
  func status() -> Substring? {
    (try? String(contentsOfFile: "\(work)/live/live.js", encoding: .utf8))?.firstMatch(of: /"revision":\d+/)?.output
  }
  func toolCPU() throws -> Double {
    let fields = try String(contentsOfFile: "/proc/\(getppid())/stat", encoding: .utf8).split(separator: " ")
    return fields[13...14].compactMap { Double($0) }.reduce(0, +) / Double(sysconf(Int32(_SC_CLK_TCK)))
  }
  var position = 0
  /// Returns the seconds until the page's files have the lines.
  func append(upTo end: Int) throws -> Double {
    let (before, start) = (status(), Date())
    try file.write(
      contentsOf: Data(lines[position..<end].joined(separator: [UInt8(ascii: "\n")])) + [UInt8(ascii: "\n")])
    position = end
    while status() == before { Thread.sleep(forTimeInterval: 0.02) }
    return Date().timeIntervalSince(start)
  }
  for start in [lines.count / 25, lines.count - updateCount * updateSize] {
    _ = try append(upTo: start)
    Thread.sleep(forTimeInterval: 5)
    let before = try toolCPU()
    let delays = try (0..<updateCount).map { _ in try append(upTo: position + updateSize) }
    print("updates", try (toolCPU() - before) / Double(updateCount), delays.max() ?? 0)
  }
}
