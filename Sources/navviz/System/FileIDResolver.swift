import NavvizTrace

/// Finds the files that the hooks name by `#fileID`, as in `App/Feed.swift`.
///
/// The hooks ship in apps, where `#filePath` would publish the folders of the developer's machine.
struct FileIDResolver {
  private let listProject: () -> [String]
  private lazy var projectFiles: [String] = listProject()
  /// The files that a call stack has shown.
  private var pathsFromCallStacks: [String: String] = [:]
  /// The files that were searched for by name, with nil for a file that was not found.
  private var pathsFromSearch: [String: String?] = [:]

  /// - Parameter listProject: Gives the project's Swift files. It is called at most once.
  init(listProject: @escaping () -> [String]) {
    self.listProject = listProject
  }

  /// Gives each step its file's path. A file that cannot be told from a namesake keeps its ID.
  mutating func resolveSites(in tests: inout [TestRecord]) {
    for test in tests { learnFromCallStacks(of: test) }
    for test in tests.indices {
      for step in tests[test].steps.indices {
        guard let id: String = tests[test].steps[step].site?.file, Self.isFileID(id) else { continue }
        tests[test].steps[step].site?.file = pathsFromCallStacks[id] ?? search(for: id) ?? id
      }
    }
  }

  private static func isFileID(_ file: String) -> Bool {
    file.utf8.first != UInt8(ascii: "/") && file.utf8.count { $0 == UInt8(ascii: "/") } == 1
  }

  private mutating func learnFromCallStacks(of test: TestRecord) {
    for step in test.steps {
      guard let site = step.site, let stack = step.stack, Self.isFileID(site.file),
        pathsFromCallStacks[site.file] == nil
      else {
        continue
      }
      let name: String = Files.split(site.file).name
      let calls: [SourceSite] = test.stacks[stack].compactMap(\.site)
      pathsFromCallStacks[site.file] = calls.first { $0.line == site.line && Files.split($0.file).name == name }?.file
    }
  }

  /// A stripped build has no call stacks, but a module's files are nearly always in a folder of the module's name.
  private mutating func search(for id: String) -> String? {
    if let known: String? = pathsFromSearch[id] { return known }
    let (module, name): (String, String) = Files.split(id)
    let matches: [String] = projectFiles.filter { path in
      Files.split(path).name == name && path.split(separator: "/").contains { Self.moduleName(ofFolder: $0) == module }
    }
    let path: String? = matches.count == 1 ? matches.first : nil
    pathsFromSearch[id] = .some(path)
    return path
  }

  private static func moduleName(ofFolder folder: Substring) -> String {
    String(folder.map { $0.isLetter || $0.isNumber ? $0 : "_" })
  }
}
