import Foundation
import NavvizTrace
import NavvizTraceReader
import Testing

struct NestedJSONTests {
  private func refusal(of text: String) -> String {
    do {
      _ = try TraceReader.trace(from: Data(text.utf8))
      return ""
    } catch {
      return error.description
    }
  }

  private func nested(_ depth: Int) -> String {
    let arrays = String(repeating: "[", count: depth - 1) + String(repeating: "]", count: depth - 1)
    return #"{"format":"navviz-trace","version":2,"tests":[],"extra":\#(arrays)}"#
  }

  @Test(arguments: [513, 100_000]) func nestingPastTheLimitIsRefusedWithThatLimit(depth: Int) {
    #expect(refusal(of: nested(depth)).contains("is nested more than 512 deep"))
  }

  @Test func nestingAtTheLimitIsRead() {
    #expect(refusal(of: nested(512)) == "")
  }

  @Test func bracketsInAStringAreNotNesting() {
    let cutShort: String = #"{"name":"\""# + String(repeating: "[", count: 1_000)
    #expect(refusal(of: cutShort).contains("damaged"))
  }
}
