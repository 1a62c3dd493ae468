import CNavvizHeap
import Foundation

/// The runtime's record of a type.
struct Metadata: Hashable {
  enum Kind: UInt {
    case `class` = 0
    case `struct` = 0x200
    case `enum` = 0x201
    case optional = 0x202
    case foreignClass = 0x203
    case opaque = 0x300
    case tuple = 0x301
    case function = 0x302
    case existential = 0x303
    case metatype = 0x304
    case objectiveCClass = 0x305
    case existentialMetatype = 0x306
    case parameterizedExistential = 0x307
    case context = 0x400
    case genericBox = 0x500
    case errorBox = 0x501
  }

  /// A stored property, or a case of an enum.
  struct Field {
    let name: String
    let typeName: MangledName
    let isIndirect: Bool
    let isVariable: Bool
  }

  let address: UInt

  init(_ type: Any.Type) { address = unsafeBitCast(type, to: UInt.self) }

  init?(trusted address: UInt) {
    guard address != 0 else { return nil }
    self.address = address
  }

  var kind: Kind? { Self.kind(ofFirstWord: Memory.word(address)) }

  static func kind(ofFirstWord word: UInt) -> Kind? {
    word > ABI.Metadata.lastEnumeratedKind ? .class : Kind(rawValue: word)
  }

  var name: String { _typeName(unsafeBitCast(address, to: Any.Type.self), qualified: false) }

  /// The name with its module and enclosing types. The context of a private or local type is left out, since the
  /// runtime spells it as an address.
  var qualifiedName: String {
    var name: String = _typeName(unsafeBitCast(address, to: Any.Type.self), qualified: true)
    for (opening, closing) in [("(unknown context at ", ")."), ("(extension in ", "):")] {
      while let start = name.range(of: opening), let end = name[start.upperBound...].range(of: closing) {
        name.removeSubrange(start.lowerBound..<end.upperBound)
      }
    }
    return name
  }

  var isInStandardLibrary: Bool { module == "Swift" }

  /// The module whose source declares a nominal type.
  var module: String { Self.module(ofDescriptor: descriptor) }

  var author: Author { Author(ofModule: module, at: descriptor) }

  static func module(ofDescriptor descriptor: UInt) -> String {
    var module = descriptor
    while module != 0, case let parent = Self.parent(of: module), parent != 0 { module = parent }
    return module == 0 ? "" : Memory.string(Memory.relative(module, ABI.ContextDescriptor.name))
  }

  static func parent(of descriptor: UInt) -> UInt {
    let target = Memory.relative(descriptor, ABI.ContextDescriptor.parent)
    return target & 1 == 0 ? target : Memory.word(target & ~1)
  }

  // MARK: Value witnesses

  /// How a function is called: 0 as one of Swift's closures, 1 as a block.
  var convention: UInt { Memory.word(address, 8) >> 16 & 0xFF }
  /// Whether its size and flags may be asked for. Reading the witnesses of a block's type crashes.
  var hasWitnesses: Bool { kind != .function || convention == 0 }

  private var witnesses: UInt { Memory.word(address, ABI.Metadata.valueWitnesses) }
  private var flags: Int { Memory.uint32(witnesses, ABI.ValueWitnessTable.flags) }
  var size: Int { Int(Memory.word(witnesses, ABI.ValueWitnessTable.size)) }
  var stride: Int { Int(Memory.word(witnesses, ABI.ValueWitnessTable.stride)) }
  var alignment: Int { (flags & ABI.ValueWitnessFlags.alignmentMask) + 1 }
  var isPlainData: Bool { flags & ABI.ValueWitnessFlags.isNonPOD == 0 }
  var isStoredInline: Bool { flags & ABI.ValueWitnessFlags.isNonInline == 0 }

  // MARK: Nominal types

  var descriptor: UInt {
    kind == .class ? navviz_class_descriptor(address) : Memory.word(address, ABI.ValueMetadata.description)
  }
  /// The name without generic arguments.
  var baseName: String { Memory.string(Memory.relative(descriptor, ABI.ContextDescriptor.name)) }
  var payloadCaseCount: Int {
    Memory.uint32(descriptor, ABI.EnumDescriptor.numPayloadCasesAndPayloadSizeOffset)
      & ABI.EnumDescriptor.numPayloadCasesMask
  }

  /// This class and its superclasses, as far as they are written in Swift.
  var lineage: [Metadata] {
    Array(
      sequence(first: self) { Metadata(trusted: Memory.word($0.address, ABI.ClassMetadata.superclass)) }.prefix {
        navviz_class_descriptor($0.address) != 0
      })
  }

  /// The fields that this type itself declares, or nil if it was built without reflection metadata.
  var declaredFields: [Field]? { Self.fields(ofDescriptor: descriptor) }

  static func fields(ofDescriptor descriptor: UInt) -> [Field]? {
    let list = Memory.relative(descriptor, ABI.ContextDescriptor.fields)
    guard list != 0 else { return nil }
    let recordSize: Int = Memory.uint16(list, ABI.FieldDescriptor.fieldRecordSize)
    return (0..<Memory.uint32(list, ABI.FieldDescriptor.numFields)).map { index in
      let record = list + UInt(ABI.FieldDescriptor.records + index * recordSize)
      return Field(
        name: Memory.string(Memory.relative(record, ABI.FieldRecord.fieldName)),
        typeName: MangledName(Memory.relative(record, ABI.FieldRecord.mangledTypeName)),
        isIndirect: Memory.uint32(record) & ABI.FieldRecord.isIndirectCase != 0,
        isVariable: Memory.uint32(record) & ABI.FieldRecord.isVar != 0)
    }
  }

  func genericArgument(_ index: Int) -> Metadata? {
    Metadata(trusted: Memory.word(genericArguments, index * Memory.wordSize))
  }

  /// Resolves the type of one of this type's fields.
  func resolve(_ name: MangledName) -> Metadata? {
    guard name.isSafeToResolve else { return nil }
    return Metadata(trusted: navviz_type_in_context(name.address, name.length, descriptor, genericArguments))
  }

  /// Whether reflection gives a field's type as `()`, as it does for one that cannot be copied.
  func hidesType(of field: Field) -> Bool {
    Memory.byte(field.typeName.address) == ABI.SymbolicReferenceKind.accessorFunction
      && resolve(field.typeName) == Metadata(Void.self)
  }

  var genericArguments: UInt {
    guard kind == .class else { return address + UInt(ABI.ValueMetadata.genericArguments) }
    let hasResilientSuperclass = Memory.uint32(descriptor) & ABI.ContextDescriptorFlags.classHasResilientSuperclass != 0
    if hasResilientSuperclass {
      return address &+ Memory.word(Memory.relative(descriptor, ABI.ClassDescriptor.resilientMetadataBounds))
    }
    // The arguments are the first of the members that a class adds, and those end its metadata.
    let end: Int = Memory.uint32(descriptor, ABI.ClassDescriptor.metadataPositiveSizeInWords)
    let memberCount: Int = Memory.uint32(descriptor, ABI.ClassDescriptor.numImmediateMembers)
    return address + UInt((end - memberCount) * Memory.wordSize)
  }
}
