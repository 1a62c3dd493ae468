import NavvizAnalysis
import NavvizTrace

/// Draws the coordinator tree and the stacks of a moment, in places that hold for a whole test.
struct ScenePainter {
  let tree: TreeLayout
  let stage: StageLayout
  /// The number that each bug has in this test's pictures.
  let leakNumbers: [String: Int]
  let leaks: [Leak]
  private let labels: [String: String]

  init(beats: [[StepSnapshot]], palette: Palette) {
    let snapshots = beats.flatMap(\.self)
    var flowNames: Set<String> = []
    var screenNames: Set<String> = []
    var numbers: [String: Int] = [:]
    var leaks: [Leak] = []
    var screens: Set<ObjectID> = []
    func collect(_ controller: StepSnapshot.Controller) {
      if controller.role == .screen, screens.insert(controller.id).inserted {
        screenNames.insert(controller.id.typeName)
      }
      for inner in controller.children + controller.presented { collect(inner) }
    }
    for moment in snapshots {
      for flow in moment.flows { flowNames.insert(flow.name) }
      for root in moment.roots { collect(root) }
      for (leak, _) in moment.leaks where numbers[leak.fingerprint] == nil {
        leaks.append(leak)
        numbers[leak.fingerprint] = leaks.count
      }
    }
    tree = TreeLayout(beats: beats, cardWidth: Card.width(fitting: flowNames), palette: palette)
    stage = StageLayout(snapshots: snapshots, cardWidth: Card.width(fitting: screenNames) + 8)
    labels = Dictionary(uniqueKeysWithValues: flowNames.union(screenNames).map { ($0, Card.shortName($0)) })
    leakNumbers = numbers
    self.leaks = leaks
  }

  // MARK: The tree

  /// Draws the tree. Given the other build's moment, what both have is drawn plain.
  func drawTree(
    of moment: StepSnapshot, comparedTo other: StepSnapshot? = nil, at origin: Point, in drawing: inout Drawing
  ) {
    let leaks = Dictionary(moment.leaks.map { ($0.leak.object, $0) }) { first, _ in first }
    let others = other.map { Set($0.flows.filter { !$0.isFreed }.map(\.id)) }
    var hidden = 0
    for flow in moment.flows {
      guard let place = tree.places[flow.id] else {
        hidden += 1
        continue
      }
      let rect: Rect = place.rect.offset(by: origin)
      let leak: (leak: Leak, count: Int)? = leaks[flow.id]
      let isChanged = others.map { !$0.contains(flow.id) } ?? flow.isNew
      var card = Card(
        name: labels[flow.name] ?? flow.name, tooltip: flow.id, isCoordinator: true,
        look: others == nil || isChanged ? .normal(place.color) : .plain, owner: place.number)
      if leak != nil {
        card.look = .leak
        card.owner = nil
      } else if flow.isFreed {
        card.look = .ghost
      }
      drawing.add(card, in: rect)
      drawing.regions.append((flow.id, rect))
      if let (leak, count) = leak {
        let text = caption(of: leak, count: count) + (leak.kind == .releasedEarly ? ", freed early" : "")
        drawing.tag(rect, text, color: .leak)
      } else if flow.isFreed {
        drawing.tag(rect, "FREED", color: .muted)
      } else if isChanged {
        drawing.tag(rect, others == nil ? "+ NEW" : "ONLY HERE")
      }
      guard let parent = flow.parent.flatMap({ tree.places[$0] })?.rect.offset(by: origin), !flow.isFreed else {
        continue
      }
      let isAdded = others == nil && moment.step.action == .addChild && moment.step.subject == flow.id
      let isHeld = leak?.leak.kind == .orphaned && !flow.isParentInferredFromOpener
      drawing.add(
        Line(
          points: branch(from: parent, to: rect),
          color: isHeld ? .leak : isAdded ? .change : others == nil ? .muted : .faint,
          isBold: isHeld || isAdded, isDashed: flow.isParentInferredFromOpener))
    }
    let present = Set(other == nil ? [] : moment.flows.compactMap { tree.places[$0.id]?.number })
    for flow in other?.flows ?? [] where !flow.isFreed {
      guard let place = tree.places[flow.id], !present.contains(place.number) else { continue }
      let card = Card(name: "no \(Card.shortName(flow.name))", tooltip: flow.id, isCoordinator: true, look: .ghost)
      drawing.add(card, in: place.rect.offset(by: origin))
    }
    if hidden > 0 {
      let line = Rect(x: origin.x, y: origin.y + tree.height - 16, width: 300, height: 16)
      drawing.add("and \(counted(hidden, "more coordinator"))", in: line, font: Font(12, .bold), ink: .muted)
    }
  }

