import Foundation

/// Lists the Swift files of a project that are the team's own.
enum OwnFiles {
  /// The folders in which package managers and teams keep other people's code.
  private static let dependencyFolders: Set<String> = [
    "Pods", "Carthage", "DerivedData", "SourcePackages", "checkouts", "Vendor", "ThirdParty", "node_modules",
  ]
  /// A folder with more entries than this is no project, and the rest of it is not searched.
  private static let entryLimit: Int = 200_000

  /// - Parameter root: Empty, or ending in a slash.
  static func all(in root: String) -> [String] {
    guard let entries = FileManager.default.enumerator(atPath: root + ".") else { return [] }
    var files: [String] = []
    for case let path as String in entries.lazy.prefix(entryLimit) {
      let name: String = Files.split(path).name
      if name.hasSuffix(".swift") {
        files.append(root + path)
      } else if entries.fileAttributes?[.type] as? FileAttributeType == .typeDirectory {
        let isDependency: Bool = dependencyFolders.contains(name) || Files.exists(root + path + "/.git")
        if name.hasPrefix(".") || isDependency { entries.skipDescendants() }
      }
    }
    return files
  }
}
