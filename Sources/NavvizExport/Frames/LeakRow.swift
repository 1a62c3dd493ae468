import NavvizAnalysis
import NavvizJudge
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

  /// A box of the chain, before it has a place.
  private struct Stop {
    let card: Card
    var label: String?
    var isSuspect: Bool = false
  }

  private static let textHeight: Int = 46
  private static let linePitch: Int = 46
  private static let labelFont = Font(12, .code)
  private static let hopLimit: Int = 12

  private let leak: Leak
  private let width: Int
  private var links: [Link] = []

  init(_ leak: Leak, width: Int, tree: TreeLayout) {
    self.leak = leak
    self.width = width
    var stops =
      [Self.start(of: leak, tree: tree)] + leak.advice[0].links.indices.map { Self.stop(afterLink: $0, of: leak) }
    if leak.path.isEmpty { stops.append(Stop(card: Self.subjectCard(of: leak), label: "holds")) }
    if stops.count > Self.hopLimit + 1 {
      let gap = Card(name: "…", tooltip: "More objects, listed in the report", isCoordinator: false, look: .ghost)
      stops.replaceSubrange(6..<stops.count - 5, with: [Stop(card: gap, label: "…")])
    }

    var cursor = Point(x: 18, y: Self.textHeight)
    for stop in stops {
      let card = stop.card
      let label = stop.label
      let labelWidth = label.map { min(300, max(70, Self.labelFont.width(of: $0) + 28)) } ?? 0
      let cardWidth = min(520, Font(14, .bold).width(of: card.name) + (card.owner == nil ? 44 : 56))
      if cursor.x + labelWidth + cardWidth > width { cursor = Point(x: 42, y: cursor.y + Self.linePitch) }
      let rect = Rect(x: cursor.x + labelWidth, y: cursor.y, width: cardWidth, height: Card.height)
      links.append(Link(card: card, rect: rect, label: label, labelWidth: labelWidth, isSuspect: stop.isSuspect))
      cursor.x = rect.maxX
    }
  }

  private static func start(of leak: Leak, tree: TreeLayout) -> Stop {
    guard let holder = leak.holder else {
      let name = leak.advice[0].links.first.map(name(of:)) ?? "outside"
      let look: Card.Look = leak.outside?.isCertain == true ? .holder : .ghost
      return Stop(card: Card(name: name, tooltip: leak.headline, isCoordinator: false, look: look))
    }
    let owner: TreeLayout.Node? = holder == leak.object ? nil : tree.places[holder]
    let look: Card.Look = holder == leak.object ? .leak : .normal(owner?.color ?? .white)
    return Stop(
      card: Card(name: holder.typeName, tooltip: holder, isCoordinator: owner != nil, look: look, owner: owner?.number))
  }

  private static func stop(afterLink index: Int, of leak: Leak) -> Stop {
    let links: [PathLink] = leak.advice[0].links
    let hop: Hop = links[index].hops[0]
    let isSuspect: Bool = index == leak.advice[0].suspectLink
    let holds: String = leak.outside?.isCertain == false ? "may hold" : "holds"
    let label: String =
      links[index].foldedName != nil ? holds : hop.field.map { ".\($0)" } ?? (hop.isClosure ? "captures" : holds)
    guard let next = links.dropFirst(index + 1).first else {
      let strength = leak.strength == .strong ? "" : " (\(leak.strength.rawValue))"
      return Stop(card: subjectCard(of: leak), label: label + strength, isSuspect: isSuspect)
    }
    let insides: String = next.hops.map(\.label).joined(separator: " → ")
    let tooltip: String = next.foldedName != nil ? insides : next.site?.description ?? name(of: next)
    let card = Card(name: name(of: next), tooltip: tooltip, isCoordinator: false, look: .normal(.white))
    return Stop(card: card, label: label, isSuspect: isSuspect)
  }

  /// What has the link's reference.
  private static func name(of link: PathLink) -> String {
    link.foldedName ?? link.hops[0].function ?? link.hops[0].type
  }

  private static func subjectCard(of leak: Leak) -> Card {
    Card(name: leak.displayName, tooltip: leak.object, isCoordinator: false, look: .leak)
  }

  var height: Int { (links.last?.rect.maxY ?? 0) + 18 }

  func draw(title: String, color: Color = .leak, at origin: Point, in drawing: inout Drawing) {
    drawing.add(
      title.replacing("`", with: ""), in: Rect(x: origin.x, y: origin.y, width: width, height: 20),
      font: Font(14, .bold), ink: color)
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
