import Foundation
import NavvizTrace
import Testing

/// The tool in a pseudoterminal.
struct TerminalTests {
  private let scratch: Scratch
  init() throws { scratch = try Scratch() }

  @Test func aTerminalGetsColourAndProgress() async throws {
    func inTerminal(_ command: String, noColor: String = "") async throws -> String {
      try await run(
        inPseudoterminal("'\(tool)' \(command)"), in: scratch.url,
        environment: ["NO_COLOR": noColor, "TERM": "xterm"]
      ).text
    }
    try scratch.save(Trace(Script("Suite/testBack").visit("Profile", leaks: true)), as: "leaky/trace.json")
    #expect(try await inTerminal("check leaky").contains("\u{1B}[1;31mwarning:"))
    #expect(try await !inTerminal("check leaky", noColor: "1").contains("\u{1B}"))
    try scratch.save(Trace(Script("a"), Script("b")), as: "two.json")
    #expect(try await inTerminal("render two.json").contains("Drawing steps: 2 of 4"))
  }
}

/// The command that runs a shell command in a terminal. The `script` of macOS takes other arguments than Linux's.
func inPseudoterminal(_ command: String) -> [String] {
  isMac ? ["script", "-q", "/dev/null", "sh", "-c", command] : ["script", "-qec", command, "/dev/null"]
}
