import NavvizAnalysis
import NavvizExport
import NavvizTrace

/// Adds to a recording what only the project's source can tell of its leaks: which modules are the team's, and the
/// lines of declarations and calls.
enum SourceLookup {
  /// The verdicts' tests, each with the answers for its leaks.
  static func tests(of verdicts: [Verdict]) -> [TestRecord] {
    let cited: [Set<String>] = verdicts.map { $0.leaks.isEmpty ? [] : files(citedBy: $0.test) }
    let paths: [String] = root(citing: cited.flatMap(\.self)).map(OwnFiles.all(in:)) ?? []
    let index = SourceIndex(paths: paths, read: Project.contents(ofFileAt:))
    var known: [SourceQuestion: [Set<String>: SourceSite?]] = [:]
    return zip(verdicts, cited).map { verdict, nearby in
      var test: TestRecord = verdict.test
      let modules: Set<String> = Set(verdict.leaks.flatMap(\.modules))
      let closureModules: [String] = verdict.leaks.flatMap(\.path).filter {
        $0.site.map { index.contains($0.file) } == true
      }.compactMap(\.module)
      test.source.ownModules = modules.filter(index.hasSource(ofModule:)).union(closureModules)
      for var leak in verdict.leaks {
        leak.advise(by: test.source)
        for question in leak.sourceQuestions {
          let answer: SourceSite? =
            known[question]?[nearby] ?? LineFinder(index: index, nearby: nearby).answer(question)
          known[question, default: [:]][nearby] = .some(answer)
          test.source.lines[question.key] = answer
        }
      }
      return test
    }
  }

  private static func files(citedBy test: TestRecord) -> Set<String> {
    Set((test.steps.map(\.site) + test.stacks.joined().map(\.site)).compactMap { $0?.file })
  }

  /// The working directory if the app's files are in it, and otherwise the package that most of them are in.
  private static func root(citing files: [String]) -> String? {
    guard !files.isEmpty, files.allSatisfy({ $0.hasPrefix("../") }) else { return files.isEmpty ? nil : "" }
    let packages: [String] = files.compactMap { file in
      sequence(first: file) { $0.contains("/") ? Files.split($0).folder : nil }.dropFirst().first { folder in
        !folder.hasSuffix("..") && ["Package.swift", ".git"].contains { Files.exists(Files.join(folder, $0)) }
      }
    }
    return Dictionary(grouping: packages, by: \.self).max { ($0.value.count, $0.key) < ($1.value.count, $1.key) }.map {
      $0.key + "/"
    }
  }
}
