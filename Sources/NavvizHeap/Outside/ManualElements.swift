import CNavvizHeap

/// Values of one type in memory that the app manages by hand: a `ManagedBuffer`'s tail, or what a pointer points to.
///
/// Nothing says which of them are initialized. So their type can rule a word out, but never proves it a reference.
struct ManualElements {
  /// What the type of the elements says of a word that has an object's address.
  enum Verdict {
    /// A strong reference, if its element is initialized.
    case strongPlace
    /// The type does not tell.
    case untyped
    /// No reference by its type or by the buffer's header, though the app may have retained the object by hand.
    case doubtful
    case noReference
  }

  private static let numbers: Set<Metadata> = [
    Metadata(Int.self), Metadata(UInt.self), Metadata(ObjectIdentifier.self),
  ]

  private let start: UInt
  private let type: Metadata
  /// How many elements there can be, going by a buffer's header.
  private var countLimit: UInt = .max

  init(at start: UInt, of type: Metadata) {
    self.start = start
    self.type = type
  }

  /// Nil if the object is no `ManagedBuffer`.
  init?(inTailOf object: HeapNode) {
    guard let objectType: Metadata = object.type, objectType.kind == .class,
      let buffer: Metadata = objectType.lineage.first(where: Self.isManagedBuffer),
      let header: Metadata = buffer.genericArgument(0), let element: Metadata = buffer.genericArgument(1),
      element.hasWitnesses
    else { return nil }
    let offset: Int = Memory.aligned(navviz_instance_size(objectType.address), to: element.alignment)
    self.init(at: object.address + UInt(offset), of: element)
    countLimit = Self.countLimit(inHeaderAt: object.address + UInt(navviz_field_offset(buffer.address, 0)), of: header)
  }

  /// - Parameter block: The allocation that has the word. Nothing beyond it is read.
  func verdict(onWordAt location: UInt, in block: NavvizBlock, target: HeapNode, table: LayoutTable) -> Verdict {
    // Bytes are how an app allocates memory that it then binds to another type.
    guard location >= start, type.hasWitnesses, type.stride >= Memory.wordSize else { return .untyped }
    let index: UInt = (location - start) / UInt(type.stride)
    let address: UInt = start + index * UInt(type.stride)
    guard address + UInt(type.size) <= block.start + UInt(block.size) else { return .noReference }
    if Self.numbers.contains(type) || isOfAnotherClass(target) { return .noReference }
    if type.isPlainData { return .doubtful }
    let layout = ObjectLayout.Element(slots: table.slots(of: type), stride: type.size, alignment: type.alignment)
    let probe = ElementProbe(CollectionElement(address: address, layout: layout), for: target.address, table: table)
    guard probe.holdsTarget || probe.hasUnreadableParts else { return .noReference }
    if index >= countLimit { return .doubtful }
    return probe.holdsTarget ? .strongPlace : .untyped
  }

  /// Whether the elements are instances of a Swift class, and an object is not.
  private func isOfAnotherClass(_ object: HeapNode) -> Bool {
    guard type.kind == .class, type.descriptor != 0, let objectType: Metadata = object.type else { return false }
    return objectType.kind != .class || !objectType.lineage.contains(type)
  }

  private static func isManagedBuffer(_ type: Metadata) -> Bool {
    type.baseName == "ManagedBuffer" && type.isInStandardLibrary
  }

  /// A header that is one number is nearly always the count or the capacity. A `count` among other fields may be that
  /// of a ring, whose elements start anywhere, and so tells only whether there are any.
  private static func countLimit(inHeaderAt address: UInt, of header: Metadata) -> UInt {
    if header == Metadata(Int.self) { return Memory.checkedWord(address) ?? 0 }
    guard header.kind == .struct, let fields: [Metadata.Field] = header.declaredFields,
      let index: Int = fields.firstIndex(where: { LayoutTable.sourceName(ofField: $0.name) == "count" }),
      header.resolve(fields[index].typeName) == Metadata(Int.self)
    else { return .max }
    return Memory.checkedWord(address + UInt(navviz_field_offset(header.address, index))) == 0 ? 0 : .max
  }
}
