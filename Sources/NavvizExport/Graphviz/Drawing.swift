import NavvizAnalysis
import NavvizJudge

/// A place in points, from the top left.
struct Point: Hashable {
  var x: Int
  var y: Int
}

struct Rect: Hashable {
  var x: Int
  var y: Int
  var width: Int
  var height: Int

  var maxX: Int { x + width }
  var maxY: Int { y + height }
  var midX: Int { x + width / 2 }
  var midY: Int { y + height / 2 }
}

/// The fills are safe for colour-blind readers. Colour never carries a meaning alone.
enum Color: String {
  case ink = "#1b1f24"
  case muted = "#59636e"
  case faint = "#9aa4b0"
  case panel = "#f3f4f6"
  case white = "#ffffff"
  case change = "#0b4fa8"
  case leak = "#a4161a"
  case leakPanel = "#fdf0ef"
  case fixed = "#1a6b45"
  case grey = "#e8e8e8"
  case orange = "#e69f00"
  case yellow = "#eedd88"
  case green = "#44bb99"
  case blue = "#99ddff"
  case violet = "#aa88ee"

  static let owners: [Color] = [.grey, .orange, .yellow, .green, .blue, .violet]
}

/// A node of a drawing: a shape, a text, or both.
struct Box: Hashable {
  enum Shape { case text, square, rounded, octagon, circle }
  enum Alignment { case leading, center, trailing }

  var rect: Rect
  var shape: Shape = .text
  var text: String = ""
  var font = Font(14)
  var alignment: Alignment = .center
  var ink: Color = .ink
  var fill: Color = .white
  var stroke: Color?
  var isDashed: Bool = false
  var tooltip: String?
}

/// An edge of a drawing, in straight pieces.
struct Line: Hashable {
  var points: [Point]
  var color: Color = .muted
  var isBold: Bool = false
  var isDashed: Bool = false
  var hasArrow: Bool = false
}

enum Element: Hashable {
  case box(Box)
  case line(Line)
}

/// A picture in which every place has been decided, for Graphviz's `nop2` engine to render as it is.
package struct Drawing {
  let width: Int
  let height: Int
  private var boxes: [Element] = []
  private var lines: [Element] = []
  /// Where each coordinator and screen is, for the viewer.
  var regions: [(id: String, rect: Rect)] = []

  init(width: Int, height: Int) {
    self.width = width
    self.height = height
  }

  /// In the order in which they are painted.
  var elements: [Element] { boxes + lines }

  mutating func add(_ box: Box) { boxes.append(.box(box)) }
  mutating func add(_ line: Line) { lines.append(.line(line)) }

  /// Adds a text that is cut to fit its place.
  mutating func add(
    _ text: String, in rect: Rect, font: Font, ink: Color = .ink, alignment: Box.Alignment = .leading
  ) {
    guard !text.isEmpty else { return }
    add(Box(rect: rect, text: font.fitting(text, in: rect.width), font: font, alignment: alignment, ink: ink))
  }

  package var dot: String { dot(of: elements) }

  func dot(of elements: [Element]) -> String {
    // Every edge hangs on the background, which also fixes the picture's size. A plain label cannot be bold, so a
    // style sheet does that.
    var text = """
      // Drawn by navviz. Every position is pinned, in points.
      digraph navviz {
      graph [id=navviz, layout=nop2, notranslate=true, outputorder=nodesfirst, pad=0.2, bgcolor=white,
        stylesheet="data:text/css,.b%20text%7Bfont-weight:bold%7D"];
      node [fixedsize=true, margin=0, label=""];
      page [id=page, shape=plaintext, \(Self.place(Rect(x: 0, y: 0, width: width, height: height)))];

      """
    var seen: Set<Element> = []
    for element in elements where seen.insert(element).inserted { text += element.statement + "\n" }
    return text + "}\n"
  }

  fileprivate static func place(_ rect: Rect) -> String {
    func inches(_ points: Int) -> Double { (Double(points) / 72 * 10_000).rounded() / 10_000 }
    let center = "\(Double(rect.x) + Double(rect.width) / 2),\(-Double(rect.y) - Double(rect.height) / 2)"
    return "pos=\"\(center)\", width=\(inches(rect.width)), height=\(inches(rect.height))"
  }
}

extension Element {
  /// The element in DOT. Its name comes from its attributes, so that it renders the same in every picture.
  var statement: String {
    switch self {
    case .box(let box):
      let attributes = box.attributes
      let name = "n" + stableHash(attributes)
      return "\(name) [id=\(name), \(attributes)];"
    case .line(let line):
      let attributes = line.attributes
      return "page -> page [id=e\(stableHash(attributes)), \(attributes)];"
    }
  }
}

extension Box {
  fileprivate var attributes: String {
    var parts = [Drawing.place(rect)]
    if shape == .text {
      parts.append("shape=plaintext")
    } else {
      let style = "filled" + (shape == .rounded ? ",rounded" : "") + (isDashed ? ",dashed" : "")
      parts.append("shape=\(shape == .octagon ? "octagon" : shape == .circle ? "circle" : "box"), style=\"\(style)\"")
      parts.append("fillcolor=\"\(fill.rawValue)\", color=\"\((stroke ?? fill).rawValue)\"")
    }
    if !text.isEmpty {
      let ending = alignment == .leading ? "\\l" : alignment == .trailing ? "\\r" : ""
      parts.append("label=\"\(Escape.dot(text))\(ending)\", fontname=\"\(font.name)\", fontsize=\(font.size)")
      parts.append("fontcolor=\"\(ink.rawValue)\"\(font.face == .bold ? ", class=b" : "")")
    }
    if let tooltip { parts.append("tooltip=\"\(Escape.dot(String(tooltip.prefix(300)), isTooltip: true))\"") }
    return parts.joined(separator: ", ")
  }
}

extension Line {
  private static let arrowLength: Int = 10

  fileprivate var attributes: String {
    func text(_ point: Point) -> String { "\(point.x),\(-point.y)" }
    var points: [Point] = points
    var position: String = ""
    if hasArrow, let tip = points.popLast(), let last = points.last {
      position = "e,\(text(tip)) "
      points.append(
        Point(
          x: tip.x - (tip.x - last.x).signum() * Self.arrowLength,
          y: tip.y - (tip.y - last.y).signum() * Self.arrowLength))
    }
    // A straight piece is a Bézier curve whose control points are its ends.
    position +=
      text(points[0]) + zip(points, points.dropFirst()).map { " \(text($0)) \(text($1)) \(text($1))" }.joined()
    return "pos=\"\(position)\", color=\"\(color.rawValue)\", penwidth=\(isBold ? 2.5 : 1.3)"
      + (isDashed ? ", style=dashed" : "") + (hasArrow ? "" : ", arrowhead=none")
  }
}
