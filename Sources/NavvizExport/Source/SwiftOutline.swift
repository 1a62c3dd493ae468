import Foundation

/// The braces of a Swift file: which lines belong to which type, function or closure. It parses no more than that.
struct SwiftOutline {
  /// What is between one pair of braces.
  struct Block {
    enum Kind {
      case type, `extension`, function, other
    }

    let kind: Kind
    /// A type's name with the types around it, or a function's name.
    let names: [String]
    /// The line of its keyword.
    let declarationLine: Int
    /// Numbered from 1.
    var lines: ClosedRange<Int>
  }

  private static let kinds: [String: Block.Kind] = [
    "class": .type, "struct": .type, "enum": .type, "actor": .type, "extension": .extension, "protocol": .other,
    "func": .function, "init": .function, "deinit": .function, "var": .other, "let": .other,
  ]

  /// The file's lines, with spaces for comments and for the text of strings.
  let lines: [String]
  /// In the order in which they open.
  private(set) var blocks: [Block] = []

  init(_ data: Data) {
    let code = String(decoding: Self.withoutCommentsAndStrings(Array(data)), as: UTF8.self)
    lines = code.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" }.map(String.init)
    findBlocks()
  }

  subscript(line: Int) -> String { lines.indices.contains(line - 1) ? lines[line - 1] : "" }

  /// The innermost block that a line starts in.
  func block(around line: Int, where isWanted: (Block) -> Bool = { _ in true }) -> Block? {
    blocks.last { $0.lines.lowerBound < line && line <= $0.lines.upperBound && isWanted($0) }
  }

  private mutating func findBlocks() {
    var open: [Int] = []
    var declaration: (keyword: String, name: String?, line: Int)?
    for (number, line) in zip(1..., lines) {
      for token in Self.tokens(in: line) {
        if token == "{" {
          let outerNames: [String] =
            open.last { [.type, .extension].contains(blocks[$0].kind) }.map { blocks[$0].names } ?? []
          open.append(blocks.count)
          blocks.append(Self.block(for: declaration, at: number, inside: outerNames))
          declaration = nil
        } else if token == "}" {
          if let closed = open.popLast() { blocks[closed].lines = blocks[closed].lines.lowerBound...number }
          declaration = nil
        } else if Self.kinds[token] != nil {
          declaration = (token, token.hasSuffix("init") ? token : nil, number)
        } else if declaration?.name == nil {
          declaration?.name = token
        }
      }
    }
  }

  private static func block(
    for declaration: (keyword: String, name: String?, line: Int)?, at line: Int, inside outer: [String]
  ) -> Block {
    let kind: Block.Kind = declaration.flatMap { kinds[$0.keyword] } ?? .other
    let own: [String] = declaration?.name?.split(separator: ".").map(String.init) ?? []
    return Block(
      kind: kind, names: kind == .type ? outer + own : own, declarationLine: declaration?.line ?? line,
      lines: line...line)
  }

  /// Braces and dotted names. `self.init` is one name, and so no declaration.
  private static func tokens(in line: String) -> [String] {
    line.replacing("{", with: " { ").replacing("}", with: " } ")
      .split { !($0.isLetter || $0.isNumber || "_.{}".contains($0)) }.map(String.init)
  }

  private static func withoutCommentsAndStrings(_ source: [UInt8]) -> [UInt8] {
    var code: [UInt8] = source
    var position: Int = 0
    func isAt(_ text: String) -> Bool { source[position...].starts(with: text.utf8) }
    func blank(_ count: Int) {
      let end: Int = min(position + count, source.count)
      for index in position..<end where source[index] != UInt8(ascii: "\n") { code[index] = UInt8(ascii: " ") }
      position = end
    }
    func blankComment() {
      var depth: Int = 0
      repeat {
        let change: Int = isAt("/*") ? 1 : isAt("*/") ? -1 : 0
        depth += change
        blank(change == 0 ? 1 : 2)
      } while depth > 0 && position < source.count
    }
    func blankString() {
      let hashes = String(
        repeating: "#", count: source[..<position].reversed().prefix { $0 == UInt8(ascii: "#") }.count)
      let quotes: String = isAt("\"\"\"") ? "\"\"\"" : "\""
      blank(quotes.count)
      // A one-line string ends with its line, so that a quote in an interpolation spoils no more than that line.
      while position < source.count, !isAt(quotes + hashes), quotes.count > 1 || !isAt("\n") {
        blank(hashes.isEmpty && isAt("\\") ? 2 : 1)
      }
      blank(quotes.count)
    }
    while position < source.count {
      switch source[position] {
      case UInt8(ascii: "/") where isAt("//"): blank(source[position...].prefix { $0 != UInt8(ascii: "\n") }.count)
      case UInt8(ascii: "/") where isAt("/*"): blankComment()
      case UInt8(ascii: "\""): blankString()
      default: position += 1
      }
    }
    return code
  }
}
