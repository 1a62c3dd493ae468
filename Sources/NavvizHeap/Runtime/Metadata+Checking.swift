import CNavvizHeap

extension Metadata {
  /// Accepts an address only if it is metadata in every way that can be checked.
  ///
  /// The address may have been read from an object that another thread had freed, so every read here goes through the
  /// kernel, and every pointer that will be followed later must lead where the compiler would have put it.
  init?(checking address: UInt, depth: Int = 0) {
    func word(_ offset: Int, from base: UInt = address) -> UInt {
      Memory.checkedWord(base &+ UInt(bitPattern: offset)) ?? 0
    }
    func isType(_ address: UInt) -> Bool { Metadata(checking: address, depth: depth + 1) != nil }
    func isDescriptor(_ address: UInt, ofKind kind: Int) -> Bool {
      address % 4 == 0 && navviz_is_in_image(address) && word(0, from: address) & 0x1F == kind
    }
    guard depth < 64, address % 8 == 0, Memory.checkedWord(address) != nil else { return nil }
    self.init(trusted: address)
    let hasDestructor = navviz_is_in_image(word(-16))
    let hasWitnesses = [0, 8, 16].allSatisfy { navviz_is_in_image(word($0, from: word(-8))) }

    let isValid =
      switch kind {
      case .class:
        hasDestructor && hasWitnesses && word(64, from: word(-8)) == 8
          && isDescriptor(descriptor, ofKind: Self.classDescriptorKind)
          && (navviz_class_descriptor(word(8)) == 0 ? navviz_is_root_or_foreign(word(8)) : isType(word(8)))
      case .context, .errorBox: hasDestructor && navviz_is_in_image(address)
      case .genericBox: hasDestructor && isType(word(16))
      case .struct: hasWitnesses && isDescriptor(word(8), ofKind: Self.classDescriptorKind + 1)
      case .enum, .optional: hasWitnesses && isDescriptor(word(8), ofKind: Self.classDescriptorKind + 2)
      case .tuple: hasWitnesses && word(8) < 256 && (0..<Int(word(8))).allSatisfy { isType(word(24 + $0 * 16)) }
      case .parameterizedExistential: hasWitnesses && navviz_is_in_image(word(8))
      case nil: false
      default: hasWitnesses && Memory.checkedWord(address &+ 8) != nil
      }
    guard isValid else { return nil }
  }
}
