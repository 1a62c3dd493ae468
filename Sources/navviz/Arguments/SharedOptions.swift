import Foundation
import NavvizAnalysis
import NavvizExport
import NavvizTrace

extension Option {
  static let ignore = Option(
    name: "--ignore", value: "FILE",
    help: "Leave out the findings that FILE lists. The default is the nearest \(IgnoreList.defaultFileName).")

  static let reportFormat = Option(
    name: "--format", value: "F", choices: ReportFormat.allCases.map(\.rawValue), help: "The report's format.")

  static let test = Option(
    name: "--test", value: "NAME", help: "Only the test called NAME, or else those whose name contains it.")

  static let svg = Option(
    name: "--svg", value: "TESTS", choices: Site.Selection.allCases.map(\.rawValue),
    help: "Which tests get pictures. The default is all. `navviz render` can draw the others later.")

  static let load = Option(
    name: "--load", value: "LIBRARY", help: "Load the product NavvizLoader into an app that does not link navviz.")
  static let noSource = Option(name: "--no-source", help: "Show no source code, and copy none into the viewer.")

  static func output(_ help: String) -> Option { Option(name: "--output", short: "-o", value: "DIR", help: help) }
}

extension Invocation {
  var output: String? { self[.output("")] }
  var reportFormat: ReportFormat { self[.reportFormat].flatMap(ReportFormat.init) ?? .text }

  /// The tests to draw, or nil if the arguments do not say.
  var pictureSelection: Site.Selection? { self[.svg].flatMap(Site.Selection.init) }

  /// The source to show for a trace, which the folders of some recordings may have a copy of.
  func source(of trace: Trace, copiesIn folders: [String?] = []) -> ProjectSource {
    has(.noSource) ? ProjectSource() : Project.source(of: trace, copiesIn: folders.compactMap(\.self))
  }

  /// The absolute path of the library that `--load` names.
  func library() throws(Failure) -> String? {
    guard let argument = self[.load] else { return nil }
    let path: String = URL(fileURLWithPath: argument).resolvingSymlinksInPath().path
    guard Files.isRegularFile(path) else {
      throw Failure(
        "--load cannot be \"\(argument)\": there is no such file. Build the product NavvizLoader, and name its binary.")
    }
    #if os(Linux)
      let separators: String = ": "
    #else
      let separators: String = ":"
    #endif
    guard let separator = path.first(where: separators.contains) else { return path }
    throw Failure(
      "--load cannot be \"\(path)\": the system's loader splits a path at \"\(separator)\". Copy the library to another folder."
    )
  }

  /// The tests that `--test` selects.
  func selectedTests(in report: Report) throws(Failure) -> [Verdict] {
    guard let name = self[.test] else { return report.verdicts }
    let exact = report.verdicts.filter { $0.test.name == name }
    let found = exact.isEmpty ? report.verdicts.filter { $0.test.name.contains(name) } : exact
    guard found.isEmpty else { return found }
    let names = report.verdicts.map(\.test.name)
    let rest = names.count > 20 ? ["  and \(names.count - 20) more"] : []
    throw Failure(
      "no test's name contains \"\(name)\". The trace has:", hints: names.prefix(20).map { "  - \($0)" } + rest)
  }
}
