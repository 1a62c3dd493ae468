import Foundation

/// The type of a noncopyable field or payload, which reflection gives as `()`.
///
/// The compiler spells it in the symbol of the field's type name: `get_type_metadata <signature><type> noncopyable`.
struct HiddenType {
  private let spelling: Substring
  private let types: SpelledTypes

  /// Nil if the symbol was stripped.
  ///
  /// The system's types are left unread. A walk from any object that keeps the notification center in a property would
  /// otherwise reach every observer.
  init?(of field: Metadata.Field, declaredBy declarer: Metadata, table: LayoutTable) {
    guard declarer.author != .system,
      let words: [Substring] = CodeLocation(field.typeName.address)?.symbol?.split(separator: " "),
      words.count == 3, words[0] == "get_type_metadata", let text: String = CodeLocation.demangle("$s\(words[1])D")
    else { return nil }
    spelling = text[...].withoutGenericSignature
    // The lengths of packs come before a type's other arguments, which are then not where their names say.
    let hasPacks: Bool = text[..<spelling.startIndex].range(of: "each ") != nil
    types = SpelledTypes(
      table: table, image: declarer.descriptor, owner: hasPacks ? nil : declarer, findsNoncopyableTypes: true)
  }

  var metadata: Metadata? { types.type(spelling) }

  var slots: [Slot] { types.slots(of: spelling) ?? [Slot(.unknown)] }

  var wrapper: Wrapper {
    if spelling.hasPrefix("Synchronization.Mutex<") { return .mutex }
    return spelling.hasPrefix("Swift.InlineArray<") ? .inlineArray : .noncopyable
  }

  /// Whether it is a `Mutex` or an `Atomic`.
  var isSynchronization: Bool { spelling.hasPrefix("Synchronization.") }
}