  private func branch(from parent: Rect, to child: Rect) -> [Point] {
    guard tree.isUpright else {
      let x = parent.maxX + 16
      return [
        Point(x: parent.maxX, y: parent.midY), Point(x: x, y: parent.midY), Point(x: x, y: child.midY),
        Point(x: child.x, y: child.midY),
      ]
    }
    let y = parent.maxY + 14
    return [
      Point(x: parent.midX, y: parent.maxY), Point(x: parent.midX, y: y), Point(x: child.midX, y: y),
      Point(x: child.midX, y: child.y),
    ]
  }

  private func caption(of leak: Leak, count: Int) -> String {
    "LEAK \(leakNumbers[leak.fingerprint] ?? 0)" + (count > 1 ? " ×\(count)" : "")
  }

  // MARK: The stacks

  /// Draws the stacks. `previous` places the screens that have just left, and `other` is the other build's moment.
  func drawStage(
    of moment: StepSnapshot, previous: StepSnapshot?, comparedTo other: StepSnapshot? = nil, at origin: Point,
    in drawing: inout Drawing
  ) {
    let columns = stage.columns(of: moment)
    let otherColumns = other.map(stage.columns)
    let others = otherColumns.map { Set($0.flatMap { $0.cards.map(\.screen.id) }) }
    var tops: [[Int]: Rect] = [:]
    for column in columns {
      guard let base = stage.base(of: column.key)?.offset(by: origin) else { continue }
      let font = Font(12, column.isActive ? .bold : .regular)
      drawing.add(
        Box(
          rect: base, shape: .square, text: font.fitting(column.label, in: base.width - 8), font: font,
          ink: column.isActive ? .white : .ink, fill: column.isActive ? .muted : .white, stroke: .muted))
      tops[column.key] = drawCards(of: column, above: base, front: moment.front, others: others, in: &drawing)
    }
    if case let hidden = columns.count(where: { stage.base(of: $0.key) == nil }), hidden > 0 {
      let line = Rect(x: origin.x, y: origin.y - 14, width: stage.width, height: 16)
      drawing.add(
        "and \(counted(hidden, "more stack"))", in: line, font: Font(12, .bold), ink: .muted, alignment: .trailing)
    }
    drawPresentations(columns, tops: tops, laneY: origin.y + 14, in: &drawing)

    let shown = Set(columns.flatMap { $0.cards.map(\.screen.id) })
    let departed = Set(moment.departed)
    guard otherColumns != nil || !departed.isEmpty else { return }
    for column in otherColumns ?? previous.map(stage.columns) ?? [] {
      let gone = column.cards.map(\.screen).filter { other == nil ? departed.contains($0.id) : !shown.contains($0.id) }
      guard let top = gone.last, let base = stage.base(of: column.key)?.offset(by: origin) else { continue }
      var rect = stage.card(row: 0, above: base)
      rect.y = tops[column.key].map { $0.y - StageLayout.rowPitch } ?? rect.y
      rect.y = max(rect.y, origin.y - 8)
      let name = Card.shortName(top.id.typeName)
      let leak = moment.leaks.first { entry in gone.contains { $0.id == entry.leak.object } }
      let card = Card(
        name: other == nil ? name : "no \(name)", tooltip: top.id, isCoordinator: false,
        look: leak == nil ? .ghost : .leak)
      drawing.add(card, in: rect)
      guard other == nil else { continue }
      drawing.regions.append((top.id, rect))
      let text = leak.map { caption(of: $0.leak, count: 1) } ?? (gone.count > 1 ? "\(gone.count) LEFT" : "LEFT")
      drawing.tag(rect, text, color: leak == nil ? .change : .leak)
    }
  }

