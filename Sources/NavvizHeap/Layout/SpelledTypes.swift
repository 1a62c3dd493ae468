import CNavvizHeap
import Foundation

/// Finds the types that only a symbol spells: those of globals, and of fields that reflection hides.
struct SpelledTypes {
  /// What follows a generic type's name in a mangled name, and the types that its parameters stand for.
  private struct Binding {
    let mangled: [UInt8]
    let arguments: [Metadata]
  }

  private static let collections: [String] = ["Array", "ContiguousArray", "Set", "Dictionary"].map { "Swift.\($0)<" }
  /// The marks of a class, a struct and an enum in a mangled name. A demangled name does not say which it is.
  private static let kinds: [String] = ["C", "V", "O"]
  /// The lock that a `Mutex` keeps before its value takes 32 bits, on Linux and on Apple's platforms.
  private static let lockSize: Int = 4

  let table: LayoutTable
  /// An address in the image that has the symbol, and so has any private type that it names.
  let image: UInt
  /// The type whose generic parameters a spelling may use.
  var owner: Metadata?
  /// Whether a type that the runtime does not find is looked for among the symbols of all the app's images.
  var findsNoncopyableTypes: Bool = false

  static func isCollection(_ spelling: Substring) -> Bool { collections.contains(where: spelling.hasPrefix) }

  /// Where a value of a type keeps its references, or nil if the type was not found.
  func slots(of spelling: Substring) -> [Slot]? {
    if spelling.hasPrefix("Synchronization.Mutex<") {
      guard let value: Substring = spelling.bracketedItems(from: "<").first else { return nil }
      let offset: Int = Memory.aligned(Self.lockSize, to: type(value)?.alignment ?? Memory.wordSize)
      return slots(of: value)?.map { $0.nested(at: offset) }
    }
    // An atomic value is a number or a pointer that holds nothing.
    if spelling.hasPrefix("Synchronization.Atomic<") { return [] }
    if let type: Metadata = type(spelling) { return table.slots(of: type) }
    // A collection's storage tells its own elements.
    return Self.isCollection(spelling) ? [Slot(.strong)] : nil
  }

  func type(_ spelling: Substring) -> Metadata? {
    let words: [Substring] = spelling.splitOutsideBrackets(at: " ")
    // All of Swift's own closures are laid out alike.
    if words.contains("->") { return spelling.hasPrefix("@convention") ? nil : Metadata((() -> Void).self) }
    guard words.count == 1 else { return nil }
    if spelling == "Any" { return Metadata(Any.self) }
    if spelling == "Swift.AnyObject" { return Metadata(AnyObject.self) }
    if spelling.utf8.count == 1 { return parameter(spelling) }
    guard spelling.first == "(" else { return nominalType(spelling) }
    guard spelling.last == ")", let elements: [Metadata] = types(spelling.bracketedItems(from: "(")) else { return nil }
    guard elements.count > 1 else { return elements.first ?? Metadata(Void.self) }
    return resolve(Array(("x_" + Self.parameters(elements.count).dropFirst() + "t").utf8), arguments: elements)
  }

  private func types(_ spellings: [Substring]) -> [Metadata]? {
    let found: [Metadata] = spellings.compactMap { spelling in
      let label: Substring = spelling.prefix { $0.isLetter || $0.isNumber || $0 == "_" }
      let rest: Substring = spelling.dropFirst(label.count)
      return type(rest.hasPrefix(": ") ? rest.dropFirst(2) : spelling)
    }
    return found.count == spellings.count ? found : nil
  }

  /// The demangler calls the parameters of the outermost generic type A, B and so on.
  private func parameter(_ spelling: Substring) -> Metadata? {
    guard let letter: UInt8 = spelling.utf8.first, letter >= UInt8(ascii: "A"), let owner else { return nil }
    let argument: UInt = owner.genericArguments + UInt(letter - UInt8(ascii: "A")) * UInt(Memory.wordSize)
    return Memory.checkedWord(argument).flatMap(table.checkedType)
  }

