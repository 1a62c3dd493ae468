import CNavvizHeap
import Foundation

/// An instance of one of the app's classes that a scan has read, such as a screen's view model.
package struct NearObject {
  package let address: UInt
  /// The nearest such instance on the path to it.
  package let enclosing: UInt?
  package let path: HeapPath
  let names: ClassNames

  package var type: String { names.plain }
  package var qualifiedType: String { names.qualified }
  /// The address of its class's metadata.
  package var typeAddress: UInt { names.address }
}

extension HeapReader {
  /// Whether a live object of the same class is still at an object's address. It writes nothing, and is always safe.
  ///
  /// False is certain. True may mean a new object of that class, since the allocator reuses addresses at once.
  package func mayBeAlive(_ object: NearObject) -> Bool {
    table.classOfObject(at: object.address).flatMap(table.names(ofClass:)) === object.names
      && navviz_counts(object.address, true).is_alive
  }

  /// How many bytes an object's header and stored properties take.
  package static func instanceSize(of object: AnyObject) -> Int {
    navviz_instance_size(Metadata(type(of: object)).address)
  }

  /// The number of strong references to the Swift object at an address.
  package func strongCount(ofObjectAt address: UInt) -> Int { navviz_counts(address, true).strong }

  /// The class of the live Swift object at an address, which may be anything.
  package func swiftClass(ofObjectAt address: UInt) -> AnyClass? {
    guard let type: Metadata = table.classOfObject(at: address), navviz_counts(address, true).is_alive else {
      return nil
    }
    return unsafeBitCast(type.address, to: Any.Type.self) as? AnyClass
  }

  /// Whether a class of the app, or a superclass in the app, may declare a method whose name has one of some words.
  package func mayDeclareMethod(containingAnyOf words: [String], in type: AnyClass) -> Bool {
    sequence(first: type, next: _getSuperclass).contains { (declarer: AnyClass) -> Bool in
      let metadata = Metadata(declarer)
      guard metadata.kind == .class, metadata.author == .app else { return false }
      guard let prefix: String = CodeLocation.symbolPrefix(ofMembersOf: declarer) else { return true }
      return table.symbols.symbols(inImageAt: metadata.descriptor, prefix: prefix, suffix: "F").contains { symbol in
        let name: String = CodeLocation.demangle(String(cString: symbol.name)) ?? ""
        return words.contains { name.contains($0) }
      }
    }
  }

  /// Where a class keeps one of the stored properties that it declares itself.
  package static func offset(ofProperty name: String, declaredBy type: AnyClass) -> Int? {
    Metadata(type).offset(ofField: name)
  }
}

extension Metadata {
  func offset(ofField name: String) -> Int? {
    guard let fields = declaredFields, let index = fields.firstIndex(where: { $0.name == name }) else { return nil }
    return navviz_field_offset(address, navviz_field_count(address) - fields.count + index)
  }
}
