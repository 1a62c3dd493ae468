import CNavvizHeap

/// What a closure's context, or a box, holds, as its capture descriptor says.
final class CaptureList {
  /// Where a context finds one of its generic arguments.
  private struct Source {
    let depth: Int
    let index: Int
    /// `B0` is a binding, `R0` the class of a capture, `M0` a captured metatype, `G0…_` a generic argument.
    let recipe: Substring
  }

  private static let argumentLimit: Int = 16

  private let start: Int
  private let bindingCount: Int
  private let captures: [MangledName]
  private let sources: [Source]

  init?(context type: Metadata) {
    let descriptor = Memory.word(type.address, 16)
    guard descriptor != 0, navviz_is_in_image(descriptor) else { return nil }
    let captureCount = Memory.uint32(descriptor)
    start = Memory.uint32(type.address, 8)
    bindingCount = Memory.uint32(descriptor, 8)
    captures = (0..<captureCount).map { MangledName(Memory.relative(descriptor, 12 + $0 * 4)) }
    sources = (0..<Memory.uint32(descriptor, 4)).compactMap { index in
      let record = 12 + captureCount * 4 + index * 8
      return MangledName(Memory.relative(descriptor, record)).genericParameter.map {
        Source(depth: $0.depth, index: $0.index, recipe: Memory.string(Memory.relative(descriptor, record + 4))[...])
      }
    }
  }

  /// A recipe numbers the captures after the closure's own arguments, and the descriptor does not say how many those
  /// are. This is the least number for which each recipe leads to a capture of the right sort.
  private lazy var argumentCount: Int =
    (0...Self.argumentLimit).first { count in sources.allSatisfy { fits($0.recipe, afterArguments: count) } } ?? 0

  private func fits(_ recipe: Substring, afterArguments count: Int) -> Bool {
    let origin: Substring = recipe.drop { $0 == "G" || $0.isNumber }
    guard origin.first == "R" || origin.first == "M", let number = Int(origin.dropFirst().prefix { $0.isNumber }) else {
      return true
    }
    guard captures.indices.contains(number - count) else { return false }
    let capture: MangledName = captures[number - count]
    return origin.first == "R" ? capture.isGenericClass : capture.text.hasSuffix("XMT")
  }

  var isGeneric: Bool { !sources.isEmpty }

  /// Lays the captures out one after another, up to the first whose size is not known.
  func layout(of context: UInt, table: LayoutTable) -> ObjectLayout {
    var slots: [Slot] = []
    var offsets: [Int] = []
    var end = start + bindingCount * Memory.wordSize
    for name in captures {
      guard let capture = describe(name, table: table, resolve: { resolve($0, in: context, offsets, table) }) else {
        slots.append(Slot(.unknown, offset: end))
        break
      }
      let offset = Memory.aligned(end, to: capture.alignment)
      offsets.append(offset)
      slots += capture.slots.map { $0.nested(at: offset) }
      end = offset + capture.size
    }
    return ObjectLayout(.fixed(slots))
  }

  private func describe(
    _ name: MangledName, table: LayoutTable, resolve: (MangledName) -> Metadata?
  ) -> (slots: [Slot], size: Int, alignment: Int)? {
    let word = Memory.wordSize
    if let ownership = name.ownership {
      let referent = name.withoutOwnership
      guard let size = referent.isGenericClass ? word : resolve(referent)?.size else { return nil }
      return ([Slot(ownership == .weak ? .weak : .unowned)], size, word)
    }
    let isBox = name.text.hasSuffix("Xx") || name.text.hasSuffix("XX")
    if isBox || name.isGenericClass { return ([Slot(.strong)], word, word) }
    if isClassBoundParameter(name) { return ([Slot(.strong)], word, word) }
    if name.text.hasSuffix("XMt") { return ([], 0, 1) }
    if name.text.hasSuffix("XMT") { return ([], word, word) }
    if name.isLoweredClosure { return ([Slot(.closure)], 2 * word, word) }
    guard let type = resolve(name), type.kind != .function, !LayoutTable.holdsConcreteMetatype(type) else { return nil }
    return (table.slots(of: type), type.size, type.alignment)
  }

  /// Whether a capture's type is a generic parameter that is known to be a class. A context that stores a value of
  /// any other parameter has a binding for it, since it could not be laid out or destroyed without.
  private func isClassBoundParameter(_ name: MangledName) -> Bool {
    guard bindingCount == 0, !sources.isEmpty else { return false }
    return name.genericParameter != nil
  }

  private func resolve(_ name: MangledName, in context: UInt, _ offsets: [Int], _ table: LayoutTable) -> Metadata? {
    guard name.isSafeToResolve else { return nil }
    // The runtime wants a generic environment: the number of levels, the running count of parameters on each level,
    // and a byte for each parameter that says it has an argument. An argument that is not known yet stays null.
    var counts: [UInt16] = []
    var arguments: [UInt] = []
    for depth in 0..<(sources.map { $0.depth + 1 }.max() ?? 0) {
      let level = sources.filter { $0.depth == depth }
      for index in 0..<(level.map { $0.index + 1 }.max() ?? 0) {
        let recipe = level.first { $0.index == index }?.recipe
        arguments.append(recipe.flatMap { follow($0, in: context, offsets, table) }?.address ?? 0)
      }
      counts.append(UInt16(arguments.count))
    }
    let environment = [UInt16(counts.count), 0] + counts + [UInt16](repeating: 0x8080, count: arguments.count + 1)
    return Metadata(trusted: navviz_type_in_environment(name.address, name.length, environment, arguments + [0]))
  }

  private func follow(_ recipe: Substring, in context: UInt, _ offsets: [Int], _ table: LayoutTable) -> Metadata? {
    let digits = recipe.dropFirst().prefix { $0.isNumber }
    guard var number = Int(digits) else { return nil }
    if recipe.first == "R" || recipe.first == "M" { number -= argumentCount }
    let captured = offsets.indices.contains(number) ? Memory.checkedWord(context &+ UInt(offsets[number])) : nil
    switch recipe.first {
    case "B":
      return Memory.checkedWord(context &+ UInt(start + number * Memory.wordSize)).flatMap(table.checkedType)
    case "M":
      return captured.flatMap(table.checkedType)
    case "R":
      // The recipe means the capture's declared class, of which the object may be a subclass.
      let type = captured.flatMap(Memory.checkedWord).map(navviz_mask_isa).flatMap(table.checkedType)
      guard let type, type.kind == .class else { return nil }
      return type.lineage.first { $0.descriptor == captures[number].leadingDescriptor }
    case "G":
      let owner = follow(recipe.dropFirst(1 + digits.count).dropLast(), in: context, offsets, table)
      guard let owner, [.class, .struct, .enum].contains(owner.kind) else { return nil }
      return owner.genericArgument(number).flatMap { table.checkedType($0.address) }
    default:
      return nil
    }
  }
}
