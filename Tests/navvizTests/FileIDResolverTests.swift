import NavvizTrace
import Testing

@testable import navviz

struct FileIDResolverTests {
  private func file(for id: String, calls: [(String, Int)] = [], project: [String] = []) -> String? {
    var step = Step(.push, site: SourceSite(file: id, line: 7))
    step.stack = 0
    var tests = [TestRecord(name: "test", steps: [step])]
    tests[0].stacks = [calls.map { StackFrame(function: "f()", site: SourceSite(file: $0, line: $1)) }]
    var resolver = FileIDResolver { project }
    resolver.resolveSites(in: &tests)
    return tests[0].steps[0].site?.file
  }

  @Test func theCallStackTellsAFileFromItsNamesakes() {
    let calls = [("/Kit/Flow.swift", 30), ("/Shop/Home.swift", 7), ("/Shop/Flow.swift", 7)]
    #expect(file(for: "App/Flow.swift", calls: calls, project: ["App/Old/Flow.swift"]) == "/Shop/Flow.swift")
  }

  @Test(arguments: [("App", "Sources/App/Feed/Flow.swift"), ("My_Shop", "My Shop/Flow.swift")])
  func withNoCallStackAFileIsFoundInItsModulesFolder(module: String, path: String) {
    #expect(file(for: module + "/Flow.swift", project: ["Sources/Kit/Flow.swift", path]) == path)
  }

  @Test(arguments: [["Sources/Kit/Flow.swift"], ["iOS/App/Flow.swift", "tvOS/App/Flow.swift"]])
  func aFileThatMayBeAnotherKeepsItsID(project: [String]) {
    #expect(file(for: "App/Flow.swift", project: project) == "App/Flow.swift")
  }

  @Test func aPathThatTheAppPassedStays() {
    #expect(file(for: "/Flow.swift", calls: [("/App/Flow.swift", 7)]) == "/Flow.swift")
  }
}
