import NavvizAnalysis
import NavvizTrace

/// A numbered series of pictures of one size.
package protocol Frames {
  var count: Int { get }
  func drawing(at index: Int) -> Drawing
}

/// The picture of each step of a test: the tree on the left, the stacks on the right, the leaks below.
package struct StepFrames: Frames {
  static let headingHeight: Int = 60
  static let panelTop: Int = 44
  static let padding: Int = 16
  static let gap: Int = 12
  private static let leakLimit: Int = 8

  private let story: Story
  private let painter: ScenePainter
  private let treePanel: Rect
  private let stagePanel: Rect
  private let leakPanel: Rect?
  private let rows: [LeakRow]

  package init(_ story: Story) {
    self.story = story
    let painter = ScenePainter(beats: story.moments.map { [$0] })
    let (tree, stage) = (painter.tree, painter.stage)
    let height = Self.panelTop + max(tree.height + 6, stage.height, 160) + Self.padding
    var widths = (tree: max(tree.width + 2 * Self.padding, 340), stage: max(stage.width + 2 * Self.padding, 440))
    let spare = max(0, 960 - widths.tree - widths.stage)
    widths = (widths.tree + spare / 2, widths.stage + spare / 2)
    treePanel = Rect(x: 0, y: Self.headingHeight, width: widths.tree, height: height)
    stagePanel = Rect(x: widths.tree + Self.gap, y: Self.headingHeight, width: widths.stage, height: height)
    let width = stagePanel.maxX
    rows = painter.leaks.prefix(Self.leakLimit).map { LeakRow($0, width: width - 24, tree: tree) }
    let leaksHeight = rows.reduce(36) { $0 + $1.height } + (painter.leaks.count > rows.count ? 24 : 0)
    leakPanel = rows.isEmpty ? nil : Rect(x: 0, y: treePanel.maxY + Self.gap, width: width, height: leaksHeight)
    self.painter = painter
  }

  package var count: Int { story.moments.count }

  package func drawing(at index: Int) -> Drawing {
    let moment = story.moments[index]
    var drawing = Drawing(width: stagePanel.maxX, height: (leakPanel ?? stagePanel).maxY)
    let leakCount = moment.leaks.reduce(0) { $0 + $1.count }
    drawing.heading(
      "Step \(moment.number) of \(count): \(moment.step.summary)\(moment.step.phase.remark)",
      detail: [moment.step.site?.shortDescription, story.test.name].compactMap(\.self).joined(separator: "   "),
      badge: leakCount == 0 ? nil : counted(leakCount, "leak").uppercased())

    drawing.panel(treePanel, "COORDINATORS", hint: painter.tree.isUpright ? "parent above, children below" : "parent left, children right")
    let treeOrigin = Point(x: treePanel.midX - painter.tree.width / 2, y: treePanel.y + Self.panelTop + 6)
    painter.drawTree(of: moment, at: treeOrigin, in: &drawing)

    drawing.panel(stagePanel, "SCREENS", hint: "newest on top; letter and colour = owning coordinator")
    let stageOrigin = Point(x: stagePanel.midX - painter.stage.width / 2, y: stagePanel.maxY - Self.padding - painter.stage.height)
    painter.drawStage(of: moment, previous: index > 0 ? story.moments[index - 1] : nil, at: stageOrigin, in: &drawing)
    if let leakPanel { drawLeaks(of: moment, in: leakPanel, of: &drawing) }
    return drawing
  }

  private func drawLeaks(of moment: Moment, in panel: Rect, of drawing: inout Drawing) {
    guard !moment.leaks.isEmpty else { return drawing.panel(panel, "LEAKS", hint: "none at this step", ink: .muted) }
    drawing.panel(panel, "LEAKS", hint: "solid arrows are strong references", fill: .leakPanel, ink: .leak)
    var (y, drawn) = (panel.y + 36, 0)
    for (index, row) in rows.enumerated() {
      if let (leak, count) = moment.leaks.first(where: { $0.leak.fingerprint == painter.leaks[index].fingerprint }) {
        let title = "\(index + 1)  \(leak.headline)\(count > 1 ? " (\(count) times)" : "")"
        row.draw(title: title, at: Point(x: 12, y: y), in: &drawing)
        drawn += 1
      }
      y += row.height
    }
    guard drawn < moment.leaks.count else { return }
    let text = "and \(moment.leaks.count - drawn) more, which `navviz check` lists"
    drawing.add(text, in: Rect(x: 12, y: y, width: panel.width - 24, height: 18), font: Font(12, .bold), ink: .leak)
  }
}

extension Step.Phase {
  /// What to say after a step of this phase.
  var remark: String { self == .backOut ? " (added by --back-out)" : "" }
}

extension SourceSite {
  var shortDescription: String { "\(file.split(separator: "/").last ?? ""):\(line)" }
}
