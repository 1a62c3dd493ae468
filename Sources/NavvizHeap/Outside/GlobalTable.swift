import CNavvizHeap

/// A global or static variable of the app.
final class GlobalVariable {
  /// Ends the symbol of an object that the optimiser has put into the image, in place of a global that refers to it.
  static let staticObjectSuffix: String = "_WZTv_"

  let address: UInt
  let size: Int
  let name: GlobalName
  /// Nil if its type was not found.
  let layout: ObjectLayout?
  /// Whether it could be `weak` or `unowned`, which its symbol does not show.
  let mayNotOwn: Bool
  /// The address of an object in the image, which follows the word that guards its initialization.
  let staticObject: UInt?

  init?(_ symbol: NavvizSymbol, size: Int, table: LayoutTable) {
    let original = String(cString: symbol.name)
    let isObject: Bool = original.hasSuffix(Self.staticObjectSuffix)
    // The demangler gives the whole name only for a variable, so the symbol is made that of one of type `()`.
    let mangled: String = isObject ? original.dropLast(Self.staticObjectSuffix.count) + "ytvp" : original
    staticObject = isObject ? symbol.address + UInt(Memory.wordSize) : nil
    guard let variable = VariableSymbol(mangled), let dotted = DottedName(variable.name),
      !Author.isRecorder(module: dotted.module)
    else { return nil }
    address = symbol.address
    self.size = size
    name = GlobalName(
      name: dotted.parts.map(\.plainName).joined(separator: "."), module: dotted.module,
      isStatic: dotted.parts.count > 1, isCollection: SpelledTypes.isCollection(variable.type))
    let slots: [Slot]? = SpelledTypes(table: table, image: symbol.address).slots(of: variable.type)
    // A value whose size only the runtime knows is kept elsewhere if it is large.
    layout = slots.flatMap { $0.allSatisfy { $0.end <= size } ? ObjectLayout(.fixed($0)) : nil }
    let isOneReference: Bool =
      slots.map { ObjectLayout.Element(slots: $0, stride: 0, alignment: 0).isOneReference } ?? false
    let isSingleton: Bool = variable.name.hasPrefix(variable.type + ".")
    mayNotOwn = isOneReference && slots?.first?.fields.hops.isEmpty == true && !name.isCollection && !isSingleton
  }
}

/// Lists the app's globals from their symbols. It runs no initializer: a global that was never used is zeros.
final class GlobalTable {
  /// No more of a variable than this is searched for addresses.
  private static let sizeLimit: Int = 4_096

  private let table: LayoutTable
  private var variables: [UInt: GlobalVariable?] = [:]

  init(table: LayoutTable) { self.table = table }

  /// The variables that hold something like an address now, in the order of their names.
  func variablesInUse() -> [GlobalVariable] {
    var found: [GlobalVariable] = []
    for image in SymbolLists.appImages {
      let symbols: [NavvizSymbol] = ["vp", "vpZ", GlobalVariable.staticObjectSuffix].flatMap {
        table.symbols.symbols(inImageAt: image, suffix: $0)
      }
      for symbol in symbols {
        let size: Int = min(symbol.size, Self.sizeLimit)
        guard Memory.checkedWords(symbol.address, size: size).contains(where: Memory.mayBeAddress) else { continue }
        let variable: GlobalVariable? = variables[symbol.address] ?? GlobalVariable(symbol, size: size, table: table)
        variables[symbol.address] = .some(variable)
        if let variable { found.append(variable) }
      }
    }
    return found.sorted { ($0.name.name, $0.name.module) < ($1.name.name, $1.name.module) }
  }
}
