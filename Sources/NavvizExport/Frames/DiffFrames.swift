import NavvizAnalysis
import NavvizTrace

/// One test in two builds, side by side at each of its aligned steps.
package struct DiffFrames: Frames {
  struct Beat {
    let row: Divergence.Row
    let old: StepSnapshot
    let new: StepSnapshot

    var step: Step { row.new == nil ? old.step : new.step }
    var side: String? { row.old == nil ? "candidate" : row.new == nil ? "baseline" : nil }
  }

  private static let sentenceLimit: Int = 3
  private static let leakLimit: Int = 3

  let name: String
  let beats: [Beat]
  private let painter: ScenePainter
  private let labels: (old: String, new: String)
  private let panelWidth: Int
  private let heights: (tree: Int, stage: Int, differences: Int)
  private let rows: [String: LeakRow]

  package init(
    old: TestPresentation, new: TestPresentation, labels: (old: String, new: String), palette: Palette? = nil
  ) {
    var position = (old: 1, new: 1)
    var rows = Divergence.align(old: old.test, new: new.test)
    // A leak that shows only once the test is over needs the last step too.
    let lastAligned = rows.last { $0.new != nil }?.new ?? 0
    if rows.isEmpty || new.snapshots.last?.leaks.contains(where: { $0.leak.step > lastAligned }) == true {
      rows.append(Divergence.Row(old: old.snapshots.count, new: new.snapshots.count))
    }
    beats = rows.map { row in
      position = (row.old ?? position.old, row.new ?? position.new)
      return Beat(row: row, old: old.snapshots[position.old - 1], new: new.snapshots[position.new - 1])
    }
    let painter = ScenePainter(
      beats: beats.map { [$0.old, $0.new] },
      palette: palette ?? Palette(types: new.coordinatorTypes + old.coordinatorTypes))
    let width = max(painter.tree.width, painter.stage.width, 440) + 2 * StepFrames.padding
    let leakRows = painter.leaks.map { ($0.fingerprint, LeakRow($0, width: 2 * width - 12, tree: painter.tree)) }
    let leaksHeight = leakRows.map(\.1.height).sorted(by: >).prefix(Self.leakLimit).reduce(0, +)
    heights = (
      StepFrames.panelTop + 6 + painter.tree.height, 30 + painter.stage.height + StepFrames.padding,
      44 + leaksHeight + Self.sentenceLimit * 22
    )
    name = new.test.name
    panelWidth = width
    self.painter = painter
    self.labels = labels
    self.rows = Dictionary(uniqueKeysWithValues: leakRows)
  }

  package var count: Int { beats.count }
  package var firstNumber: Int { 1 }

  /// The number of the picture for each step of one build. Where the other build goes on alone it is the last of those
  /// pictures, which shows what this build failed to do.
  func frameNumbers(of side: KeyPath<Beat, StepSnapshot>, stepCount: Int) -> [Int] {
    var index = 0
    return (1...max(1, stepCount)).map { number in
      while index < count - 1,
        beats[index][keyPath: side].number < number || beats[index + 1][keyPath: side].number == number
      {
        index += 1
      }
      return index + 1
    }
  }

  package func drawing(at index: Int) -> Drawing {
    let beat = beats[index]
    let top = StepFrames.headingHeight
    let differences = Rect(
      x: 0, y: top + heights.tree + 3 + heights.stage + StepFrames.gap, width: 2 * panelWidth + StepFrames.gap,
      height: heights.differences)
    var drawing = Drawing(width: differences.width, height: differences.maxY)
    let added = beat.new.leaks(notIn: beat.old)
    let fixed = beat.old.leaks(notIn: beat.new)
    let title = beat.side.map { "Step \(index + 1) of \(count), \($0) only: \(beat.step.summary)" }
    drawing.heading(
      title ?? "Step \(index + 1) of \(count): \(beat.step.summary)\(beat.step.phase.remark)",
      detail: [beat.step.site?.shortDescription, name].compactMap(\.self).joined(separator: "   "),
      badge: !added.isEmpty
        ? counted(added.count, "new leak").uppercased() : fixed.isEmpty ? nil : "\(fixed.count) FIXED",
      badgeColor: added.isEmpty ? .fixed : .leak)

    let sides = [("BASELINE", labels.old, beat.old, beat.new), ("CANDIDATE", labels.new, beat.new, beat.old)]
    for (column, (title, label, moment, other)) in sides.enumerated() {
      let upper = Rect(x: column * (panelWidth + StepFrames.gap), y: top, width: panelWidth, height: heights.tree)
      let lower = Rect(x: upper.x, y: upper.maxY + 3, width: panelWidth, height: heights.stage)
      drawing.panel(upper, title, hint: "\(label), step \(moment.number)")
      drawing.panel(lower, "", hint: "screens, newest on top")
      let treeOrigin = Point(x: upper.midX - painter.tree.width / 2, y: upper.y + StepFrames.panelTop + 6)
      painter.drawTree(of: moment, comparedTo: other, at: treeOrigin, in: &drawing)
      let stageOrigin = Point(x: lower.midX - painter.stage.width / 2, y: lower.y + 30)
      painter.drawStage(of: moment, previous: nil, comparedTo: other, at: stageOrigin, in: &drawing)
    }

    let leaks =
      added.map { ($0, "Leaked in the candidate", Color.leak) }
      + fixed.map { ($0, "Only in the baseline", Color.fixed) }
    let explained = Set(leaks.map(\.0.object))
    let sentences =
      Self.sentences(beat.new, beat.old, "candidate", explained)
      + Self.sentences(beat.old, beat.new, "baseline", explained)
    let total = leaks.count + sentences.count
    drawing.panel(
      differences, total == 0 ? "NO DIFFERENCE" : counted(total, "difference").uppercased(),
      hint: "white = same in both builds")
    var y = differences.y + 36
    for (leak, prefix, color) in leaks.prefix(Self.leakLimit) {
      rows[leak.fingerprint]?.draw(
        title: "\(prefix): \(leak.headline)", color: color, at: Point(x: 12, y: y), in: &drawing)
      y += rows[leak.fingerprint]?.height ?? 0
    }
    for sentence in sentences.prefix(Self.sentenceLimit) {
      drawing.add(
        sentence, in: Rect(x: 12, y: y, width: differences.width - 24, height: 20), font: Font(14, .bold), ink: .change)
      y += 22
    }
    return drawing
  }

  private static func sentences(
    _ moment: StepSnapshot, _ other: StepSnapshot, _ side: String, _ explained: Set<ObjectID>
  )
    -> [String]
  {
    func screens(_ controller: StepSnapshot.Controller) -> [ObjectID] {
      (controller.role == .screen ? [controller.id] : [])
        + (controller.children + controller.presented).flatMap(screens)
    }
    func flows(_ moment: StepSnapshot) -> [ObjectID] { moment.flows.filter { !$0.isFreed }.map(\.id) }
    let shared = explained.union(flows(other)).union(other.roots.flatMap(screens))
    return flows(moment).filter { !shared.contains($0) }.map { "\($0.typeName) is alive only in the \(side)" }
      + moment.roots.flatMap(screens).filter { !shared.contains($0) }.map {
        "\($0.typeName) is on stage only in the \(side)"
      }
  }
}

extension StepSnapshot {
  /// The bugs of which this moment has more leaks than another.
  func leaks(notIn other: StepSnapshot) -> [Leak] {
    leaks.filter { leak, count in count > other.leaks.first { $0.leak.fingerprint == leak.fingerprint }?.count ?? 0 }
      .map(\.leak)
  }
}
