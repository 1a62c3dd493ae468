import CNavvizHeap

/// Works out from metadata where values and objects keep their references, once for each type.
final class LayoutTable {
  private static let lazyPrefix: String = "$__lazy_storage_$_"

  /// An `InlineArray` with more places for references than this is left to the backward search.
  private static let inlineSlotLimit: Int = 4_096

  /// The path from which every walk starts.
  let emptyPath = HeapPath(canGrow: true)
  private var values: [Metadata: [Slot]] = [:]
  private var objects: [UInt: ObjectLayout] = [:]
  private var checkedTypes: [UInt: Metadata?] = [:]
  var classNames: [Metadata: ClassNames?] = [:]
  var recordingClasses: [Metadata: Bool] = [:]
  let symbols = SymbolLists()
  /// Nil where there is no Objective-C runtime.
  var objectiveC: ObjectiveCClasses? = ObjectiveCClasses()
  private let skippedTypes: Set<Metadata>
  private let distantTypes: Set<Metadata>
  private let unknownLayout = ObjectLayout(.unknown)
  private let numbers: Set<Metadata>
  private let collections: Set<UInt> = Set(
    ([[Int].self, ContiguousArray<Int>.self, Set<Int>.self, [Int: Int].self] as [Any.Type])
      .map { Metadata($0).descriptor })

  /// - Parameter readsData: Whether a walk goes into the storage of text and numbers, which holds no reference.
  init(skipping types: [Any.Type], distant: [Any.Type], readsData: Bool = false) {
    distantTypes = Set(distant.map(Metadata.init))
    skippedTypes = Set((types + (readsData ? [] : [String.self, Substring.self, Character.self])).map(Metadata.init))
    numbers = readsData ? [] : [Metadata(Int.self), Metadata(UInt8.self), Metadata(Double.self)]
  }

  /// The metadata at an address that was read from the heap, if it is metadata.
  func checkedType(_ address: UInt) -> Metadata? {
    if let known = checkedTypes[address] { return known }
    let type = Metadata(checking: address)
    // A class written in Objective-C fails the check each time, at the cost of several calls to the kernel. A word
    // outside every image may become a type's address later.
    if type != nil || navviz_is_in_image(address) { checkedTypes[address] = .some(type) }
    return type
  }

  /// The layout of an object whose first word is given.
  func layout(ofObjectWithHeader word: UInt) -> ObjectLayout {
    let address = navviz_mask_isa(word)
    if let known = objects[address] { return known }
    let type = checkedType(navviz_declared_class(address))
    let layout = type.map(makeObjectLayout)
    if let type, type.kind == .class, let names = names(ofClass: type), names.isInApp { layout?.appClass = names }
    if layout != nil || navviz_is_in_image(address) { objects[address] = layout ?? unknownLayout }
    return layout ?? unknownLayout
  }

  func slots(of type: Metadata) -> [Slot] {
    if let known = values[type] { return known }
    let slots = skippedTypes.contains(type) ? [] : makeSlots(type)
    values[type] = slots
    return slots
  }

  /// The layout of a box that holds one value after `start` bytes.
  func boxLayout(of type: Metadata, after start: Int = Memory.objectHeaderSize) -> ObjectLayout {
    let offset = Memory.aligned(start, to: type.alignment)
    return ObjectLayout(.fixed(slots(of: type).map { $0.nested(at: offset) }))
  }

  // MARK: Objects

  private func makeObjectLayout(_ type: Metadata) -> ObjectLayout {
    switch type.kind {
    case .class:
      if skippedTypes.contains(type) { return ObjectLayout(.fixed([])) }
      if let storage = storageLayout(type) { return storage }
      return ObjectLayout(.fixed(type.lineage.reversed().flatMap { fieldSlots(declaredBy: $0, in: type) }))
    case .context:
      guard let captures = CaptureList(context: type) else { return ObjectLayout(.unknown) }
      return captures.isGeneric ? ObjectLayout(.genericContext(captures)) : captures.layout(of: 0, table: self)
    case .genericBox:
      return Metadata(trusted: Memory.word(type.address, ABI.GenericBoxHeapMetadata.boxedType)).map {
        boxLayout(of: $0)
      } ?? ObjectLayout(.unknown)
    case .errorBox:
      return ObjectLayout(.errorBox)
    default:
      return ObjectLayout(.unknown)
    }
  }

