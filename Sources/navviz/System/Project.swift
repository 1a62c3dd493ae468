import Foundation
import NavvizExport
import NavvizTrace

/// The source files under the working directory, which is taken for the project's root.
enum Project {
  private static let sizeLimit: Int = 2 << 20
  /// What a trace has in place of the checksum of a file that was of no use even when it was recorded.
  private static let missingMark: String = "missing"
  fileprivate static let changedMark: String = "changed"
  private static let outsideMark: String = "outside"
  private static let ignoredMark: String = "ignored"

  /// Gives the tests' addresses their lines, with paths relative to the project. Returns those files, and when the
  /// newest of the programs was built.
  static func resolveSites(
    in tests: inout [TestRecord], with symbolizer: inout Symbolizer, checking knownLines: [StackFrame] = []
  ) -> (files: [String], buildTime: Date?) {
    let buildTime: Date? = symbolizer.resolveSites(in: &tests, checking: knownLines).compactMap(
      Files.modificationDate(of:)
    ).max()
    var relative: [String: String] = [:]
    for test in tests.indices {
      tests[test].updateSites { site, _ in
        guard let file = site?.file else { return }
        if relative[file] == nil { relative[file] = relativePath(of: file) }
        site?.file = relative[file] ?? file
      }
    }
    return (Array(relative.values), buildTime)
  }

  static func checksums(ofFiles paths: [String], builtAt buildTime: Date?) -> [String: String] {
    let ignored: Set<String> = ignoredByGit(among: paths)
    return paths.reduce(into: [:]) { checksums, path in
      checksums[path] = ignored.contains(path) ? ignoredMark : checksum(ofFileAt: path, builtAt: buildTime)
    }
  }

  /// The checksum to record for a file. One that was saved after the build may no longer have the lines of that build.
  private static func checksum(ofFileAt path: String, builtAt buildTime: Date?) -> String {
    guard let resolved = resolve(path) else { return outsideMark }
    guard let checksum = read(resolved)?.checksum else { return missingMark }
    guard let buildTime, let saveTime = Files.modificationDate(of: resolved), saveTime > buildTime else {
      return checksum
    }
    return changedMark
  }

  /// The files as they were when a trace was recorded: from the project if they still are so, or else from the copies
  /// in some recordings' folders.
  static func source(of trace: Trace, copiesIn folders: [String]) -> ProjectSource {
    lazy var copies: [[String: SourceFile]] = folders.compactMap { folder in
      (try? Files.read(Files.join(folder, ProjectSource.copyName), limit: TraceLimits.fileSize))
        .map(ProjectSource.files(inCopy:))
    }
    lazy var ignored: Set<String> = ignoredByGit(among: Array(trace.checksums.keys))
    return ProjectSource(paths: Array(trace.checksums.keys)) { path in
      guard let checksum = trace.checksums[path] else { return nil }
      guard checksum != ignoredMark, !ignored.contains(path) else {
        return SourceFile(problem: "\(path) is ignored by git and may be private, so its source is not shown.")
      }
      let resolved: String? = checksum == outsideMark ? nil : resolve(path)
      let current: SourceFile? = resolved.flatMap(read)
      if current?.checksum == checksum { return current }
      if var copy = copies.compactMap({ $0[path] }).first(where: { $0.checksum == checksum }) {
        copy.caution = current == nil ? nil : "\(path) has changed since. These are its lines as they were recorded."
        return copy
      }
      let cause: String =
        resolved == nil
        ? "is outside the folder in which navviz was run"
        : current == nil || checksum == missingMark
          ? "is missing or cannot be read" : "has changed since the tests were built"
      return SourceFile(problem: "\(path) \(cause), so its source is not shown.")
    }
  }

  private static var root: URL {
    URL(fileURLWithPath: FileManager.default.currentDirectoryPath).resolvingSymlinksInPath()
  }

  private static func relativePath(of file: String) -> String {
    guard file.hasPrefix("/") else { return file }
    let target: [String] = URL(fileURLWithPath: file).resolvingSymlinksInPath().pathComponents
    let here: [String] = root.pathComponents
    let shared: Int = zip(target, here).prefix { $0 == $1 }.count
    return (Array(repeating: "..", count: here.count - shared) + target[shared...]).joined(separator: "/")
  }

  private static func ignoredByGit(among paths: [String]) -> Set<String> {
    let ignored: Set<String> = GitIgnore.ignoredFiles(among: paths.compactMap(resolve), inProject: root.path)
    return Set(paths.filter { resolve($0).map(ignored.contains) == true })
  }

  /// The real path of a file, or nil if that is outside the project, as through a symbolic link.
  private static func resolve(_ path: String) -> String? {
    let file = URL(fileURLWithPath: path).standardizedFileURL.resolvingSymlinksInPath()
    return file.pathComponents.starts(with: root.pathComponents) ? file.path : nil
  }

  private static func read(_ path: String) -> SourceFile? { contents(ofFileAt: path).map(SourceFile.init) }

  /// A trace can name any path, so only a plain Swift file is read.
  static func contents(ofFileAt path: String) -> Data? {
    guard path.hasSuffix(".swift"), Files.isRegularFile(path) else { return nil }
    return try? Files.read(path, limit: sizeLimit)
  }
}

extension [String: String] {
  /// Adds another run's checksums. A file that differs between the runs has no lines that fit both.
  mutating func merge(checksums: [String: String]) { merge(checksums) { $0 == $1 ? $0 : Project.changedMark } }
}
