import CNavvizHeap
import Foundation

/// A function or closure in someone's source.
package struct SourceFunction: Hashable, Sendable {
  fileprivate static let methodReferencePrefix: String = "method reference in "

  /// Such as `Feed.load(from:)` or `closure in FeedCoordinator.subscribe()`. It has no closure's number.
  package let name: String
  package let module: String
  /// What a symbolizer turns into a closure's first line, or into the line of a task's `await`. In an optimised build
  /// that line may be 0. A reference to a method has none, so it gets the first line of the function that makes it.
  package let location: CodeLocation

  var author: Author { Author(ofModule: module, at: location.address) }
}

extension HeapReader {
  /// The closure that a hop goes through: the app's one nearest the target, or else a library's. Nil for a field, and
  /// in a stripped binary. The first call for a closure costs a pass over its image's symbols.
  package func function(of hop: FieldHop) -> SourceFunction? { functionNames.closure(among: hop.functions) }

  /// The function around an instruction.
  package func function(at address: UInt) -> SourceFunction? { functionNames.function(at: address) }
}

/// Names functions from their symbols, each once.
final class FunctionNames {
  /// The words before which a demangled name describes a part, a copy or a thunk of the function that follows.
  private static let prepositions: Set<Substring> = ["in", "of", "for"]
  private static let accessors: Set<Substring> = ["getter", "setter", "modify", "read", "didset", "willset"]

  private let symbols = SymbolLists()
  private var functions: [UInt: SourceFunction?] = [:]
  private var closures: [UInt: SourceFunction] = [:]

  /// The function around an address. Nil for a thunk that stands for no function of the source.
  func function(at address: UInt) -> SourceFunction? {
    if let known = functions[address] { return known }
    let found: SourceFunction? = CodeLocation(address).flatMap(Self.describe)
    functions[address] = .some(found)
    return found
  }

  func closure(among addresses: [UInt]) -> SourceFunction? {
    let named: [SourceFunction] = addresses.compactMap { function(at: Self.entry(ofClosureFunction: $0)) }
    guard let chosen: SourceFunction = named.last(where: { $0.author == .app }) ?? named.last else { return nil }
    if let known = closures[chosen.location.address] { return known }
    let isMethodReference: Bool = chosen.name.hasPrefix(SourceFunction.methodReferencePrefix)
    let location: CodeLocation =
      (isMethodReference ? function(around: chosen.location) : body(ofForwarder: chosen.location)) ?? chosen.location
    let closure = SourceFunction(name: chosen.name, module: chosen.module, location: location)
    closures[chosen.location.address] = closure
    return closure
  }

  /// The function in which a task goes on at an address, with the location of its `await`.
  ///
  /// The part that a call returns to, whose symbol ends in `TQ1_`, may have no line. The part after it, `TY2_`, has.
  func function(resumingAt address: UInt) -> SourceFunction? {
    guard let function: SourceFunction = function(at: address) else { return nil }
    let symbol: Substring = function.location.symbol?.dropLast() ?? ""
    let digits: Substring = symbol.suffix(symbol.reversed().prefix(while: \.isNumber).count)
    let stem: Substring = symbol.dropLast(digits.count)
    guard stem.hasSuffix("TQ"), let number = Int(digits),
      let next: CodeLocation = location(of: "\(stem.dropLast())Y\(number + 1)_", inImageAt: address)
    else { return function }
    return SourceFunction(name: function.name, module: function.module, location: next)
  }

  /// An async closure points to a record that starts with the distance to its code.
  private static func entry(ofClosureFunction address: UInt) -> UInt {
    guard let symbol: String = CodeLocation(address)?.symbol, withoutCopyNumber(symbol).hasSuffix("Tu") else {
      return address
    }
    return Memory.relative(address)
  }

  /// A forwarder unpacks a closure's context and has no line. Its symbol is that of the closure's body, and `TA`.
  private func body(ofForwarder location: CodeLocation) -> CodeLocation? {
    guard let symbol: String = location.symbol.map(Self.withoutCopyNumber), symbol.hasSuffix("TA") else { return nil }
    return self.location(of: String(symbol.dropLast(2)), inImageAt: location.address)
  }

  /// A closure's symbol starts with that of the function that it is in, which has an `F` or an `f` near its end.
  private func function(around closure: CodeLocation) -> CodeLocation? {
    guard let symbol: String = closure.symbol else { return nil }
    let start = String(symbol.prefix { $0 != "F" && $0 != "f" })
    let outer: [NavvizSymbol] = symbols.symbols(inImageAt: closure.address, prefix: start, suffix: "").filter {
      symbol.hasPrefix(String(cString: $0.name))
    }
    return outer.min { strlen($0.name) < strlen($1.name) }.flatMap { CodeLocation($0.address) }
  }

  private func location(of symbol: String, inImageAt address: UInt) -> CodeLocation? {
    symbols.symbols(inImageAt: address, prefix: symbol, suffix: symbol)
      .first { String(cString: $0.name) == symbol }.flatMap { CodeLocation($0.address) }
  }

  /// The compiler ends the symbol of a second copy of a function with a dot and a number.
  private static func withoutCopyNumber(_ symbol: String) -> String { String(symbol.prefix { $0 != "." }) }

  private static func describe(_ location: CodeLocation) -> SourceFunction? {
    guard let text: String = location.symbol.map(withoutCopyNumber).flatMap(CodeLocation.demangle) else { return nil }
    var words: [Substring] = text[...].splitOutsideBrackets(at: " ")
    guard !words.contains("thunk") else { return nil }
    // A witness is named `protocol witness for P.f() in conformance T : P in Module`.
    if let end: Int = words.firstIndex(of: "conformance") { words = Array(words[..<end].dropLast()) }
    let start: Int = words.lastIndex(where: prepositions.contains).map { $0 + 1 } ?? 0
    // The compiler writes `self.method` as two closures, one inside the other.
    let isMethodReference: Bool =
      words.filter { $0 == "implicit" }.count > 1 && words.first { $0 == "implicit" || $0 == "closure" } == "implicit"
    let prefix: String =
      isMethodReference ? SourceFunction.methodReferencePrefix : words.contains("closure") ? "closure in " : ""
    guard let name: DottedName = words[start...].lazy.compactMap(DottedName.init).first else {
      // Top-level code has only its module for a name, and a global's initializer only the global.
      guard !prefix.isEmpty, let context: Substring = words.last else { return nil }
      return SourceFunction(name: prefix + context, module: String(context), location: location)
    }
    return SourceFunction(name: prefix + sourceName(of: name), module: name.module, location: location)
  }

  private static func sourceName(of name: DottedName) -> String {
    var parts: [Substring] = name.parts
    if parts.count > 1, let last = parts.last, accessors.contains(last) { parts.removeLast() }
    let path: String = parts.map { $0.plainName == "__allocating_init" ? "init" : $0.plainName }.joined(separator: ".")
    guard let last: Substring = parts.last, last.hasSuffix(")") else { return path }
    // The parameters are the last group in brackets, after a private name and generic parameters.
    let signature: Substring = last.first == "(" ? last.drop { $0 != ")" }.dropFirst() : last
    guard signature.contains("(") else { return path }
    let labels: [String] = signature.bracketedItems(from: "(").map { parameter in
      let label: Substring = parameter.prefix { $0.isLetter || $0.isNumber || $0 == "_" }
      return parameter.dropFirst(label.count).first == ":" ? "\(label):" : "_:"
    }
    return "\(path)(\(labels.joined()))"
  }
}
