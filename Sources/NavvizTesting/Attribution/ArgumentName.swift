import Foundation
import NavvizAnalysis
import NavvizHeap
import NavvizJudge
import Testing

/// Names an argument of a parameterised test.
///
/// The name goes into traces, pictures and folder names, which teams publish, and an argument may be a password.
enum ArgumentName {
  /// A digest this short tells a test's cases apart, and is shared by too many texts to give one away.
  private static let digestLength: Int = 4
  private static let depthLimit: Int = 16

  /// The value itself if it is safe to show, and otherwise its type and a digest, as in `Account#3f9a`.
  static func name(of value: Any) -> String {
    let mirror = Mirror(reflecting: value)
    if mirror.displayStyle == .optional { return mirror.children.first.map { name(of: $0.value) } ?? "nil" }
    if isNumberOrBoolean(value) { return "\(value)" }
    if isNamedByItsAuthor(value) { return String(withoutRandomParts(String(describingForTest: value)).prefix(200)) }
    if mirror.displayStyle == .enum, mirror.children.isEmpty, let name = HeapReader.caseName(ofAny: value) {
      return "." + name
    }
    let typeName: Substring = mirror.displayStyle == .tuple ? "Tuple" : "\(type(of: value))".prefix { $0 != "<" }
    return "\(typeName)#\(stableHash(stableText(of: value, depth: 0)).suffix(digestLength))"
  }

  private static func isNumberOrBoolean(_ value: Any) -> Bool {
    value is any BinaryInteger || value is any BinaryFloatingPoint || type(of: value) == Bool.self
      || type(of: value) == Decimal.self
  }

  /// Swift Testing itself makes `String` and other standard types conform, and those show their whole text.
  private static func isNamedByItsAuthor(_ value: Any) -> Bool {
    let module: Substring = String(reflecting: type(of: value)).prefix { $0 != "." }
    return value is any CustomTestStringConvertible && module != "Swift" && !module.hasPrefix("Foundation")
  }

  /// All that a value holds, without the order of its sets and dictionaries, which changes from run to run.
  private static func stableText(of value: Any, depth: Int) -> String {
    let mirror = Mirror(reflecting: value)
    let isLeaf: Bool = mirror.children.isEmpty || mirror.displayStyle == .class || depth == depthLimit
    // Foundation's values show their storage, such as the address of a `Data`'s bytes.
    let isFoundationValue: Bool = String(reflecting: type(of: value)).hasPrefix("Foundation")
    if let data = value as? Data { return data.base64EncodedString() }
    if isLeaf || isFoundationValue { return withoutRandomParts(String(describing: value)) }
    let parts: [String] = mirror.children.map { "\($0.label ?? ""):\(stableText(of: $0.value, depth: depth + 1))" }
    let isUnordered: Bool = mirror.displayStyle == .set || mirror.displayStyle == .dictionary
    return "(\((isUnordered ? parts.sorted() : parts).joined(separator: ",")))"
  }

  private static func withoutRandomParts(_ text: String) -> String {
    let addresses: String = #"\(unknown context at \$[0-9a-f]+\)\.|:? ?0x[0-9a-f]{8,}"#
    // These are the marks of version 4, which `UUID()` makes.
    let uuids: String = "[0-9A-F]{8}-[0-9A-F]{4}-4[0-9A-F]{3}-[89AB][0-9A-F]{3}-[0-9A-F]{12}"
    return text.replacingOccurrences(of: addresses, with: "", options: .regularExpression)
      .replacingOccurrences(of: uuids, with: "UUID", options: .regularExpression)
  }
}