  private func nominalType(_ spelling: Substring) -> Metadata? {
    let parts: [Substring] = spelling.splitOutsideBrackets(at: ".")
    guard parts.count >= 2, let binding: Binding = binding(of: parts.dropFirst()) else { return nil }
    let path: [Substring] = parts.map { $0.prefix { $0 != "<" } }
    if parts.contains(where: { $0.first == "(" }) { return describedType(path, binding: binding) }
    return namedType(path, binding: binding) ?? (findsNoncopyableTypes ? describedType(path, binding: binding) : nil)
  }

  /// The generic arguments of a type and of those that enclose it.
  private func binding(of parts: ArraySlice<Substring>) -> Binding? {
    var arguments: [Metadata] = []
    var lists: [String] = []
    for part in parts {
      var list: String = ""
      for item in part.last == ">" ? part.bracketedItems(from: "<") : [] {
        if let number = Int(item), number >= 0 {
          list += number == 0 ? "$_" : "$\(number - 1)_"
        } else {
          guard let argument: Metadata = type(item) else { return nil }
          list += Self.parameter(at: arguments.count)
          arguments.append(argument)
        }
      }
      lists.append(list)
    }
    let isGeneric: Bool = lists.contains { !$0.isEmpty }
    return Binding(mangled: isGeneric ? Array("y\(lists.joined(separator: "_"))G".utf8) : [], arguments: arguments)
  }

  private func namedType(_ path: [Substring], binding: Binding) -> Metadata? {
    let module: String = path[0] == "Swift" ? "s" : path[0] == "__C" ? "So" : "\(path[0].utf8.count)\(path[0])"
    var name: String = module
    for part in path.dropFirst().dropLast() {
      let start: String = "\(name)\(part.utf8.count)\(part)"
      guard let kind: String = Self.kinds.first(where: { resolve(Array((start + $0).utf8), arguments: []) != nil })
      else { return nil }
      name = start + kind
    }
    let last: Substring = path[path.count - 1].plainName
    name += "\(last.utf8.count)\(last)"
    let endings: [String] = binding.mangled.isEmpty ? Self.kinds + ["_p"] : Self.kinds
    return endings.lazy.compactMap { resolve(Array((name + $0).utf8) + binding.mangled, arguments: binding.arguments) }
      .first
  }

  /// The runtime cannot find a private or noncopyable type by name, so the name given to it points to the descriptor.
  private func describedType(_ path: [Substring], binding: Binding) -> Metadata? {
    let name: Substring = path[path.count - 1].plainName
    let wanted: String = "nominal type descriptor for \(path.joined(separator: "."))"
    let images: [UInt] = [image] + (findsNoncopyableTypes ? SymbolLists.appImages : [])
    let descriptor: NavvizSymbol? = images.lazy.flatMap { table.symbols.symbols(inImageAt: $0, suffix: "Mn") }
      .first { symbol in
        Memory.string(Memory.relative(symbol.address, ABI.ContextDescriptor.name)) == name
          && CodeLocation.demangle(String(cString: symbol.name)) == wanted
      }
    guard let descriptor else { return nil }
    // The descriptor's address is the word before the name, and so 9 bytes before the distance that leads to it.
    let reference: [UInt8] = [ABI.SymbolicReferenceKind.indirectContext] + withUnsafeBytes(of: Int32(-9), Array.init)
    return resolve(reference + binding.mangled, after: descriptor.address, arguments: binding.arguments)
  }

  /// The mangled names of the first generic parameters.
  private static func parameters(_ count: Int) -> String { (0..<count).map(parameter(at:)).joined() }

  private static func parameter(at index: Int) -> String { index == 0 ? "x" : index == 1 ? "q_" : "q\(index - 2)_" }

  private func resolve(_ name: [UInt8], after word: UInt = 0, arguments: [Metadata]) -> Metadata? {
    // One level of parameters, their number, and a byte for each that says it has an argument.
    let environment: [UInt16] = [1, 0, UInt16(arguments.count)] + Array(repeating: 0x8080, count: arguments.count + 1)
    let bytes: [UInt8] = withUnsafeBytes(of: word, Array.init) + name + [0]
    return bytes.withUnsafeBytes { buffer in
      let start = UInt(bitPattern: buffer.baseAddress) + UInt(Memory.wordSize)
      return Metadata(
        trusted: navviz_type_in_environment(start, name.count, environment, arguments.map(\.address) + [0]))
    }
  }
}
