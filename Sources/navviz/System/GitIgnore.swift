import Foundation

/// Asks git which files it ignores. A team keeps those to itself, as with a generated file of keys.
enum GitIgnore {
  /// How many paths one call of git is given.
  private static let batchSize: Int = 500

  /// The ignored files among some real, absolute paths under a project's folder.
  ///
  /// A repository knows nothing of the files in a submodule or a checkout inside it. So the project's own repository
  /// is asked about each file, and so is each repository between that one and the file.
  static func ignoredFiles(among files: [String], inProject project: String) -> Set<String> {
    let outermost: String = repositories(around: project + "/.").first ?? project
    var filesByRepository: [String: [String]] = [:]
    for file in files {
      for repository in repositories(around: file) where repository.count >= outermost.count {
        filesByRepository[repository, default: []].append(file)
      }
    }
    return Set(filesByRepository.flatMap { ignoredFiles(among: $1, inRepository: $0) })
  }

  /// The roots of the repositories that have a path inside them, innermost first.
  private static func repositories(around path: String) -> [String] {
    let folders = sequence(first: Files.split(path).folder) { $0.count > 1 ? Files.split($0).folder : nil }
    return folders.filter { Files.exists(Files.join($0, ".git")) }
  }

  private static func ignoredFiles(among files: [String], inRepository repository: String) -> [String] {
    // A nested repository is ignored as a whole, or not at all.
    let questions: [String] = files.map { file in
      repositories(around: file).last { $0.count > repository.count } ?? file
    }
    // A CI job's checkout often belongs to another user.
    let git: [String] = ["git", "-C", repository, "-c", "safe.directory=*", "-c", "core.fsmonitor=false"]
    let listing: [String] = [
      "--literal-pathspecs", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--",
    ]
    var ignored: Set<String> = []
    for start in stride(from: 0, to: questions.count, by: batchSize) {
      do {
        let output: String = try Subprocess.output(of: git + listing + questions[start...].prefix(batchSize))
        ignored.formUnion(output.split(separator: "\0").map { Files.join(repository, String($0)) })
      } catch {
        Console.warn(
          "git could not say which files in \(repository) it ignores, so none of their source is shown: \(error)")
        return files
      }
    }
    return zip(files, questions).filter { ignored.contains($1) || ignored.contains($1 + "/") }.map(\.0)
  }
}
