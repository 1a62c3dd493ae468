import NavvizAnalysis
import NavvizTrace

/// A numbered series of pictures of one size.
package protocol Frames {
  var count: Int { get }
  /// The number of the first picture.
  var firstNumber: Int { get }
  func drawing(at index: Int) -> Drawing
}

/// The picture of each step of a test: the tree on the left, the stacks on the right, the leaks below.
package struct StepFrames: Frames {
  static let headingHeight: Int = 60
  static let panelTop: Int = 44
  static let padding: Int = 16
  static let gap: Int = 12
  private static let leakLimit: Int = 8
  /// Where the tree and the stacks together are wider than this, the stacks and the leaks change places.
  private static let widthLimit: Int = 1_900

  private let snapshots: [StepSnapshot]
  private let testName: String
  /// Nil while the test is running.
  private let stepCount: Int?
  private let painter: ScenePainter
  private let treePanel: Rect
  private let stagePanel: Rect
  private let leakPanel: Rect?
  private let rows: [LeakRow]

  /// With no palette, the colours hold only for this test.
  ///
  /// - Parameter range: The steps to draw. Nothing moves from one of them to the next.
  package init(
    _ story: TestPresentation, steps range: ClosedRange<Int> = 1...Int.max, isRunning: Bool = false,
    palette: Palette? = nil
  ) {
    snapshots = story.snapshots.filter { range.contains($0.number) }
    testName = story.test.name
    stepCount = isRunning ? nil : story.test.steps.count
    let painter = ScenePainter(
      beats: snapshots.map { [$0] }, palette: palette ?? Palette(types: story.coordinatorTypes))
    let tree: TreeLayout = painter.tree
    let stage: StageLayout = painter.stage
    let treeSize = Point(
      x: max(tree.width + 2 * Self.padding, 340), y: Self.panelTop + max(tree.height + 6, 160) + Self.padding)
    let stageSize = Point(x: max(stage.width + 2 * Self.padding, 440), y: Self.panelTop + stage.height + Self.padding)
    let isCrowded = treeSize.x + stageSize.x > Self.widthLimit
    let hasLeaks = !painter.leaks.isEmpty
    let beside = !isCrowded ? Self.gap + stageSize.x : hasLeaks ? Self.gap + 780 : 0
    let width = max(treeSize.x + beside, stageSize.x, 972)
    let leaksWidth = isCrowded ? width - treeSize.x - Self.gap : width
    rows = painter.leaks.prefix(Self.leakLimit).map { LeakRow($0, width: leaksWidth - 24, tree: tree) }
    let leaksHeight = rows.reduce(36) { $0 + $1.height } + (painter.leaks.count > rows.count ? 24 : 0)

    let top = Self.headingHeight
    let treeWidth = isCrowded ? (hasLeaks ? treeSize.x : width) : treeSize.x + (width - treeSize.x - beside) / 2
    treePanel = Rect(x: 0, y: top, width: treeWidth, height: max(treeSize.y, isCrowded ? leaksHeight : stageSize.y))
    let right = Rect(x: treeWidth + Self.gap, y: top, width: width - treeWidth - Self.gap, height: treePanel.height)
    let below = Rect(x: 0, y: treePanel.maxY + Self.gap, width: width, height: isCrowded ? stageSize.y : leaksHeight)
    stagePanel = isCrowded ? below : right
    leakPanel = !hasLeaks ? nil : isCrowded ? right : below
    self.painter = painter
  }

  package var count: Int { snapshots.count }
  package var firstNumber: Int { snapshots.first?.number ?? 1 }

  package func drawing(at index: Int) -> Drawing {
    let moment = snapshots[index]
    var drawing = Drawing(width: stagePanel.maxX, height: max(stagePanel.maxY, leakPanel?.maxY ?? 0))
    let leakCount = moment.leaks.reduce(0) { $0 + $1.count }
    drawing.heading(
      "Step \(moment.number)\(stepCount.map { " of \($0)" } ?? ""): \(moment.step.summary)\(moment.step.phase.remark)",
      detail: [moment.step.site?.shortDescription, testName].compactMap(\.self).joined(separator: "   "),
      badge: leakCount == 0 ? nil : counted(leakCount, "leak").uppercased())

    drawing.panel(
      treePanel, "COORDINATORS",
      hint: painter.tree.isUpright ? "parent above, children below" : "parent left, children right")
    let treeOrigin = Point(x: treePanel.midX - painter.tree.width / 2, y: treePanel.y + Self.panelTop + 6)
    painter.drawTree(of: moment, at: treeOrigin, in: &drawing)

    drawing.panel(stagePanel, "SCREENS", hint: "newest on top; letter and colour = owning coordinator")
    let stageOrigin = Point(
      x: stagePanel.midX - painter.stage.width / 2, y: stagePanel.maxY - Self.padding - painter.stage.height)
    painter.drawStage(of: moment, previous: index > 0 ? snapshots[index - 1] : nil, at: stageOrigin, in: &drawing)
    if let leakPanel { drawLeaks(of: moment, in: leakPanel, of: &drawing) }
    return drawing
  }

  private func drawLeaks(of moment: StepSnapshot, in panel: Rect, of drawing: inout Drawing) {
    guard !moment.leaks.isEmpty else { return drawing.panel(panel, "LEAKS", hint: "none at this step", ink: .muted) }
    drawing.panel(panel, "LEAKS", hint: "solid arrows are strong references", fill: .leakPanel, ink: .leak)
    var y: Int = panel.y + 36
    var drawn: Int = 0
    for (index, row) in rows.enumerated() {
      if let (leak, count) = moment.leaks.first(where: { $0.leak.fingerprint == painter.leaks[index].fingerprint }) {
        let title = "\(index + 1)  \(leak.headline)\(count > 1 ? " (\(count) times)" : "")"
        row.draw(title: title, at: Point(x: panel.x + 12, y: y), in: &drawing)
        drawn += 1
      }
      y += row.height
    }
    guard drawn < moment.leaks.count else { return }
    let text = "and \(moment.leaks.count - drawn) more, which `navviz check` lists"
    drawing.add(
      text, in: Rect(x: panel.x + 12, y: y, width: panel.width - 24, height: 18), font: Font(12, .bold), ink: .leak)
  }
}

extension TestPresentation {
  var coordinatorTypes: [String] {
    var seen: Set<String> = []
    return histories.filter(\.isCoordinator).map(\.id.typeName).filter { seen.insert($0).inserted }
  }
}

extension Step.Phase {
  /// What to say after a step of this phase.
  var remark: String { self == .backOut ? " (added by --back-out)" : "" }
}

extension SourceSite {
  var shortDescription: String { "\(file.split(separator: "/").last ?? ""):\(line)" }
}
