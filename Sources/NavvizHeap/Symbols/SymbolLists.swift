import CNavvizHeap

/// Finds an image's symbols by how they start and end. Each question costs one pass over them, and is remembered.
final class SymbolLists {
  private struct Question: Hashable {
    let image: UInt
    let prefix: String
    let suffix: String
  }

  private var answers: [Question: [NavvizSymbol]] = [:]

  /// An address in each image that is not the system's.
  static var appImages: [UInt] {
    let images: [UInt] = collect(placeholder: 0) { navviz_list_images($0, $1) }
    return images.filter { CodeLocation($0)?.isInSystemLibrary == false }
  }

  func symbols(inImageAt address: UInt, prefix: String = "$s", suffix: String) -> [NavvizSymbol] {
    let question = Question(image: navviz_image_at(address).base, prefix: prefix, suffix: suffix)
    if let known = answers[question] { return known }
    let placeholder = NavvizSymbol(name: Self.noName, address: 0, size: 0)
    let found: [NavvizSymbol] = Self.collect(placeholder: placeholder) {
      navviz_find_symbols(address, prefix, suffix, $0, $1)
    }
    answers[question] = found
    return found
  }

  private static var noName: UnsafePointer<CChar> {
    UnsafeRawPointer(("" as StaticString).utf8Start).assumingMemoryBound(to: CChar.self)
  }

  /// Calls a function that fills in as many items as fit and returns how many there are, until all of them fit.
  private static func collect<Item>(placeholder: Item, _ fill: (UnsafeMutablePointer<Item>, Int) -> Int) -> [Item] {
    var capacity: Int = 1_024
    while true {
      var items: [Item] = Array(repeating: placeholder, count: capacity)
      let count: Int = fill(&items, capacity)
      if count <= capacity { return Array(items.prefix(count)) }
      capacity = count
    }
  }
}
