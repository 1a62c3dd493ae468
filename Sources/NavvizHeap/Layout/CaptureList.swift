import CNavvizHeap

/// What a closure's context, or a box, holds, as its capture descriptor says.
final class CaptureList {
  /// Where a context finds one of its generic arguments.
  private struct Source {
    let depth: Int
    let index: Int
    /// `B0` is a binding, `R0` the class of a capture, `M0` a captured metatype, `G0…_` a generic argument.
    let recipe: Substring
    let isPack: Bool
  }

  /// Where a captured value keeps its references, and the room that it takes.
  private typealias Capture = (slots: [Slot], size: Int, alignment: Int)

  private static let argumentLimit: Int = 16
  /// A longer pack's length was read from freed memory.
  private static let packLimit: UInt = 256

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
      let name = MangledName(Memory.relative(descriptor, record))
      let recipe: Substring = Memory.string(Memory.relative(descriptor, record + 4))[...]
      // A pack has a second source for its length, and has no recipe if it comes from a captured object's class.
      let pack: MangledName? = recipe.first == "B" ? name.packParameter : nil
      return (pack ?? name).genericParameter.map {
        Source(depth: $0.depth, index: $0.index, recipe: recipe, isPack: pack != nil)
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
    // The place of a capture after a pack depends on that pack too.
    var dependsOnPack: Bool = false
    for name in captures {
      let expanded: Capture? = describe(expansion: name, in: context, offsets, table)
      dependsOnPack = dependsOnPack || expanded != nil
      guard
        let capture = expanded ?? describe(name, table: table, resolve: { resolve($0, in: context, offsets, table) })
      else {
        slots.append(Slot(.unknown, offset: end))
        break
      }
      let offset = Memory.aligned(end, to: capture.alignment)
      offsets.append(offset)
      slots += capture.slots.map { (dependsOnPack ? $0.inside(.pack) : $0).nested(at: offset) }
      end = offset + capture.size
    }
    return ObjectLayout(.fixed(isBoxOfVariable ? slots.map { $0.nested(at: 0, under: .capturedVariable) } : slots))
  }

  /// A closure that captures one `var` has its box for a context. A lone constant that is an optional object or a
  /// collection would be the context itself.
  private var isBoxOfVariable: Bool {
    guard captures.count == 1, !isGeneric, let name: String = captures.first?.text else { return false }
    return name.hasSuffix("Sg") || ["Say", "SDy", "Shy"].contains(where: name.hasPrefix)
  }

  /// A captured pack is a tuple, which the runtime cannot resolve. So its pattern is resolved once for each element.
  private func describe(expansion name: MangledName, in context: UInt, _ offsets: [Int], _ table: LayoutTable)
    -> Capture?
  {
    guard let (pattern, pack) = name.tupleExpansion, let parameter = pack.genericParameter,
      let source: Source = sources.first(where: { $0.isPack && ($0.depth, $0.index) == parameter }),
      let count: Int = types(inPack: source, of: context)?.count
    else { return nil }
    var tuple: Capture = ([], 0, 1)
    for position in 0..<count {
      let resolveElement = { self.resolve($0, in: context, offsets, table, packPosition: position) }
      guard let element: Capture = describe(pattern, table: table, resolve: resolveElement) else { return nil }
      let offset: Int = Memory.aligned(tuple.size, to: element.alignment)
      tuple.slots += element.slots.map { $0.nested(at: offset) }
      tuple.size = offset + element.size
      tuple.alignment = max(tuple.alignment, element.alignment)
    }
    return tuple
  }

  /// The unchecked addresses of a pack's types. A pack on the heap has its lowest bit set, and its length before it.
  private func types(inPack source: Source, of context: UInt) -> [UInt]? {
    guard let binding = Int(source.recipe.dropFirst()),
      let pack: UInt = Memory.checkedWord(context &+ UInt(start + binding * Memory.wordSize)), pack & 1 == 1,
      let count: UInt = Memory.checkedWord((pack - 1) &- UInt(Memory.wordSize)), count <= Self.packLimit
    else { return nil }
    let types: [UInt] = Memory.checkedWords(pack - 1, size: Int(count) * Memory.wordSize)
    return types.count == count ? types : nil
  }

  private func describe(_ name: MangledName, table: LayoutTable, resolve: (MangledName) -> Metadata?) -> Capture? {
    let word = Memory.wordSize
    if let ownership = name.ownership {
      let referent = name.withoutOwnership
      guard let size = referent.isGenericClass ? word : resolve(referent)?.size else { return nil }
      return ([Slot(ownership == .weak ? .weak : .unowned)], size, word)
    }
    let isBox = name.text.hasSuffix("Xx") || name.text.hasSuffix("XX")
    if isBox { return ([Slot(.strong).nested(at: 0, under: .capturedVariable)], word, word) }
    if name.isGenericClass { return ([Slot(.strong)], word, word) }
    if isClassBoundParameter(name) { return ([Slot(.strong)], word, word) }
    if name.text.hasSuffix("XMt") { return ([], 0, 1) }
    if name.text.hasSuffix("XMT") { return ([], word, word) }
    if name.isLoweredClosure { return ([Slot(.closure)], 2 * word, word) }
    guard let type = resolve(name), type.hasWitnesses else { return nil }
    // Only a generic parameter's value is sure to be stored as its metadata says.
    let mayBeLowered: Bool = type.kind == .function || LayoutTable.holdsConcreteMetatype(type)
    guard !mayBeLowered || name.genericParameter != nil else { return nil }
    return (table.slots(of: type), type.size, type.alignment)
  }

  /// Whether a capture's type is a generic parameter that is known to be a class. A context that stores a value of
  /// any other parameter has a binding for it, since it could not be laid out or destroyed without.
  private func isClassBoundParameter(_ name: MangledName) -> Bool {
    guard bindingCount == 0, !sources.isEmpty else { return false }
    return name.genericParameter != nil
  }

  /// - Parameter packPosition: Which of its types each pack stands for.
  private func resolve(
    _ name: MangledName, in context: UInt, _ offsets: [Int], _ table: LayoutTable, packPosition: Int? = nil
  ) -> Metadata? {
    func argument(from source: Source) -> Metadata? {
      guard source.isPack else { return follow(source.recipe, in: context, offsets, table) }
      guard let packPosition else { return nil }
      return types(inPack: source, of: context)?.dropFirst(packPosition).first.flatMap(table.checkedType)
    }
    guard name.isSafeToResolve else { return nil }
    // The runtime wants a generic environment: the number of levels, the running count of parameters on each level,
    // and a byte for each parameter that says it has an argument. An argument that is not known yet stays null.
    var counts: [UInt16] = []
    var arguments: [UInt] = []
    for depth in 0..<(sources.map { $0.depth + 1 }.max() ?? 0) {
      let level = sources.filter { $0.depth == depth }
      for index in 0..<(level.map { $0.index + 1 }.max() ?? 0) {
        arguments.append(level.first { $0.index == index }.flatMap(argument)?.address ?? 0)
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