  /// Draws a column's cards, and returns the outline of the topmost.
  private func drawCards(
    of column: Column, above base: Rect, front: ObjectID?, others: Set<ObjectID>?, in drawing: inout Drawing
  ) -> Rect {
    let overflow = max(0, column.cards.count - StageLayout.rowLimit)
    var top = base
    // A tag reaches over its card's upper edge, where the front screen's frame would cover it, so tags come last.
    var tags: [(rect: Rect, text: String, color: Color)] = []
    for row in 0..<column.cards.count - overflow {
      var rect = stage.card(row: row, above: base)
      top = rect
      if overflow > 0, row == 1 {
        drawing.add(
          Card(name: "\(overflow + 1) more", tooltip: "Screens that are not drawn", isCoordinator: false, look: .ghost),
          in: rect)
        continue
      }
      let (screen, depth, isHidden) = column.cards[row == 0 ? 0 : row + overflow]
      if screen.id == front {
        // Other cards lie above the front screen only where a screen embeds several.
        let cap = row == column.cards.count - overflow - 1 ? 20 : 0
        top = Rect(x: rect.x - 5, y: rect.y - 5 - cap, width: rect.width + 10, height: rect.height + 10 + cap)
        drawing.add(Box(rect: top, shape: .square, fill: others == nil ? .ink : .muted))
        if cap > 0 {
          drawing.add(
            "ON SCREEN", in: Rect(x: top.x + 9, y: top.y + 3, width: top.width - 18, height: 17), font: Font(12, .bold),
            ink: .white)
        }
      }
      rect.x += min(depth, 2) * 8
      rect.width -= min(depth, 2) * 8
      let owner: TreeLayout.Node? = screen.owner.flatMap { tree.places[$0] }
      let isChanged = others.map { !$0.contains(screen.id) } ?? screen.isNew
      let type = screen.id.typeName
      let card = Card(
        name: labels[type] ?? type, tooltip: screen.id, isCoordinator: false,
        look: others == nil || isChanged ? .normal(owner?.color ?? .white) : .plain, owner: owner?.number)
      drawing.add(card, in: rect)
      drawing.regions.append((screen.id, rect))
      if isChanged, others != nil {
        tags.append((rect, "ONLY HERE", .change))
      } else if isHidden {
        tags.append((rect, "HIDDEN", .muted))
      } else if isChanged {
        tags.append((rect, "+ NEW", .change))
      }
    }
    for tag in tags { drawing.tag(tag.rect, tag.text, color: tag.color) }
    return top
  }

  private func drawPresentations(_ columns: [Column], tops: [[Int]: Rect], laneY: Int, in drawing: inout Drawing) {
    for modal in columns where modal.layer > 0 && modal.isActive && modal.key.count == 2 {
      let presenter = columns.last { $0.key[0] == modal.key[0] && $0.layer == modal.layer - 1 && $0.isActive }
      guard let from = presenter.flatMap({ tops[$0.key] }), let to = tops[modal.key] else { continue }
      let start = Point(x: from.midX + 12, y: from.y)
      let end = Point(x: to.midX - 12, y: to.y)
      let isNew = modal.cards.first?.screen.isNew == true
      drawing.add(
        Line(
          points: [start, Point(x: start.x, y: laneY), Point(x: end.x, y: laneY), end], color: isNew ? .change : .muted,
          isDashed: true, hasArrow: true))
      let label = Rect(x: start.x, y: laneY - 17, width: max(60, end.x - start.x), height: 15)
      drawing.add("presents", in: label, font: Font(12), ink: isNew ? .change : .muted, alignment: .center)
    }
  }
}
