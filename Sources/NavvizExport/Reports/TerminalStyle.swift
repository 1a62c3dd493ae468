/// Makes text safe for a terminal, and colours and wraps it if asked to.
package struct TerminalStyle {
  enum Tone: String {
    case bold = "1"
    case faint = "2"
    case red = "1;31"
    case green = "1;32"
  }

  typealias Part = (text: String, tone: Tone?)

  private let isColored: Bool
  /// The number of columns, or nil for a file or a pipe.
  let width: Int?

  package init(isColored: Bool = false, width: Int? = nil) {
    self.isColored = isColored
    self.width = width
  }

  func callAsFunction(_ text: String, _ tone: Tone? = nil) -> String {
    guard isColored, let tone else { return Escape.visible(text) }
    return "\u{1B}[\(tone.rawValue)m\(Escape.visible(text))\u{1B}[0m"
  }

  func paragraph(_ text: String, after label: String = "") -> [String] { paragraph([(text, nil)], after: label) }

  /// Some parts after a label, wrapped between words. Further lines are indented as far as the label, or by `indent`.
  func paragraph(_ parts: [Part], after label: String = "", indent: Int? = nil) -> [String] {
    guard let width else { return [label + parts.map { self($0.text, $0.tone) }.joined(separator: " ")] }
    let margin = String(repeating: " ", count: indent ?? label.count)
    var lines: [String] = []
    var line: String = label
    var column: Int = label.count
    var gap: String = ""
    for part in parts {
      // A faint part is a tag or a site, which is read as one word.
      let text: String = Escape.visible(part.text)
      for word in part.tone == .faint ? [text[...]] : text.split(separator: " ") {
        if !gap.isEmpty, column + 1 + word.count > width {
          lines.append(line)
          line = margin
          column = margin.count
          gap = ""
        }
        line += gap + self(String(word), part.tone)
        column += gap.count + word.count
        gap = " "
      }
    }
    return lines + [line]
  }

  /// A line that must not wrap, such as one of source, cut to the width.
  func clipped(_ line: String) -> String {
    guard let width, line.count > width else { return line }
    return line.prefix(width - 1) + "…"
  }
}
