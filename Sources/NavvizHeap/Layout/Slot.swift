/// A place in a value that can hold a reference.
final class Slot {
  enum Kind {
    /// A reference to an object, a box or a collection's storage.
    case strong
    case weak
    case unowned
    /// A function and its context.
    case closure
    /// A value of any type, inline or in a box, and its metadata.
    case existential
    case enumeration(EnumLayout)
    /// A reference to the box of an indirect enum case.
    case box(Metadata)
    /// Something that may hold references and cannot be read.
    case unknown
  }

  let offset: Int
  let kind: Kind
  /// The fields that lead from the value to this place.
  let fields: HeapPath.Extension
  /// For a closure, the same and on into its captures.
  private lazy var fieldsToAnyCaptures: HeapPath.Extension = .init(
    hops: fields.hops + [.closure], wrapper: fields.wrapper)
  private lazy var fieldsToCapturesByFunction: [UInt: HeapPath.Extension] = [:]
  // Most slots only ever hold one function, and a dictionary is slow in a debug build.
  private var lastFunction: UInt = 0
  private var lastFieldsToCaptures: HeapPath.Extension?
  /// Whether a near scan passes it over, as it does a view's subviews.
  var isDistant: Bool = false

  init(_ kind: Kind, offset: Int = 0, fields: HeapPath.Extension = HeapPath.Extension()) {
    self.kind = kind
    self.offset = offset
    self.fields = fields
  }

  /// The offset after the last byte that a walk reads of it.
  var end: Int {
    switch kind {
    case .strong, .weak, .unowned, .box: offset + Memory.wordSize
    case .closure: offset + 2 * Memory.wordSize
    case .existential: offset + 4 * Memory.wordSize
    case .enumeration(let layout): offset + layout.size
    case .unknown: offset
    }
  }

  /// The fields that lead to this place, and on into the captures of the closure that it holds.
  func fieldsToCaptures(of function: UInt) -> HeapPath.Extension {
    if function == lastFunction, let lastFieldsToCaptures { return lastFieldsToCaptures }
    if let lastFieldsToCaptures { fieldsToCapturesByFunction[lastFunction] = lastFieldsToCaptures }
    let known: HeapPath.Extension? = lastFunction == 0 ? nil : fieldsToCapturesByFunction[function]
    let result: HeapPath.Extension =
      known
      ?? .init(hops: fields.hops + [.closure(calling: function)], wrapper: fields.wrapper, general: fieldsToAnyCaptures)
    lastFunction = function
    lastFieldsToCaptures = result
    return result
  }

  /// Whether some of its bytes may hold a reference that a walk cannot read.
  var isPartlyUnreadable: Bool {
    switch kind {
    case .unknown: true
    case .enumeration(let layout): layout.cases.joined().contains(where: \.isPartlyUnreadable)
    default: false
    }
  }

  func nested(at outerOffset: Int, under hop: FieldHop? = nil) -> Slot {
    guard var hop else { return Slot(kind, offset: outerOffset + offset, fields: fields) }
    hop.wrapper = hop.wrapper ?? fields.wrapper?.rawValue
    return Slot(kind, offset: outerOffset + offset, fields: HeapPath.Extension(hops: [hop] + fields.hops))
  }

  /// The same place, with a mark for the nearest hop before it.
  func inside(_ wrapper: Wrapper) -> Slot {
    Slot(kind, offset: offset, fields: HeapPath.Extension(hops: fields.hops, wrapper: wrapper))
  }

  /// The same place without the fields that lead to it. Their wrapper passes to the nearest hop before them.
  var withoutFields: Slot {
    // A `Mutex` is left out, since marking it would change the earlier fingerprints that are derived from a path.
    let inner: Wrapper? = fields.hops.compactMap { $0.wrapper.flatMap(Wrapper.init) }.first { $0 != .mutex }
    return Slot(kind, offset: offset, fields: HeapPath.Extension(wrapper: fields.wrapper ?? inner))
  }
}

/// The slots of each case of an enum that has a payload.
final class EnumLayout {
  let type: Metadata
  let size: Int
  let cases: [[Slot]]

  init(type: Metadata, cases: [[Slot]]) {
    self.type = type
    self.cases = cases
    size = type.size
  }
}

/// How to read one kind of heap object.
final class ObjectLayout {
  enum Shape {
    case fixed([Slot])
    /// A closure context whose captures have generic types, which differ from one instance to the next.
    case genericContext(CaptureList)
    case array(Element)
    /// The storage of a set, or of a dictionary's keys and values.
    case hashed([Element])
    case errorBox
    case unknown
  }

  struct Element {
    let slots: [Slot]
    let stride: Int
    let alignment: Int

    /// Whether an element starts with a strong reference and has no other.
    var isOneReference: Bool {
      guard slots.count == 1, slots[0].offset == 0, case .strong = slots[0].kind else { return false }
      return true
    }
  }

  let shape: Shape
  /// The bytes that the slots span. The size in a class's metadata leaves out a base class written in Objective-C, and
  /// such a class has its first property where others have their reference count.
  let start: Int
  let end: Int
  /// For a collection's storage, the step into its elements.
  private(set) lazy var intoElements = HeapPath.Extension(entering: collection)
  /// The layout that a near scan reads, if that differs.
  let withoutDistantSlots: ObjectLayout?
  /// For an instance of one of the app's classes, what that class is called.
  var appClass: ClassNames?

  var collection: CollectionKind? {
    switch shape {
    case .array: .arrayOrSet
    case .hashed(let parts): parts.count == 2 ? .dictionary : .arrayOrSet
    default: nil
    }
  }

  var isCollection: Bool { collection != nil }

  init(_ shape: Shape) {
    self.shape = shape
    let slots: [Slot] = if case .fixed(let slots) = shape { slots.filter { $0.end > $0.offset } } else { [] }
    start = slots.map(\.offset).min() ?? Memory.objectHeaderSize
    end = slots.map(\.end).max() ?? Memory.objectHeaderSize
    withoutDistantSlots =
      slots.contains(where: \.isDistant) ? ObjectLayout(.fixed(slots.filter { !$0.isDistant })) : nil
  }
}
