import CNavvizHeap
import Foundation

/// Gives a value an address, from which a walk can start.
private final class ValueBox {
  let value: Any

  init(_ value: Any) {
    self.value = value
  }
}

extension HeapReader {
  /// Whether this thread is in the middle of changing some property. Reading that one would abort the process.
  package static var isPropertyBeingAccessed: Bool { navviz_has_open_access() }

  /// Walks out from a value. The first hop of each path stands for the value itself.
  package func scan(value: Any, to tracked: TrackedAddresses) -> HeapScan {
    let box = ValueBox(value)
    return withExtendedLifetime(box) { scan(UInt(bitPattern: ObjectIdentifier(box)), .near, to: tracked) }
  }

  /// The name of an enum value's case. Unlike a description, it runs no code of the app and has none of its data.
  package static func caseName(ofAny value: Any) -> String? {
    // A mirror can put one existential inside another, and only a cast takes the value out of both.
    func name<Value>(as _: Value.Type) -> String? { (value as? Value).flatMap(caseName(of:)) }
    return _openExistential(type(of: value), do: name)
  }

  private static func caseName<Value>(of value: Value) -> String? {
    let type = Metadata(Value.self)
    guard type.kind == .enum, let cases = type.declaredFields else { return nil }
    // With no payload cases, the call only reads the tag.
    let tag: Int = withUnsafePointer(to: value) {
      Int(navviz_project_enum(type.address, UnsafeMutableRawPointer(mutating: $0), 0))
    }
    return tag < cases.count ? cases[tag].name : nil
  }

  /// A type's name with its module and the types around it, which is the same in every run.
  package static func qualifiedName(ofType type: Any.Type) -> String { Metadata(type).qualifiedName }

  /// The name of the property at which a key path ends, if the app's metadata or symbols tell it.
  package static func propertyName(of keyPath: AnyKeyPath) -> String? {
    var text = String(describing: keyPath)
    // A computed property, as `@Observable` makes, is described by the address of its getter.
    if let marker = text.range(of: "<computed 0x", options: .backwards) {
      guard let getter = UInt(text[marker.upperBound...].prefix(while: \.isHexDigit), radix: 16),
        let name = CodeLocation(getter)?.symbol.flatMap(CodeLocation.demangle),
        let typeMarker = name.range(of: " : ")
      else { return nil }
      text = String(name[..<typeMarker.lowerBound])
      // A private property is spelled `(name in _HASH)`.
      if let scope = text.range(of: " in _", options: .backwards), text.hasSuffix(")") {
        text = String(text[..<scope.lowerBound])
      }
    }
    let name: Substring? = text.split { $0 == "." || $0 == "(" }.last { $0 != "getter" }
    return name.flatMap { $0.allSatisfy { $0.isLetter || $0.isNumber || $0 == "_" } ? String($0) : nil }
  }
}
