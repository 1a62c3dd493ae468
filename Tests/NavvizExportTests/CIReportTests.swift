import NavvizAnalysis
import NavvizTrace
import TestSupport
import Testing

@testable import NavvizExport

struct CIReportTests {
  /// A run in which each test has a leak of its own.
  private func outcome(leaks: Int) throws -> Outcome {
    let scripts: [Script] = (0..<leaks).map { Script("test\($0)").visit("Flow\($0)", leaks: true) }
    return Outcome(try Report(Trace(tests: scripts.map(\.test))))
  }

  @Test(arguments: [1, 10, 11, 30]) func everyFindingIsInTheTenAnnotationsThatGitHubShows(leaks: Int) throws {
    let errors: [Substring] = try outcome(leaks: leaks).annotations.split(separator: "\n")
      .filter { $0.hasPrefix("::error") }
    #expect(errors.count == min(leaks, 10))
    for index in 0..<leaks {
      #expect(errors.count { $0.contains("Flow\(index) is still held") } == 1)
    }
    let listsTheRest: Bool = errors.last?.hasPrefix("::error title=navviz%3A \(leaks - 9) more findings::") == true
    #expect(listsTheRest == (leaks > 10))
  }

  @Test func junitHasTheAttributesThatStrictReadersRequire() throws {
    let report = try outcome(leaks: 2).junit.utf8
    let suites = "(//testsuites | //testsuite)[@tests=2 and @failures=2 and @errors=0 and @time=0]"
    #expect(try texts(at: suites, inXML: report).count == 2)
    #expect(try texts(at: "//testcase[@time=0]", inXML: report).count == 2)
  }
}
