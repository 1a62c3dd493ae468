import Foundation

/// JSON that keeps its keys in the order given, which `JSONEncoder` cannot, so that files read and diff well.
package enum JSONValue: Sendable {
  case string(String)
  case number(Int)
  case bool(Bool)
  case array([JSONValue])
  /// A member whose value is nil is left out.
  case object(KeyValuePairs<String, JSONValue?>)

  package static func strings(_ values: [String]) -> JSONValue { .array(values.map(string)) }
  package static func optional(_ value: String?) -> JSONValue? { value.map(string) }
  /// A member that is written only when it is true.
  package static func flag(_ value: Bool) -> JSONValue? { value ? .bool(true) : nil }

  /// The value on one line.
  package var text: String {
    var text = ""
    write(to: &text, indent: nil)
    return text
  }

  /// The value with one member a line.
  package var indentedText: String {
    var text = ""
    write(to: &text, indent: "\n")
    return text
  }

  private func write(to text: inout String, indent: String?) {
    let inner = indent.map { $0 + "  " }
    var separator = ""
    switch self {
    case .string(let value): text += Self.quoted(value)
    case .number(let value): text += String(value)
    case .bool(let value): text += value ? "true" : "false"
    case .array(let values):
      text += "["
      for value in values {
        text += separator + (inner ?? "")
        value.write(to: &text, indent: inner)
        separator = ","
      }
      text += (separator.isEmpty ? "" : indent ?? "") + "]"
    case .object(let members):
      text += "{"
      for case (let key, let value?) in members {
        text += "\(separator)\(inner ?? "")\"\(key)\":\(inner == nil ? "" : " ")"
        value.write(to: &text, indent: inner)
        separator = ","
      }
      text += (separator.isEmpty ? "" : indent ?? "") + "}"
    }
  }

  /// A string as a JSON literal.
  package static func quoted(_ value: String) -> String { "\"" + escaped(value) + "\"" }

  private static let needingEscape: [CChar] = Array(1..<0x20) + [0x22, 0x5C, 0]

  /// What stands between the quotes of a literal.
  static func escaped(_ value: String) -> String {
    if strcspn(value, needingEscape) == value.utf8.count { return value }
    var text = ""
    for scalar in value.unicodeScalars {
      switch scalar.value {
      case 0x22, 0x5C: text += "\\\(scalar)"
      case ..<0x20: text += "\\u00\(scalar.value < 16 ? "0" : "")\(String(scalar.value, radix: 16))"
      default: text.unicodeScalars.append(scalar)
      }
    }
    return text
  }
}
