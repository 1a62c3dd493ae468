import NavvizAnalysis
import NavvizJudge

/// Keeps a name from a user's code plain text in each kind of output.
package enum Escape {
  /// Writes out the characters that would break a line, steer a terminal, reorder text or be illegal in XML.
  package static func visible(_ text: String) -> String {
    guard text.utf8.contains(where: { $0 < 0x20 || $0 >= 0x7F }) else { return text }
    return mapping(text) { scalar in
      switch scalar.value {
      case 0x0A: "\\n"
      case 0x0D: "\\r"
      case 0x09: "\\t"
      case ..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069, 0xFFFE, 0xFFFF:
        "\\u{\(String(scalar.value, radix: 16))}"
      default: nil
      }
    }
  }

  /// Graphviz expands entities and backslashes in a label, and backslashes twice in a tooltip.
  static func dot(_ text: String, isTooltip: Bool = false) -> String {
    let backslash = isTooltip ? #"\\\\"# : #"\\"#
    return mapping(visible(text)) { ["\\": backslash, "\"": "\\\"", "&": "&amp;"][$0] }
  }

  static func xml(_ text: String) -> String {
    mapping(visible(text)) { ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;"][$0] }
  }

  static func markdown(_ text: String) -> String {
    mapping(xml(text)) { #"\`*_[]|~#!$@"#.unicodeScalars.contains($0) ? "\\\($0)" : nil }
  }

  /// The same, but plain code between backticks stays code.
  static func markdown(sentence: String) -> String {
    let parts: [Substring] = sentence.split(separator: "`", omittingEmptySubsequences: false)
    return parts.enumerated().map { index, part in
      let isCode: Bool =
        !index.isMultiple(of: 2) && index < parts.count - 1 && part.wholeMatch(of: /[\w .:()\[\]@]+/) != nil
      return isCode ? "`\(part)`" : markdown(String(part))
    }
    .joined()
  }

  static func annotation(_ text: String, isProperty: Bool = false) -> String {
    mapping(visible(text)) { $0 == "%" ? "%25" : isProperty ? [":": "%3A", ",": "%2C"][$0] : nil }
  }

  /// JSON that cannot end the `script` element that holds it.
  static func script(_ json: String) -> String {
    mapping(json) { $0 == "<" ? "\\u003c" : $0.value == 0x2028 ? "\\u2028" : $0.value == 0x2029 ? "\\u2029" : nil }
  }

  /// A folder name for a test. The hash keeps two names apart, also on a disk that ignores case.
  package static func folder(_ name: String) -> String {
    let words = name.utf8.split { !(0x30...0x39).contains($0) && !(0x61...0x7A).contains($0 | 0x20) }
    let stem = words.map { String(decoding: $0, as: UTF8.self) }.joined(separator: "-").prefix(100)
    return "\(stem.isEmpty ? "test" : stem)-\(stableHash(name))"
  }

  private static func mapping(_ text: String, _ replacement: (Unicode.Scalar) -> String?) -> String {
    var result = ""
    for scalar in text.unicodeScalars {
      if let replaced = replacement(scalar) { result += replaced } else { result.unicodeScalars.append(scalar) }
    }
    return result
  }
}
