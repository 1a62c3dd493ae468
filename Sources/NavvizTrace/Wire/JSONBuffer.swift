/// JSON as it is being written. It is kept as bytes, since adding to a `String` costs several times as much.
package struct JSONBuffer {
  package private(set) var bytes: [UInt8] = []

  package init() { bytes.reserveCapacity(1_024) }

  var text: String { String(decoding: bytes, as: UTF8.self) }

  package mutating func add(_ literal: StaticString) { literal.withUTF8Buffer { bytes.append(contentsOf: $0) } }

  package mutating func add(text: String) {
    var text: String = text
    text.withUTF8 { bytes.append(contentsOf: $0) }
  }

  /// Begins a member that follows another.
  package mutating func add(key: StaticString) {
    add(",\"")
    add(key)
    add("\":")
  }

  package mutating func add(quoting value: String) {
    var value: String = value
    add("\"")
    value.withUTF8 { utf8 in
      guard utf8.contains(where: Self.needsEscape) else { return bytes.append(contentsOf: utf8) }
      for byte in utf8 { add(escaping: byte) }
    }
    add("\"")
  }

  // Each of these adds a member that follows another, unless its value is nil or false.

  package mutating func add(_ key: StaticString, _ value: String?) {
    guard let value else { return }
    add(key: key)
    add(quoting: value)
  }

  package mutating func add(_ key: StaticString, if isSet: Bool) {
    guard isSet else { return }
    add(key: key)
    add("true")
  }

  package mutating func add(_ key: StaticString, number: Int?) {
    guard let number else { return }
    add(key: key)
    add(text: String(number))
  }

  mutating func add(_ key: StaticString, list: [String]) {
    add(key: key)
    add(list) { $0.add(quoting: $1) }
  }

  /// Adds an array, each of whose elements `addElement` writes.
  package mutating func add<Element>(_ elements: [Element], _ addElement: (inout JSONBuffer, Element) -> Void) {
    add("[")
    for index in elements.indices {
      if index > 0 { add(",") }
      addElement(&self, elements[index])
    }
    add("]")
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
