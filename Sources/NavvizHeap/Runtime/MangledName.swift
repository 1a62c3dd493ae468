/// A type as reflection metadata spells it.
struct MangledName {
  let address: UInt
  let length: Int
  /// The name with each symbolic reference written as `?`.
  let text: String

  init(_ address: UInt) {
    var length: Int = 0
    var letters: [UInt8] = []
    while case let byte = Memory.byte(address, length), byte != 0 {
      length += byte < 0x18 ? 5 : byte < 0x20 ? 1 + Memory.wordSize : 1
      if byte < 0x80 { letters.append(byte < 0x20 ? UInt8(ascii: "?") : byte) }
    }
    self.init(address: address, length: length, text: String(decoding: letters, as: UTF8.self))
  }

  private init(address: UInt, length: Int, text: String) {
    self.address = address
    self.length = length
    self.text = text
  }

  /// The descriptors that its symbolic references lead to, directly or through a pointer.
  var descriptors: [UInt] {
    var found: [UInt] = []
    var position: Int = 0
    while position < length {
      let byte: UInt8 = Memory.byte(address, position)
      if byte == 1 || byte == 2 {
        let target: UInt = Memory.relative(address, position + 1)
        found.append(byte == 1 ? target : Memory.word(target))
      }
      position += byte < 0x18 ? 5 : byte < 0x20 ? 1 + Memory.wordSize : 1
    }
    return found
  }

  /// How a stored reference is held, if not strongly.
  var ownership: ReferenceStrength? {
    text.hasSuffix("Xw") ? .weak : text.hasSuffix("Xo") || text.hasSuffix("Xu") ? .unowned : nil
  }

  var withoutOwnership: MangledName { droppingLast(2) }

  /// The name without an ending that has no symbolic reference.
  private func droppingLast(_ count: Int) -> MangledName {
    MangledName(address: address, length: length - count, text: String(text.dropLast(count)))
  }

  /// If this names the pack `repeat each T`, the name of `T`.
  var packParameter: MangledName? { expansion(before: "_QP")?.pattern }

  /// If this names the tuple `(repeat Pattern)`, the name of the pattern and of the pack that gives the length.
  var tupleExpansion: (pattern: MangledName, pack: MangledName)? { expansion(before: "_t") }

  private func expansion(before ending: String) -> (pattern: MangledName, pack: MangledName)? {
    guard text.hasSuffix("Qp" + ending) else { return nil }
    let both: MangledName = droppingLast(2 + ending.count)
    // Each generic parameter's name starts with one of these letters, and has neither after that.
    guard let start: String.Index = both.text.lastIndex(where: { $0 == "x" || $0 == "q" }) else { return nil }
    let name = String(both.text[start...])
    let pack = MangledName(address: address + UInt(both.length - name.count), length: name.count, text: name)
    return pack.genericParameter == nil ? nil : (both.droppingLast(name.count), pack)
  }

  /// The runtime crashes when asked for a name with a parameter pack, or for a type that wraps a block.
  var isSafeToResolve: Bool {
    length > 0 && !zip(text, text.dropFirst()).contains { ["Qp", "XB", "XL"].contains("\($0)\($1)") }
  }

  /// The descriptor of the nominal type with which the name starts.
  var leadingDescriptor: UInt? {
    switch Memory.byte(address) {
    case 1: Memory.relative(address, 1)
    case 2: Memory.word(Memory.relative(address, 1))
    default: nil
    }
  }

  /// Whether this names a generic class, or an optional one. Such a value is one reference whatever its arguments.
  var isGenericClass: Bool {
    guard text.hasPrefix("?y"), text.hasSuffix("G") || text.hasSuffix("GSg"), let leadingDescriptor else {
      return false
    }
    return Memory.uint32(leadingDescriptor) & ABI.ContextDescriptorFlags.kindMask == ABI.ContextDescriptorKind.class
  }

  /// Whether this is the lowered type of a Swift closure, or an optional one, which the runtime cannot resolve.
  var isLoweredClosure: Bool {
    var name = Substring(text)
    while name.hasSuffix("Sg") { name.removeLast(2) }
    guard name.popLast() == "_" else { return false }
    // The attributes follow an `I`: substitutions, escaping, isolation, then how the context is passed.
    let attributes = String(name.reversed().prefix { $0.isLetter }.reversed())
    return attributes.indices.contains { start in
      guard attributes[start] == "I" else { return false }
      var rest = attributes[start...].dropFirst().drop { "sIP".contains($0) }
      guard rest.popFirst() == "e" else { return false }
      rest = rest.drop { $0 == "A" }
      guard let context = rest.popFirst(), "gx".contains(context) else { return false }
      return !"BCMOKWz".contains(rest.first ?? " ")
        || rest.first == "z" && !"BC".contains(rest.dropFirst().first ?? " ")
    }
  }

  /// The depth and index of the generic parameter that this names.
  var genericParameter: (depth: Int, index: Int)? {
    if text == "x" { return (0, 0) }
    let isNested = text.hasPrefix("qd")
    let numbers = text.dropFirst(isNested ? 2 : 1).split(separator: "_", omittingEmptySubsequences: false).dropLast()
      .map { $0.isEmpty ? 0 : Int($0).map { $0 + 1 } }
    guard text.hasPrefix("q"), text.hasSuffix("_"), numbers.count == (isNested ? 2 : 1),
      let first = numbers[0], let last = numbers[numbers.count - 1]
    else { return nil }
    return isNested ? (first + 1, last) : (0, first + 1)
  }
}
