/// JSON as it is being written. It is kept as bytes, since adding to a `String` costs several times as much.
struct JSONBuffer {
  private var bytes: [UInt8] = []

  init() { bytes.reserveCapacity(1_024) }

  var text: String { String(decoding: bytes, as: UTF8.self) }

  mutating func add(_ literal: StaticString) { literal.withUTF8Buffer { bytes.append(contentsOf: $0) } }

  mutating func add(text: String) {
    var text: String = text
    text.withUTF8 { bytes.append(contentsOf: $0) }
  }

  /// Begins a member that follows another.
  mutating func add(key: StaticString) {
    add(",\"")
    add(key)
    add("\":")
  }

  mutating func add(quoting value: String) {
    var value: String = value
    add("\"")
    value.withUTF8 { utf8 in
      guard utf8.contains(where: Self.needsEscape) else { return bytes.append(contentsOf: utf8) }
      for byte in utf8 { add(escaping: byte) }
    }
    add("\"")
  }

  /// A string as a literal.
  static func quoted(_ value: String) -> String {
    var buffer = JSONBuffer()
    buffer.add(quoting: value)
    return buffer.text
  }

  private static func needsEscape(_ byte: UInt8) -> Bool {
    byte < UInt8(ascii: " ") || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\")
  }

  private mutating func add(escaping byte: UInt8) {
    guard byte >= UInt8(ascii: " ") else { return add(text: "\\u00\(byte < 16 ? "0" : "")\(String(byte, radix: 16))") }
    if Self.needsEscape(byte) { add("\\") }
    bytes.append(byte)
  }
}
