import CNavvizHeap

/// The compiler's record of a class, a struct, an enum or a protocol. Reading one calls nothing in the runtime, so it
/// is safe in the middle of an allocation.
package struct Declaration: Hashable {
  /// A stored property, as far as its declaration tells.
  package struct Property {
    package let name: String
    /// The types that its type is spelled with, as `Flow` is in `[Int: Flow]`.
    package let mentions: [Declaration]
    /// The names of those types, and of any that Objective-C declares.
    package let typeNames: [String]
    package let isCollection: Bool
  }

  private static let protocolKind: Int = 3
  private static let collectionManglings: [String] = ["Say", "SDy", "Shy"]

  let address: UInt

  /// Nil unless the descriptor is of something with a name.
  init?(at address: UInt) {
    guard address != 0 else { return nil }
    let kind: Int = Memory.uint32(address) & ABI.ContextDescriptorFlags.kindMask
    guard kind == Self.protocolKind || kind >= ABI.ContextDescriptorKind.class else { return nil }
    self.address = address
  }

  /// A class and its superclasses, as far as they are written in Swift.
  package static func lineage(ofClassAt type: UInt) -> [Declaration] {
    Metadata(trusted: type)?.lineage.compactMap { Declaration(at: $0.descriptor) } ?? []
  }

  package var name: String { Memory.string(Memory.relative(address, ABI.ContextDescriptor.name)) }
  package var module: String { Metadata.module(ofDescriptor: address) }
  /// False for the system's and navviz's own.
  package var isInApp: Bool { Author(ofModule: module, at: address) == .app }
  package var isProtocol: Bool { Memory.uint32(address) & ABI.ContextDescriptorFlags.kindMask == Self.protocolKind }

  /// The type that it is declared in.
  package var outerType: Declaration? {
    sequence(first: address) { $0 == 0 ? nil : Metadata.parent(of: $0) }.dropFirst().lazy.compactMap(Declaration.init)
      .first
  }

  package var properties: [Property] {
    guard !isProtocol else { return [] }
    return (Metadata.fields(ofDescriptor: address) ?? []).map { field in
      let mentions: [Declaration] = field.typeName.descriptors.compactMap(Declaration.init)
      let spelled: [String] = field.typeName.text.split(whereSeparator: \.isNumber).map(String.init)
      return Property(
        name: LayoutTable.sourceName(ofField: field.name), mentions: mentions,
        typeNames: mentions.map(\.name) + spelled,
        isCollection: Self.collectionManglings.contains(where: field.typeName.text.contains))
    }
  }
}

/// Which of the app's types conform to which protocols, from the symbols of their conformances.
package final class Conformances {
  // A `ProtocolConformanceDescriptor` has its protocol, its type, its witnesses and its flags.
  private static let typeOffset: Int = 4
  private static let flagsOffset: Int = 12

  private var protocolsByType: [Declaration: [Declaration]] = [:]
  private var typesByProtocol: [Declaration: [Declaration]] = [:]

  package init() {
    let symbols = SymbolLists()
    for symbol in SymbolLists.appImages.flatMap({ symbols.symbols(inImageAt: $0, suffix: "Mc") }) {
      // The type is referred to directly, or through a pointer, or else is one of Objective-C's.
      let referenceKind: Int = Memory.uint32(symbol.address, Self.flagsOffset) >> 3 & 7
      guard referenceKind < 2 else { continue }
      let typeTarget: UInt = Memory.relative(symbol.address, Self.typeOffset)
      let protocolTarget: UInt = Memory.relative(symbol.address)
      guard let type = Declaration(at: referenceKind == 0 ? typeTarget : Memory.word(typeTarget)),
        let adopted = Declaration(at: protocolTarget & 1 == 0 ? protocolTarget : Memory.word(protocolTarget & ~1))
      else { continue }
      protocolsByType[type, default: []].append(adopted)
      typesByProtocol[adopted, default: []].append(type)
    }
  }

  package func protocols(of type: Declaration) -> [Declaration] { protocolsByType[type] ?? [] }
  package func types(conformingTo adopted: Declaration) -> [Declaration] { typesByProtocol[adopted] ?? [] }
}
