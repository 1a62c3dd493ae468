import NavvizTrace

/// A coordinator or a screen in a picture.
struct Card {
  enum Look {
    case normal(Color)
    /// The same in both builds of a diff.
    case plain
    /// Freed, just left, or missing from this build.
    case ghost
    case leak
    /// A global, a task or the like, which holds a leak from outside.
    case holder
  }

  static let height: Int = 32
  static let font = Font(14)
  /// The room beside the name, for the owner's letter.
  private static let margins: Int = 54
  private static let suffixes: [String] = ["Coordinator", "ViewController", "Controller", "Screen"]

  let name: String
  let tooltip: String
  let isCoordinator: Bool
  var look: Look
  /// The number of the owner's slot.
  var owner: Int?

  /// A type's name without the suffix that most of its kind have. UIKit's own would read as another of its classes.
  static func shortName(_ name: String) -> String {
    let isUIKit: Bool = name.hasPrefix("UI") && name.dropFirst(2).first?.isUppercase == true
    guard !isUIKit, let suffix = suffixes.first(where: name.hasSuffix), name.count > suffix.count + 2 else {
      return name
    }
    return String(name.dropLast(suffix.count))
  }

  /// The width at which some names fit, within reason.
  static func width(fitting names: some Sequence<String>) -> Int {
    min(300, max(124, (names.map { Font(14, .bold).width(of: shortName($0)) }.max() ?? 0) + margins))
  }

  static func letter(ofOwner number: Int) -> String {
    (number >= 26 ? letter(ofOwner: number / 26 - 1) : "") + String(UnicodeScalar(UInt8(65 + number % 26)))
  }
}

extension Drawing {
  mutating func add(_ card: Card, in rect: Rect) {
    var box = Box(rect: rect, shape: card.isCoordinator ? .rounded : .square, stroke: .muted, tooltip: card.tooltip)
    switch card.look {
    case .normal(let color): box.fill = color
    case .plain:
      box.stroke = .faint
      box.ink = .muted
    case .ghost:
      box.fill = .panel
      box.ink = .muted
      box.isDashed = true
    case .holder:
      box.fill = .ink
      box.ink = .white
    case .leak:
      box.shape = .octagon
      box.fill = .leak
      box.stroke = nil
      box.ink = .white
      box.font = Font(14, .bold)
    }
    box.text = box.font.fitting(card.name, in: rect.width - (card.owner == nil ? 24 : 52))
    add(box)
    guard let owner = card.owner else { return }
    let badge = Rect(x: rect.x + 6, y: rect.midY - 9, width: 18, height: 18)
    add(
      Box(
        rect: badge, shape: .circle, text: Card.letter(ofOwner: owner), font: Font(owner < 26 ? 11 : 9, .bold),
        stroke: .muted))
  }

  /// Adds a small label over a card's top right corner.
  mutating func tag(_ rect: Rect, _ text: String, color: Color = .change) {
    let font = Font(10, .bold)
    let width = font.width(of: text) + 10
    let place = Rect(x: rect.maxX - width + 3, y: rect.y - 8, width: width, height: 14)
    add(Box(rect: place, shape: .square, text: text, font: font, ink: .white, fill: color, stroke: .white))
  }

  /// Adds a panel with its heading, and a hint if there is room.
  mutating func panel(_ rect: Rect, _ title: String, hint: String, fill: Color = .panel, ink: Color = .ink) {
    add(Box(rect: rect, shape: .square, fill: fill))
    let line = Rect(x: rect.x + 12, y: rect.y + 9, width: rect.width - 24, height: 18)
    let titleFont = Font(13, .bold)
    add(title, in: line, font: titleFont, ink: ink)
    let room = line.width - titleFont.width(of: title) - 16
    add(
      hint, in: Rect(x: line.maxX - room, y: line.y, width: room, height: line.height), font: Font(12), ink: .muted,
      alignment: .trailing)
  }

  /// Adds the title, the line under it, and a badge.
  mutating func heading(_ title: String, detail: String, badge: String?, badgeColor: Color = .leak) {
    let font = Font(18, .bold)
    let badgeWidth = badge.map { font.width(of: $0) + 44 } ?? 0
    add(title, in: Rect(x: 0, y: 0, width: width - badgeWidth - 12, height: 30), font: Font(22, .bold))
    add(detail, in: Rect(x: 0, y: 33, width: width - badgeWidth - 12, height: 17), font: Font(12, .code), ink: .muted)
    guard let badge else { return }
    let place = Rect(x: width - badgeWidth, y: 4, width: badgeWidth, height: 38)
    add(Box(rect: place, shape: .octagon, text: badge, font: font, ink: .white, fill: badgeColor))
  }
}

extension Rect {
  func offset(by origin: Point) -> Rect { Rect(x: x + origin.x, y: y + origin.y, width: width, height: height) }
}
