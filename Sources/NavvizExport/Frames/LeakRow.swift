import NavvizAnalysis
import NavvizTrace

/// A leak's headline, what happened, and its path as a chain of boxes that wraps to the width at hand.
struct LeakRow {
  private struct Link {
    let card: Card
    var rect: Rect
    /// The field that leads here from the box before.
    let label: String?
    let labelWidth: Int
    let isSuspect: Bool
  }

  private static let textHeight: Int = 46
  private static let linePitch: Int = 46
  private static let labelFont: Font = Font(12, .code)
  private static let hopLimit: Int = 12

  private let leak: Leak
  private let width: Int
  private var links: [Link] = []

  init(_ leak: Leak, width: Int, tree: TreeLayout) {
    self.leak = leak
    self.width = width
    var stops = leak.path.indices.map { index -> (card: Card, label: String?, isSuspect: Bool) in
      let next = leak.path.indices.contains(index + 1) ? leak.path[index + 1].type : nil
      let label = leak.path[index].field.map { ".\($0)" } ?? "captures"
      let card = Card(
        name: next ?? leak.subject, tooltip: next ?? leak.object, isCoordinator: false,
        look: next == nil ? .leak : .normal(.white))
      return (
        card, next == nil && leak.strength != .strong ? "\(label) (\(leak.strength.rawValue))" : label,
        index == leak.suspectIndex
      )
    }
    if stops.count > Self.hopLimit {
      let gap = Card(name: "…", tooltip: "More objects, listed in the report", isCoordinator: false, look: .ghost)
      stops.replaceSubrange(5..<stops.count - 5, with: [(gap, "…", false)])
    }
    if let holder = leak.holder {
      let owner = holder == leak.object ? nil : tree.places[holder]?.number
      let look: Card.Look = holder == leak.object ? .leak : .normal(Card.color(ofOwner: owner))
      stops.insert(
        (
          Card(name: holder.typeName, tooltip: holder, isCoordinator: owner != nil, look: look, owner: owner), nil,
          false
        ), at: 0)
    } else {
      let outside = Card(
        name: "outside", tooltip: "A timer, an observer, a task or a static", isCoordinator: false, look: .ghost)
      stops = [
        (outside, nil, false),
        (Card(name: leak.subject, tooltip: leak.object, isCoordinator: true, look: .leak), "holds", false),
      ]
    }

    var cursor = Point(x: 18, y: Self.textHeight)
    for (card, label, isSuspect) in stops {
      let labelWidth = label.map { min(300, max(70, Self.labelFont.width(of: $0) + 28)) } ?? 0
      let cardWidth = min(380, Font(14, .bold).width(of: card.name) + (card.owner == nil ? 44 : 56))
      if cursor.x + labelWidth + cardWidth > width { cursor = Point(x: 42, y: cursor.y + Self.linePitch) }
      let rect = Rect(x: cursor.x + labelWidth, y: cursor.y, width: cardWidth, height: Card.height)
      links.append(Link(card: card, rect: rect, label: label, labelWidth: labelWidth, isSuspect: isSuspect))
      cursor.x = rect.maxX
    }
  }

  var height: Int { (links.last?.rect.maxY ?? 0) + 18 }

  func draw(title: String, color: Color = .leak, at origin: Point, in drawing: inout Drawing) {
    drawing.add(title, in: Rect(x: origin.x, y: origin.y, width: width, height: 20), font: Font(14, .bold), ink: color)
    drawing.add(
      leak.explanation, in: Rect(x: origin.x + 18, y: origin.y + 20, width: width - 18, height: 17), font: Font(12),
      ink: .muted)
    for link in links {
      let rect = link.rect.offset(by: origin)
      drawing.add(link.card, in: rect)
      guard let label = link.label else { continue }
      let start = Point(x: rect.x - link.labelWidth, y: rect.midY)
      let isWeak = link.rect == links.last?.rect && leak.strength != .strong
      drawing.add(
        Line(
          points: [start, Point(x: rect.x, y: rect.midY)], color: link.isSuspect ? .leak : .muted,
          isBold: link.isSuspect,
          isDashed: isWeak, hasArrow: true))
      var line = Rect(x: start.x + 2, y: start.y - 19, width: link.labelWidth - 12, height: 16)
      drawing.add(label, in: line, font: Self.labelFont, alignment: .center)
      line.y = start.y + 3
      if link.isSuspect { drawing.add("suspect", in: line, font: Font(11, .bold), ink: .leak, alignment: .center) }
    }
  }
}
