import CNavvizHeap
import Foundation

/// Decides whether a word of a Swift object could be a strong reference, though the reader saw none there.
///
/// Any other word is an identifier, an unowned reference, or what an earlier value left behind.
final class UntypedWords {
  /// Where in its object a guess is.
  struct Guess {
    var hops: [FieldHop] = []
    /// What the word lies in, if no hop of the object says so.
    var wrapper: Wrapper?
    /// If the word is a typed pointer, the type that it points to.
    var pointee: Metadata?
  }

  private let table: LayoutTable
  private var fieldsByType: [Metadata: [StoredField]] = [:]

  init(table: LayoutTable) { self.table = table }

  /// A class's stored properties, inherited ones too, in the order of their offsets.
  func fields(of type: Metadata) -> [StoredField] {
    if let known = fieldsByType[type] { return known }
    let fields: [StoredField] = type.lineage.reversed().flatMap {
      StoredField.fields(declaredBy: $0, in: type, table: table)
    }
    fieldsByType[type] = fields
    return fields
  }

  /// The place of a guess at an offset in an object, or nil if no reference can be there.
  func guess(in holder: HeapNode, layout: ObjectLayout, at offset: Int, to target: HeapNode) -> Guess? {
    switch layout.shape {
    case .fixed(let slots):
      guard let type: Metadata = holder.type, type.kind == .class else {
        return Self.isUnreadable(offset, among: slots, from: 0) ? Guess() : nil
      }
      return guess(inInstanceOf: type, slots: slots, at: offset, to: target)
    case .unknown:
      return offset >= Memory.objectHeaderSize ? Guess() : nil
    case .array(let element):
      return element.slots.contains(where: \.isPartlyUnreadable) ? Guess() : nil
    case .hashed, .genericContext, .errorBox:
      return holder.hasUnreadableParts ? Guess() : nil
    }
  }

  private func guess(inInstanceOf type: Metadata, slots: [Slot], at offset: Int, to target: HeapNode) -> Guess? {
    let fields: [StoredField] = fields(of: type)
    // A stream's storage and a buffer keep values after their last field. Other classes have only unused bytes there.
    if offset >= navviz_instance_size(type.address), !navviz_has_foreign_base(type.address) {
      if type.lineage.contains(where: { $0.baseName == "ManagedBuffer" }) { return Guess(wrapper: .managedBuffer) }
      return type.module == "_Concurrency" ? Guess() : nil
    }
    guard let field: StoredField = fields.last(where: { $0.offset <= offset }) else {
      let isUnreadable: Bool = Self.isUnreadable(offset, among: slots, from: 0)
      return isUnreadable || navviz_has_foreign_base(type.address) ? Guess() : nil
    }
    if target.isRaw || target.isBlock, let place: Guess = Self.pointer(at: offset, in: field) { return place }
    return Self.isUnreadable(offset, among: slots, from: field.offset) ? Guess(hops: [field.hop]) : nil
  }

  /// The place of a word that may own memory without a count.
  private static func pointer(at offset: Int, in field: StoredField) -> Guess? {
    guard let pointer: StoredField.Pointer = field.pointers.first(where: { field.offset + $0.offset == offset }) else {
      return field.isUniqueOwner ? Guess(hops: [field.hop]) : nil
    }
    var hop: FieldHop = field.hop
    if pointer.pointee != nil { hop.wrapper = Wrapper.pointer.rawValue }
    return Guess(hops: [hop], pointee: pointer.pointee)
  }

  /// Whether the last slot between two offsets is one that the reader cannot read.
  private static func isUnreadable(_ offset: Int, among slots: [Slot], from start: Int) -> Bool {
    let nearest: Slot? = slots.filter { (start...offset).contains($0.offset) }.max { $0.offset < $1.offset }
    return offset >= Memory.objectHeaderSize && nearest?.isPartlyUnreadable == true
  }
}

extension FieldHop {
  /// A closure's hop, if the word before an address is the function that a closure with captures has there.
  static func guessedClosure(before address: UInt) -> [FieldHop] {
    guard let function: UInt = Memory.checkedWord(address &- UInt(Memory.wordSize)),
      let symbol: Substring = CodeLocation(function)?.symbol?.prefix(while: { $0 != "." }),
      symbol.hasPrefix("$s"), symbol.hasSuffix("TA") || symbol.hasSuffix("TATu")
    else { return [] }
    var hop: FieldHop = .closure(calling: function)
    hop.isGuessed = true
    return [hop]
  }
}
