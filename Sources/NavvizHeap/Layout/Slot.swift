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
  let hops: [FieldHop]

  init(_ kind: Kind, offset: Int = 0, hops: [FieldHop] = []) {
    self.kind = kind
    self.offset = offset
    self.hops = hops
  }

  func nested(at outerOffset: Int, under hop: FieldHop? = nil) -> Slot {
    Slot(kind, offset: outerOffset + offset, hops: hop.map { [$0] + hops } ?? hops)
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
  }

  let shape: Shape
  let size: Int

  init(_ shape: Shape, size: Int = 0) {
    self.shape = shape
    self.size = size
  }
}
