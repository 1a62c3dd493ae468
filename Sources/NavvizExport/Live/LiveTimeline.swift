import NavvizAnalysis
import NavvizTrace

/// One timeline of a run that is being followed. While it runs, each update costs only what is new.
final class LiveTimeline {
  /// What only a running timeline needs.
  private struct Progress {
    let trial: Trial
    let presenter: Presenter
    var stepCount: Int = 0
    var presentedCount: Int = 0
    /// The bugs and the number of their objects, as of the last verdict.
    var bugCounts: [Set<[String]>: Int] = [:]
    var drawnBugs: Set<String> = []
    var partCount: Int = 1
    var partStart: Int = 1
    var pictures: [PictureRegions] = []
  }

  /// The viewer loads a running timeline in parts of about so many steps, and only the last part changes.
  private static let partSize: Int = 500
  /// The most steps that one update draws, and how many earlier ones steady its layout.
  private static let pictureLimit: Int = 40
  /// The leaks of a known bug are counted again once there are so many times as many.
  private static let recountFactor: Double = 1.25

  private(set) var test: TestRecord
  private(set) var verdict: Verdict?
  private(set) var coordinatorTypes: [String] = []
  private var progress: Progress?
  private var stackPositions: [[StackFrame]: Int] = [:]
  private var revision: Int = 0

  init(name: String, readsHeap: Bool) {
    test = TestRecord(name: name, outcome: .crashed, readsHeap: readsHeap)
  }

  var hasEnded: Bool { !test.isRunningApp && test.outcome != .crashed }
  var shownStepCount: Int { progress?.presentedCount ?? (hasEnded ? test.steps.count : 0) }

  var row: Page.Test {
    var row = Page.Test(TestRecord(name: test.name, outcome: hasEnded ? test.outcome : .unknown), steps: shownStepCount)
    row.revision = revision
    row.parts = progress?.partCount
    return row
  }

  /// - Parameter frames: The call stack of the entry's step.
  func apply(_ entry: JournalEntry, frames: [StackFrame]) {
    guard case .step(var step) = entry else { return test.apply(entry) }
    if !frames.isEmpty, stackPositions[frames] == nil {
      stackPositions[frames] = test.stacks.count
      test.stacks.append(frames)
    }
    step.stack = stackPositions[frames]
    test.apply(.step(step))
  }

  /// Judges the new steps. Returns whether there is a new verdict.
  func judge() throws(TraceError) -> Bool {
    revision += 1
    guard !hasEnded else {
      progress = nil
      verdict = try Verdict(test)
      return true
    }
    if progress == nil { progress = Progress(trial: Trial(of: test), presenter: Presenter(of: test)) }
    guard let trial = progress?.trial, let judgedCount = progress?.stepCount else { return false }
    let isLastStepFinal: Bool = test.isRunningApp && test.steps.last?.isFinalInRunningApp == true
    let finalCount: Int = max(judgedCount, test.steps.count - (isLastStepFinal ? 0 : 1))
    for step in test.steps[judgedCount..<finalCount] { try trial.advance(step) }
    progress?.stepCount = finalCount
    guard verdict == nil || needsRecount(trial.bugCounts) else { return false }
    progress?.bugCounts = trial.bugCounts
    verdict = Verdict(soFar: test, in: trial)
    return true
  }

  /// Takes what the project's source tells of the leaks.
  func advise(by source: SourceFacts) throws(TraceError) {
    test.source = source
    if hasEnded { verdict = try Verdict(test) } else { verdict?.advise(by: source) }
  }

  /// Writes a running timeline's new steps, and the pictures that are due.
  ///
  /// - Parameter newLeaks: The leaks that are not ignored, if those have changed.
  func writePart(newLeaks: [Leak]?, drawing selection: Site.Selection, palette: Palette, to site: Site) throws {
    guard var part = progress else { return }
    defer { progress = part }
    if let newLeaks { part.presenter.update(leaks: newLeaks) }
    for step in test.steps[part.presentedCount..<part.stepCount] {
      try part.presenter.advance(step, takesSnapshot: selection != .none)
    }
    var shown = TestRecord(name: test.name)
    shown.stacks = test.stacks
    let story = TestPresentation(shown, from: part.presenter)
    coordinatorTypes = story.coordinatorTypes

    func draw(_ range: ClosedRange<Int>, laidOutFrom start: Int) throws {
      let frames = StepFrames(
        story, steps: start...range.upperBound, isRunning: true, palette: palette.adding(coordinatorTypes))
      let firstIndex: Int = max(0, range.lowerBound - frames.firstNumber)
      guard firstIndex < frames.count else { return }
      part.pictures.append(try site.add(frames, from: firstIndex, of: test.name, format: .svg) { _ in })
    }
    if selection == .all, part.stepCount > part.presentedCount {
      let first: Int = max(part.presentedCount, part.stepCount - Self.pictureLimit) + 1
      try draw(first...part.stepCount, laidOutFrom: first - Self.pictureLimit)
    }
    let undrawn: [Leak] = (newLeaks ?? []).filter { part.drawnBugs.insert($0.fingerprint).inserted }
    for range in PictureRanges.joined(PictureRanges.around(undrawn), stepCount: part.stepCount) {
      try draw(range, laidOutFrom: range.lowerBound)
    }

    var data = TestData(story: story, steps: test.steps[(part.partStart - 1)..<part.stepCount])
    data.pictures = part.pictures
    try site.add(data, named: "\(part.partCount)-\(Escape.folder(test.name))")
    part.presentedCount = part.stepCount
    guard part.stepCount - part.partStart >= Self.partSize else { return }
    part.presenter.beginPart(keepingSnapshots: Self.partSize)
    (part.partCount, part.partStart, part.pictures) = (part.partCount + 1, part.stepCount + 1, [])
    try site.add(
      TestData(
        story: TestPresentation(shown, from: part.presenter), steps: test.steps[part.stepCount..<part.stepCount]),
      named: "\(part.partCount)-\(Escape.folder(test.name))")
  }

  private func needsRecount(_ counts: [Set<[String]>: Int]) -> Bool {
    let old: [Set<[String]>: Int] = progress?.bugCounts ?? [:]
    return counts.count != old.count
      || counts.contains { Double($0.value) >= Self.recountFactor * Double(old[$0.key] ?? 0) }
  }
}
