/// A font, and an estimate of how wide a text is in it. Measuring would make the layout depend on the installed fonts.
struct Font: Hashable {
  enum Face { case regular, bold, code }

  let size: Int
  let face: Face

  init(_ size: Int, _ face: Face = .regular) {
    self.size = size
    self.face = face
  }

  var name: String { face == .code ? "Courier New, monospace" : "Arial, sans-serif" }

  func width(of text: String) -> Int {
    text.unicodeScalars.reduce(0) { $0 + hundredths(of: $1) } * size / 100 + 1
  }

  /// The text with its control characters made visible, and its middle cut out if it is too wide.
  func fitting(_ text: String, in limit: Int) -> String {
    let text = Escape.visible(text)
    guard width(of: text) > limit else { return text }
    func take(_ characters: some Sequence<Character>, _ share: Int) -> [Character] {
      var left = (limit - size) * share / 100
      return characters.prefix { character in
        left -= width(of: String(character))
        return left >= 0
      }
    }
    return String(take(text, 65)) + "…" + String(take(text.reversed(), 35).reversed())
  }

  private func hundredths(of scalar: Unicode.Scalar) -> Int {
    guard scalar.value < 0x2000 else { return scalar.value < 0x2E80 ? 100 : 125 }
    guard face != .code else { return 61 }
    let regular =
      switch scalar {
      case "i", "j", "l": 23
      case " ", ".", ",", ":", "f", "t", "I", "'", "/": 28
      case "r", "(", ")", "-": 34
      case "c", "k", "s", "v", "x", "y", "z": 50
      case "m", "M", "W", "@", "%": 90
      case "w", "A"..."Z": 72
      default: 57
      }
    return face == .bold ? regular + 5 : regular
  }
}
