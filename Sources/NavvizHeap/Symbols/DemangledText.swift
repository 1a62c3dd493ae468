import Foundation

extension Substring {
  /// Splits a demangled name at each separator that is outside all brackets.
  func splitOutsideBrackets(at separator: Unicode.Scalar) -> [Substring] {
    var parts: [Substring] = []
    var start: Index = startIndex
    var depth: Int = 0
    var previous: Unicode.Scalar = " "
    for index in unicodeScalars.indices {
      let letter: Unicode.Scalar = unicodeScalars[index]
      if letter == separator, depth == 0 {
        parts.append(self[start..<index])
        start = unicodeScalars.index(after: index)
      }
      let isArrow: Bool = letter == ">" && previous == "-"
      if letter == "(" || letter == "<" || letter == "[" { depth += 1 }
      if letter == ")" || letter == "]" || letter == ">" && !isArrow { depth = Swift.max(0, depth - 1) }
      previous = letter
    }
    return (parts + [self[start...]]).filter { !$0.isEmpty }
  }

  /// The items of a list in brackets, which starts at the first `opening` and ends this text.
  func bracketedItems(from opening: Character) -> [Substring] {
    drop { $0 != opening }.dropFirst().dropLast().splitOutsideBrackets(at: ",").map { $0.drop { $0 == " " } }
  }

  /// A type without the lists of generic parameters and requirements before it, such as `<A where A: Kit.Item>`.
  var withoutGenericSignature: Substring {
    var depth: Int = 0
    var previous: Character = " "
    return drop { letter in
      defer { previous = letter }
      if letter == "<" { depth += 1 }
      let isInSignature: Bool = depth > 0
      if letter == ">", previous != "-" { depth -= 1 }
      return isInSignature
    }
  }

  /// One part of a dotted name, without a private name's file, generic arguments or parameters.
  var plainName: Substring {
    first == "(" ? dropFirst().prefix { $0 != " " && $0 != ")" } : prefix { $0 != "<" && $0 != "(" }
  }
}

/// A demangled name such as `(extension in App):Kit.Feed.(cache in _8F2C)`, taken apart.
struct DottedName {
  /// The module whose source has the declaration.
  let module: String
  /// The enclosing types, and then the declaration.
  let parts: [Substring]

  init?(_ text: Substring) {
    let extensionPrefix: String = "(extension in "
    let isInExtension: Bool = text.hasPrefix(extensionPrefix)
    let all: [Substring] = (isInExtension ? text.drop { $0 != ":" }.dropFirst() : text).splitOutsideBrackets(at: ".")
    guard all.count >= 2 else { return nil }
    module = String(isInExtension ? text.dropFirst(extensionPrefix.count).prefix { $0 != ")" } : all[0])
    parts = Array(all.dropFirst())
  }
}

/// The name and the type in a variable's symbol, such as `static App.Analytics.shared : App.Analytics`.
struct VariableSymbol {
  let name: Substring
  let type: Substring

  init?(_ symbol: String) {
    guard let words: [Substring] = CodeLocation.demangle(symbol)?[...].splitOutsideBrackets(at: " "),
      let colon: Int = words.firstIndex(of: ":"), colon > 0
    else { return nil }
    name = words[colon - 1]
    type = words[(colon + 1)...].joined(separator: " ")[...]
  }
}
