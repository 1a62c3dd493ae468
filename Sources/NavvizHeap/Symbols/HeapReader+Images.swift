import CNavvizHeap
import Foundation

extension HeapReader {
  /// The paths of the executable and of the libraries that are not the system's.
  package static var appImagePaths: [String] { SymbolLists.appImages.compactMap { CodeLocation($0)?.image } }

  /// How many images have been loaded.
  package static var imageCount: Int {
    var unused: UInt = 0
    return navviz_list_images(&unused, 0)
  }

  /// Whether the system or the toolchain declares a class.
  package static func isSystemClass(_ type: AnyClass) -> Bool {
    let metadata = Metadata(type)
    // The metadata of a class that Objective-C declares is a wrapper, whose second word is that class.
    guard metadata.kind == .class else {
      return CodeLocation(Memory.word(metadata.address, 8))?.isInSystemLibrary == true
    }
    return metadata.author == .system || metadata.module == "HeadlessUIKit"
  }

  /// Whether two Swift classes are declared in one executable or library.
  package static func isInSameImage(_ first: AnyClass, as second: AnyClass) -> Bool {
    let images: [UInt] = [Metadata(first), Metadata(second)].map {
      $0.kind == .class ? navviz_image_at($0.descriptor).base : 0
    }
    return images[0] == images[1]
  }

  /// Whether the module that declares a class was built with optimisation.
  ///
  /// Only the optimiser merges functions and specializes their signatures, and their symbols say so.
  package func isOptimised(moduleOf type: AnyClass) -> Bool {
    let metadata = Metadata(type)
    guard metadata.kind == .class, metadata.author == .app else { return false }
    let prefix: String = "$s\(metadata.module.utf8.count)\(metadata.module)"
    func symbols(ending suffix: String) -> [NavvizSymbol] {
      table.symbols.symbols(inImageAt: metadata.descriptor, prefix: prefix, suffix: suffix)
    }
    return !symbols(ending: "Tm").isEmpty || symbols(ending: "_n").contains { strstr($0.name, "Tf") != nil }
  }
}
