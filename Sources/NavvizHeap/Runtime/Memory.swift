import CNavvizHeap

/// Reads of raw memory. Metadata is never freed and is read directly. Anything else goes through the kernel.
enum Memory {
  static let wordSize: Int = 8
  static let objectHeaderSize: Int = 16
  /// The runtime uses the values below this one to mean "no pointer here".
  static let leastPointer: UInt = 4096

  /// Private, since a call from another file would not be specialised in a debug build.
  @inline(__always)
  private static func load<Value: FixedWidthInteger>(_ address: UInt, _ offset: Int = 0, as _: Value.Type) -> Value {
    UnsafeRawPointer(bitPattern: address)?.loadUnaligned(fromByteOffset: offset, as: Value.self) ?? 0
  }

  static func word(_ address: UInt, _ offset: Int = 0) -> UInt { load(address, offset, as: UInt.self) }
  static func byte(_ address: UInt, _ offset: Int = 0) -> UInt8 { load(address, offset, as: UInt8.self) }
  static func uint16(_ address: UInt, _ offset: Int = 0) -> Int { Int(load(address, offset, as: UInt16.self)) }
  static func uint32(_ address: UInt, _ offset: Int = 0) -> Int { Int(load(address, offset, as: UInt32.self)) }

  /// Follows a 32-bit offset that is relative to its own address. Zero stands for null.
  static func relative(_ address: UInt, _ offset: Int = 0) -> UInt {
    let distance = Int(load(address, offset, as: Int32.self))
    return distance == 0 ? 0 : address &+ UInt(bitPattern: offset + distance)
  }

  static func string(_ address: UInt) -> String {
    UnsafePointer<CChar>(bitPattern: address).map { String(cString: $0) } ?? ""
  }

  /// Reads a word that may not be there.
  static func checkedWord(_ address: UInt) -> UInt? {
    var word: UInt = 0
    return address >= leastPointer && navviz_read(address, &word, wordSize) ? word : nil
  }

  /// Reads the whole words in some bytes that may not be there. Empty if they are not.
  static func checkedWords(_ address: UInt, size: Int) -> [UInt] {
    var words: [UInt] = Array(repeating: 0, count: size / wordSize)
    return !words.isEmpty && navviz_read(address, &words, words.count * wordSize) ? words : []
  }

  static func mayBeAddress(_ word: UInt) -> Bool { navviz_address_in(word) >= leastPointer }

  static func aligned(_ offset: Int, to alignment: Int) -> Int { (offset + alignment - 1) & ~(alignment - 1) }
}

extension UnsafeRawPointer {
  /// The word at an offset. A raw load is a generic call in a debug build, and this is on the walk's hot path.
  func word(at offset: Int) -> UInt { UnsafePointer<UInt>(OpaquePointer(self + offset)).pointee }
}