  private func storageLayout(_ type: Metadata) -> ObjectLayout? {
    guard type.isInStandardLibrary else { return nil }
    func element(_ index: Int) -> ObjectLayout.Element {
      let element = type.genericArgument(index) ?? Metadata(Void.self)
      return ObjectLayout.Element(slots: slots(of: element), stride: element.stride, alignment: element.alignment)
    }
    switch type.baseName {
    case "_ContiguousArrayStorage": return ObjectLayout(.array(element(0)))
    case "_SetStorage": return ObjectLayout(.hashed([element(0)]))
    case "_DictionaryStorage": return ObjectLayout(.hashed([element(0), element(1)]))
    default: return nil
    }
  }

  // MARK: Values

  private func makeSlots(_ type: Metadata) -> [Slot] {
    switch type.kind {
    case .class, .foreignClass, .objectiveCClass:
      return [Slot(.strong)]
    case .function:
      return type.convention == 0 ? [Slot(.closure)] : type.convention == 1 ? [Slot(.unknown)] : []
    case .existential:
      let flags = Memory.uint32(type.address, 8)
      let isOneReference = flags & 0x8000_0000 == 0 || flags >> 24 & 0x3F == 1
      return [Slot(isOneReference ? .strong : .existential)]
    case .parameterizedExistential:
      let representation = Memory.uint32(Memory.word(type.address, 8)) & 0xFF
      return [Slot(representation == 0 ? .existential : representation == 1 ? .strong : .unknown)]
    case .struct:
      if collections.contains(type.descriptor) { return holdsOnlyTextAndNumbers(type) ? [] : [Slot(.strong)] }
      if type.baseName == "InlineArray", type.isInStandardLibrary { return inlineArraySlots(type) }
      // A plain struct can still hold an `unowned(unsafe)` reference, which is why it is not skipped.
      let slots = fieldSlots(declaredBy: type, in: type)
      if type.isPlainData { return slots.filter { if case .unowned = $0.kind { true } else { false } } }
      return type.declaredFields?.isEmpty == false ? slots : [Slot(.unknown)]
    case .enum, .optional:
      return type.isPlainData ? [] : enumSlots(type)
    case .tuple:
      return tupleSlots(type)
    case .opaque:
      if type.isPlainData { return [] }
      return [Slot(["Builtin.NativeObject", "Builtin.BridgeObject"].contains(type.name) ? .strong : .unknown)]
    case .metatype, .existentialMetatype:
      return []
    default:
      return [Slot(.unknown)]
    }
  }

  /// Whether a collection's storage is not worth a visit. Other elements are not looked into, since a type may hold a
  /// collection of itself.
  private func holdsOnlyTextAndNumbers(_ collection: Metadata) -> Bool {
    (0..<(collection.baseName == "Dictionary" ? 2 : 1)).allSatisfy { index in
      collection.genericArgument(index).map { skippedTypes.contains($0) || numbers.contains($0) } ?? false
    }
  }

  private func inlineArraySlots(_ type: Metadata) -> [Slot] {
    // The first generic argument is the count itself.
    let count = Int(bitPattern: Memory.word(type.genericArguments))
    guard count > 0, let element: Metadata = type.genericArgument(1) else { return [] }
    let inner: [Slot] = slots(of: element).map { $0.inside(.inlineArray) }
    if inner.isEmpty { return [] }
    guard count <= Self.inlineSlotLimit / inner.count else { return type.isPlainData ? [] : [Slot(.unknown)] }
    let stride: Int = type.stride / count
    return (0..<count).flatMap { index in inner.map { $0.nested(at: index * stride) } }
  }

  /// Nil if reflection tells the field's type, or if no symbol does.
  func hiddenType(of field: Metadata.Field, declaredBy declarer: Metadata) -> HiddenType? {
    declarer.hidesType(of: field) ? HiddenType(of: field, declaredBy: declarer, table: self) : nil
  }

