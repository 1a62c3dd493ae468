import CNavvizHeap
import Foundation

/// An address in an executable or a library, with what its symbol table says of it.
package struct CodeLocation: Hashable, Sendable {
  /// The path of the executable or library.
  package let image: String
  /// The address in that file, before the loader moved it.
  package let offset: Int
  package let address: UInt

  package init?(_ address: UInt) {
    let found = navviz_image_at(address)
    guard let path = found.path else { return nil }
    image = String(cString: path)
    offset = Int(bitPattern: address &- found.base)
    self.address = address
  }

  package var isInSystemLibrary: Bool { ImagePath.isOfSystem(image) }

  /// The mangled name of the function or variable. The first one asked of an image costs a pass over its symbols.
  package var symbol: String? { navviz_symbol_at(address).map { String(cString: $0) } }

  /// A mangled name in the source's words.
  package static func demangle(_ symbol: String) -> String? {
    guard let text = navviz_demangle(symbol) else { return nil }
    defer { free(text) }
    return String(cString: text)
  }

  /// What the mangled names of a class's methods, and of the closures in them, start with. Nil if it has no symbols.
  package static func symbolPrefix(ofMembersOf type: AnyClass) -> String? {
    // The metadata of a class that Objective-C declares is a wrapper of two words.
    guard Metadata(type).kind == .class else { return nil }
    let descriptor = navviz_class_descriptor(navviz_declared_class(Metadata(type).address))
    // This suffix marks a type's descriptor.
    guard let symbol = CodeLocation(descriptor)?.symbol, symbol.hasSuffix("Mn") else { return nil }
    return String(symbol.dropLast(2))
  }
}
