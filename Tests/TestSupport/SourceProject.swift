import NavvizTrace

/// One source file, and tests whose leak is at that file's line 12.
package enum SourceProject {
  static let hostileLine = "open(\"</script><img src=x onerror=alert(1)>\") // ``` \u{1B}[31m \u{202E}"
  package static let text =
    (1...20).map { $0 == 12 ? "\t" + hostileLine : "let line\($0) = \($0)" }.joined(separator: "\n") + "\n"

  package static func tests(naming file: String) -> [TestRecord] {
    var leaky = Script("leaky", file: file).visit("Profile", leaks: true).test
    leaky.stacks = [
      [
        StackFrame(function: "Root.<b>open</b>()", site: SourceSite(file: file, line: 12)),
        StackFrame(function: "Tests.leaky()", site: SourceSite(file: file, line: 3)),
        StackFrame(function: "Library.call()", site: SourceSite(file: "Gone.swift", line: 1)),
      ]
    ]
    leaky.steps[3].stack = 0
    let sound = Script("sound", file: file).visit("Profile", leaks: false).test
    return [leaky, sound]
  }
}
