import CNavvizHeap

/// A stored property of a class, whatever its type.
struct StoredField {
  /// An unsafe pointer, which may own memory that holds references.
  struct Pointer {
    /// From the start of the property.
    let offset: Int
    /// Nil for a raw pointer.
    let pointee: Metadata?
  }

  private static let typedPointers: Set<String> = [
    "UnsafePointer", "UnsafeMutablePointer", "UnsafeBufferPointer", "UnsafeMutableBufferPointer",
  ]

  let hop: FieldHop
  let offset: Int
  /// The property itself if it is a pointer, or those in the app's structs that it is made of.
  let pointers: [Pointer]
  /// Whether it is one of the app's noncopyable values, whose `deinit` may free a pointer in any of its words.
  let isUniqueOwner: Bool

  static func fields(declaredBy declarer: Metadata, in type: Metadata, table: LayoutTable) -> [StoredField] {
    let fields: [Metadata.Field] = declarer.declaredFields ?? []
    let firstIndex: Int = navviz_field_count(declarer.address) - fields.count
    guard firstIndex >= 0 else { return [] }
    return fields.enumerated().compactMap { index, field in
      let offset: Int = navviz_field_offset(type.address, firstIndex + index)
      // A field that takes no space has the offset zero.
      guard offset > 0 else { return nil }
      let hop = FieldHop(
        type: type.name, declaringType: declarer.name, field: LayoutTable.sourceName(ofField: field.name),
        module: declarer.module, isOfSystem: declarer.author == .system,
        qualifiedDeclaringType: declarer.qualifiedName, isGuessed: true)
      let hidden: HiddenType? = table.hiddenType(of: field, declaredBy: declarer)
      return StoredField(
        hop: hop, offset: offset, pointers: pointers(in: field, of: declarer, table: table),
        isUniqueOwner: hidden?.isSynchronization == false)
    }
  }

  private static func pointers(in field: Metadata.Field, of declarer: Metadata, table: LayoutTable) -> [Pointer] {
    guard field.typeName.ownership == nil,
      var type: Metadata = table.hiddenType(of: field, declaredBy: declarer)?.metadata
        ?? declarer.resolve(field.typeName)
    else { return [] }
    if type.kind == .optional, let wrapped: Metadata = type.genericArgument(0) { type = wrapped }
    guard type.kind == .struct else { return [] }
    if type.isInStandardLibrary, type.baseName.hasSuffix("Pointer") {
      return [Pointer(offset: 0, pointee: typedPointers.contains(type.baseName) ? type.genericArgument(0) : nil)]
    }
    guard type.author != .system else { return [] }
    return (type.declaredFields ?? []).enumerated().flatMap { index, inner in
      pointers(in: inner, of: type, table: table).map {
        Pointer(offset: navviz_field_offset(type.address, index) + $0.offset, pointee: $0.pointee)
      }
    }
  }
}
