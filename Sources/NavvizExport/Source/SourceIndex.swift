import Foundation
import NavvizTrace

/// Finds types in the Swift files of a project. A file is read when it is first searched, and outlined only if it
/// matches.
package final class SourceIndex {
  /// Some lines of one file.
  struct Excerpt {
    let file: String
    let outline: SwiftOutline
    let block: SwiftOutline.Block

    var lines: [SourceSite] { block.lines.map { SourceSite(file: file, line: $0) } }
    var methods: [SwiftOutline.Block] {
      outline.blocks.filter { $0.kind == .function && block.lines.contains($0.lines.lowerBound) }
    }
  }

  private let paths: [String]
  private let folders: Set<Substring>
  private let read: (_ path: String) -> Data?
  private lazy var texts: [Data?] = paths.map { read($0).map(TextEncoding.utf8) }
  private var outlines: [String: SwiftOutline] = [:]
  private var pathsByWord: [String: [String]] = [:]

  /// - Parameter paths: The team's own files, as a trace would name them.
  package init(paths: [String], read: @escaping (String) -> Data?) {
    self.paths = paths.sorted()
    self.read = read
    folders = Set(paths.flatMap { $0.split(separator: "/").dropLast() })
  }

  /// Whether a module's source is in the project, as a folder of its name shows.
  package func hasSource(ofModule module: String) -> Bool { folders.contains(module[...]) }

  package func contains(_ path: String) -> Bool { paths.contains(path) }

  func outline(of path: String) -> SwiftOutline? {
    if outlines[path] == nil, let position = paths.firstIndex(of: path) {
      outlines[path] = texts[position].map(SwiftOutline.init)
    }
    return outlines[path]
  }

  func code(at site: SourceSite) -> String { outline(of: site.file)?[site.line] ?? "" }

  func files(containing word: String) -> [(path: String, outline: SwiftOutline)] {
    if pathsByWord[word] == nil {
      pathsByWord[word] = zip(paths, texts).filter { $1?.range(of: Data(word.utf8)) != nil }.map(\.0)
    }
    return (pathsByWord[word] ?? []).compactMap { path in outline(of: path).map { (path, $0) } }
  }

  /// A type's declaration and then its extensions. Empty if the type is not found, or cannot be told from a namesake.
  ///
  /// - Parameter nearby: The files that the test is known to have run, which tell private namesakes apart.
  func parts(ofType qualifiedName: String, nearby: Set<String>) -> [Excerpt] {
    let components: [String] = qualifiedName.replacing(/<.*>/, with: "").split(separator: ".").map(String.init)
    guard let module = components.first, let name = components.dropFirst().last else { return [] }
    let all: [Excerpt] = files(containing: name).flatMap { path, outline in
      outline.blocks.filter { $0.names.last == name }.map { Excerpt(file: path, outline: outline, block: $0) }
    }
    func rank(_ part: Excerpt) -> Int {
      let hasSameOuterTypes: Bool = part.block.names.elementsEqual(components.dropFirst())
      let isInModule: Bool = part.file.split(separator: "/").contains(module[...])
      return (isInModule ? 4 : 0) + (hasSameOuterTypes ? 2 : 0) + (nearby.contains(part.file) ? 1 : 0)
    }
    let declarations: [Excerpt] = all.filter { $0.block.kind == .type }
    let best: [Excerpt] = declarations.filter { rank($0) == declarations.map(rank).max() }
    // Two declarations in one file are the branches of an `#if`.
    guard let declaration = best.first, best.allSatisfy({ $0.file == declaration.file }) else { return [] }
    let namesakeFiles: Set<String> = Set(declarations.map(\.file)).subtracting([declaration.file])
    return [declaration]
      + all.filter {
        $0.block.kind == .extension && $0.block.names == declaration.block.names && !namesakeFiles.contains($0.file)
      }
  }

  /// A type's parts, and then the parts of the classes and protocols in the project that it inherits from.
  func partsWithInherited(ofType qualifiedName: String, nearby: Set<String>) -> [Excerpt] {
    let module: Substring = qualifiedName.prefix { $0 != "." }
    var names: [String] = [qualifiedName]
    var found: [Excerpt] = []
    var position: Int = 0
    while position < names.count {
      for part in parts(ofType: names[position], nearby: nearby) {
        found.append(part)
        let clause: Substring = part.outline[part.block.declarationLine].prefix { $0 != "{" }.drop { $0 != ":" }
        names += clause.matches(of: /[:,]\s*(\w+)/).map { "\(module).\($0.1)" }.filter { !names.contains($0) }
      }
      position += 1
    }
    return found
  }
}