  private func fieldSlots(declaredBy declarer: Metadata, in type: Metadata) -> [Slot] {
    guard let fields = declarer.declaredFields else { return [Slot(.unknown)] }
    let firstIndex = navviz_field_count(declarer.address) - fields.count
    guard firstIndex >= 0 else { return [Slot(.unknown)] }
    let hasHops = !(declarer.kind == .struct && declarer.isInStandardLibrary)
    let isTypeEraser = declarer == type && firstIndex == 0 && fields.allSatisfy { isConstantClosure($0, of: declarer) }
    let qualifiedName: String = hasHops ? declarer.qualifiedName : ""
    let module: String = declarer.module
    let isOfSystem: Bool = declarer.author == .system
    let declared = fields.enumerated().flatMap { index, field -> [Slot] in
      if field.name == "$defaultActor" { return [] }
      var inner = field.typeName.ownership.map { [Slot($0 == .weak ? .weak : .unowned)] }
      var wrapper: Wrapper?
      if declarer.hidesType(of: field) {
        let hidden = HiddenType(of: field, declaredBy: declarer, table: self)
        inner = hidden?.slots ?? [Slot(.unknown)]
        wrapper = hidden?.wrapper ?? .noncopyable
      }
      inner = inner ?? declarer.resolve(field.typeName).map(slots) ?? [Slot(.unknown)]
      guard var inner, !inner.isEmpty else { return [] }
      let name = Self.sourceName(ofField: field.name)
      // The inside of a property wrapper is not what its user wrote.
      if field.name.hasPrefix("_") { inner = inner.map(\.withoutFields) }
      let hop = FieldHop(
        type: type.name, declaringType: declarer.name, field: name,
        isVariable: field.isVariable && !field.name.hasPrefix(Self.lazyPrefix), isInline: type.kind == .struct,
        isInTypeEraser: isTypeEraser, module: module, isOfSystem: isOfSystem, qualifiedDeclaringType: qualifiedName,
        wrapper: wrapper?.rawValue)
      let offset = navviz_field_offset(type.address, firstIndex + index)
      return inner.map { $0.nested(at: offset, under: hasHops ? hop : nil) }
    }
    if distantTypes.contains(declarer) {
      for slot in declared { slot.isDistant = true }
    }
    return declared
  }

  private func isConstantClosure(_ field: Metadata.Field, of declarer: Metadata) -> Bool {
    !field.isVariable && field.typeName.ownership == nil && declarer.resolve(field.typeName)?.kind == .function
  }

  private func enumSlots(_ type: Metadata) -> [Slot] {
    if type.kind == .optional, let wrapped = type.genericArgument(0),
      [.class, .foreignClass, .objectiveCClass, .function, .existential].contains(wrapped.kind)
        || wrapped.kind == .struct && collections.contains(wrapped.descriptor)
    {
      // For these, nil is a pointer that the walk rejects anyway, so there is no tag to read.
      return slots(of: wrapped)
    }
    guard let fields = type.declaredFields, fields.count >= type.payloadCaseCount else { return [Slot(.unknown)] }
    let cases = fields.prefix(type.payloadCaseCount).map { field -> [Slot] in
      if type.hidesType(of: field) { return hiddenType(of: field, declaredBy: type)?.slots ?? [Slot(.unknown)] }
      guard let payload = type.resolve(field.typeName) else { return [Slot(.unknown)] }
      return field.isIndirect ? [Slot(.box(payload))] : slots(of: payload)
    }
    let all = cases.joined()
    if all.allSatisfy({ if case .unknown = $0.kind { true } else { false } }) { return Array(all.prefix(1)) }
    return [Slot(.enumeration(EnumLayout(type: type, cases: cases)))]
  }

  private func tupleSlots(_ type: Metadata) -> [Slot] {
    guard !type.isPlainData else { return [] }
    guard !Self.holdsConcreteMetatype(type) else { return [Slot(.unknown)] }
    return Self.elements(ofTuple: type).flatMap { element in
      slots(of: element.type).map { $0.nested(at: element.offset) }
    }
  }

  /// A concrete metatype takes no space in a stored tuple but one word in its metadata, so the offsets are wrong.
  static func holdsConcreteMetatype(_ type: Metadata) -> Bool {
    switch type.kind {
    case .metatype: true
    case .tuple: elements(ofTuple: type).contains { holdsConcreteMetatype($0.type) }
    case .optional: type.genericArgument(0).map { $0.kind == .tuple && holdsConcreteMetatype($0) } ?? false
    default: false
    }
  }

  private static func elements(ofTuple type: Metadata) -> [(type: Metadata, offset: Int)] {
    typealias Tuple = ABI.TupleTypeMetadata
    return (0..<Int(Memory.word(type.address, Tuple.numElements))).compactMap { index in
      let element: Int = Tuple.elements + index * Tuple.elementSize
      return Metadata(trusted: Memory.word(type.address, element))
        .map { ($0, Memory.uint32(type.address, element + Tuple.elementOffset)) }
    }
  }

  /// The name of a property as its author wrote it, without the marks of `lazy`, a wrapper or a macro.
  static func sourceName(ofField name: String) -> String {
    if name.hasPrefix(lazyPrefix) { return String(name.dropFirst(lazyPrefix.count)) }
    return name.hasPrefix("_") && name.count > 1 ? String(name.dropFirst()) : name
  }
}
