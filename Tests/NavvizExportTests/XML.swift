import Foundation

#if canImport(FoundationXML)
  import FoundationXML
#endif

/// The text of the nodes at an XPath, as a real parser sees them.
func texts(at path: String, inXML bytes: some Sequence<UInt8>) throws -> [String] {
  try XMLDocument(data: Data(bytes), options: [.nodeLoadExternalEntitiesNever, .nodePreserveWhitespace]).nodes(
    forXPath: path
  )
  .map { $0.stringValue ?? "" }
}
