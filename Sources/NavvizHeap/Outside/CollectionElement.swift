/// The one element of a collection that covers a word. A collection may have a million others, which need not be read.
struct CollectionElement {
  let address: UInt
  let layout: ObjectLayout.Element
}

extension CollectionElement {
  /// Nil if the word is in an array's spare capacity or in an empty bucket, or if the storage is no collection's.
  init?(at location: UInt, in storage: UInt, shape: ObjectLayout.Shape) {
    func word(_ offset: Int) -> UInt { Memory.checkedWord(storage &+ UInt(offset)) ?? 0 }
    func index(from start: UInt, of element: ObjectLayout.Element, count: UInt) -> UInt? {
      guard element.stride > 0, location >= start else { return nil }
      let index: UInt = (location - start) / UInt(element.stride)
      return index < count ? index : nil
    }
    switch shape {
    case .array(let element):
      let start: UInt = storage + UInt(Memory.aligned(ObjectReader.arrayHeaderSize, to: element.alignment))
      guard let index: UInt = index(from: start, of: element, count: word(ObjectReader.countOffset)) else { return nil }
      address = start + index * UInt(element.stride)
      layout = element
    case .hashed(let parts):
      let bucketCount: UInt = 1 << (word(ObjectReader.scaleOffset) & 0x1F)
      let bitmap: Int = ObjectReader.partsOffset + parts.count * Memory.wordSize
      for (position, part) in parts.enumerated() {
        let start: UInt = word(ObjectReader.partsOffset + position * Memory.wordSize)
        guard let bucket: UInt = index(from: start, of: part, count: bucketCount) else { continue }
        guard word(bitmap + Int(bucket / 64) * Memory.wordSize) >> (bucket % 64) & 1 == 1 else { return nil }
        address = start + bucket * UInt(part.stride)
        layout = part
        return
      }
      return nil
    default:
      return nil
    }
  }
}
