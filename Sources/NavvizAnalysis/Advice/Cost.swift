/// What one leaked object keeps alive, itself included.
package struct Cost: Comparable, Sendable {
  package var screens: Int = 0
  /// Instances of classes, the screens among them.
  package var objects: Int = 0
  /// Nil if the heap was not measured.
  package var bytes: Int?

  /// Nil if nothing is kept, or nothing is known.
  package var text: String? {
    guard objects > 0 else { return nil }
    let count: String = (screens > 0 ? counted(screens, "screen") + " among " : "") + counted(objects, "object")
    return count + (bytes.map { ", about \(Self.text(ofBytes: $0))" } ?? "")
  }

  package static func < (lhs: Cost, rhs: Cost) -> Bool {
    (lhs.bytes ?? 0, lhs.screens, lhs.objects) < (rhs.bytes ?? 0, rhs.screens, rhs.objects)
  }

  /// Foundation's formatters follow the locale, and a report must read the same on every machine.
  private static func text(ofBytes bytes: Int) -> String {
    let units: [(size: Int, name: String)] = [(1_000_000_000, "GB"), (1_000_000, "MB"), (1_000, "KB")]
    guard let unit = units.first(where: { bytes >= $0.size }) else { return "\(bytes) bytes" }
    let tenths: Int = (bytes + unit.size / 20) / (unit.size / 10)
    return (tenths < 100 ? "\(tenths / 10).\(tenths % 10)" : "\((tenths + 5) / 10)") + " " + unit.name
  }
}
