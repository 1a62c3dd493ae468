import Foundation
import TestSupport
import Testing

struct GraceOptionTests {
  private let show: [String] = ["sh", "-c", #"echo "${NAVVIZ_GRACE-unset} ${TEST_RUNNER_NAVVIZ_GRACE-unset}""#]
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  @Test(arguments: ["0", "0.5", "30"]) func theFlagReachesTheTests(seconds: String) async throws {
    let output: Output = try await scratch.navviz(
      "record", "--grace", seconds, then: show, environment: ["NAVVIZ_GRACE": "7"])
    #expect(output.text == "\(seconds) \(seconds)\n", "\(output)")
  }

  @Test func withoutTheFlagTheVariableIsInherited() async throws {
    let output: Output = try await scratch.navviz("record", then: show, environment: ["NAVVIZ_GRACE": "7"])
    #expect(output.text == "7 unset\n", "\(output)")
  }

  @Test(arguments: ["-1", "soon", "2s", "nan", "inf"]) func anythingElseIsRefusedUnrun(text: String) async throws {
    let output: Output = try await scratch.navviz("record", "--grace", text, then: show)
    #expect(output.status == 2, "\(output)")
    #expect(output.text.isEmpty, "\(output)")
    #expect(output.errors.contains("It is a number of seconds, 0 or more"), "\(output)")
  }
}
