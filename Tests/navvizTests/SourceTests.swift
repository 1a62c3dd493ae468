import Foundation
import NavvizExport
import NavvizTrace
import TestSupport
import Testing

/// A project with one source file, and a trace whose leak is at that file's line 12.
struct SourceTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.write(SourceProject.text, to: "project/Sources/Root.swift")
    try save(naming: "Sources/Root.swift")
  }

  private func save(naming file: String) throws {
    let checksum = try #require(SourceFile(Data(SourceProject.text.utf8)).checksum)
    let trace = Trace(tests: SourceProject.tests(naming: file), checksums: [file: checksum, "Gone.swift": checksum])
    try scratch.save(trace, as: "project/run/trace.json")
  }

  @discardableResult
  private func navviz(_ arguments: String..., in folder: String = "project") async throws -> Output {
    try await run([tool] + arguments, in: scratch.url.appendingPathComponent(folder))
  }

  private func filesWithSource(in folder: String) -> [String] {
    scratch.files(in: folder).filter { String(decoding: $1, as: UTF8.self).contains("let line11") }.keys.sorted()
  }

  @Test func theTerminalAndMarkdownShowTheLinesAsText() async throws {
    let excerpt = """
      11 | let line11 = 11
      12 |     open("</script><img src=x onerror=alert(1)>") // ``` \\u{1b}[31m \\u{202e}
         |     ^~~~
      """
    let text = try await navviz("check", "run").text
    #expect(text.contains(excerpt.replacing("\n", with: "\n  ")), "\(text)")
    let markdown = try await navviz("check", "run", "--format", "markdown").text
    #expect(markdown.contains("```text\n10 | let line10 = 10\n" + excerpt), "\(markdown)")
    #expect(try await !navviz("check", "run", "--no-source").text.contains("line11"))
  }

  @Test func otherLineEndingsAndAByteOrderMarkAreNoChange() async throws {
    try scratch.write("\u{FEFF}" + SourceProject.text.replacing("\n", with: "\r\n"), to: "project/Sources/Root.swift")
    #expect(try await navviz("check", "run").text.contains("  11 | let line11 = 11\n"))
  }

  @Test func aChangedOrMissingFileIsSaidAndNotShown() async throws {
    try scratch.write("// A new line\n" + SourceProject.text, to: "project/Sources/Root.swift")
    let changed = try await navviz("check", "run").text
    #expect(changed.contains("Sources/Root.swift has changed") && !changed.contains("let line"), "\(changed)")
    try FileManager.default.removeItem(atPath: scratch["project/Sources"])
    #expect(try await navviz("check", "run", "--format", "markdown").text.contains("Sources/Root.swift is missing"))
  }

  @Test func theCopyOfAChangedFileIsShownAsThat() async throws {
    try await navviz("merge", "run", "-o", ".navviz", "--svg", "none")
    try scratch.write("// A new line\n" + SourceProject.text, to: "project/Sources/Root.swift")
    let text = try await navviz("check").text
    #expect(text.contains("11 | let line11") && text.contains("Sources/Root.swift has changed since."), "\(text)")
  }

  @Test func theSourceTravelsWithTheReportAndAFlagLeavesItOut() async throws {
    try await navviz("render", "run")
    #expect(filesWithSource(in: "project/run") == ["index.html", "source.js"])
    try FileManager.default.moveItem(atPath: scratch["project/run"], toPath: scratch["artifact"])
    try FileManager.default.removeItem(atPath: scratch["project"])
    try await navviz("render", "artifact", in: ".")
    try await navviz("merge", "artifact", "-o", "merged", in: ".")
    #expect(try await navviz("check", "merged", in: ".").text.contains("11 | let line11"))
    try await navviz("render", "artifact", "--no-source", in: ".")
    #expect(filesWithSource(in: "artifact") == [])
  }

  @Test(arguments: ["../Secret.swift", "Link.swift", "Linked/Secret.swift", "ABSOLUTE"])
  func aFileOutsideTheProjectIsNeverCopied(path: String) async throws {
    try scratch.write(SourceProject.text, to: "Secret.swift")
    try FileManager.default.createSymbolicLink(
      atPath: scratch["project/Link.swift"], withDestinationPath: "../Secret.swift")
    try FileManager.default.createSymbolicLink(atPath: scratch["project/Linked"], withDestinationPath: "..")
    try save(naming: path == "ABSOLUTE" ? scratch["Secret.swift"] : path)
    try await navviz("render", "run")
    #expect(filesWithSource(in: "project/run") == [])
    #expect(try await navviz("check", "run").text.contains("is outside the folder in which navviz was run"))
  }

  @Test(arguments: [("all", 2), ("leaks", 1), ("none", 0)]) func svgChoosesTheTestsToDraw(choice: String, drawn: Int)
    async throws
  {
    try await navviz("merge", "run", "-o", "out", "--svg", choice)
    let files = scratch.files(in: "project/out").keys
    #expect(files.count { $0.hasSuffix("/0001.svg") } == drawn)
    #expect(files.contains("flows.svg") == (drawn > 0))
    #expect(files.count { $0.hasPrefix("viewer/") } == 2)
  }

  @Test func aLargeRunSuggestsDrawingOnlyTheLeaks() async throws {
    let tests = (1...5).map { Script("long\($0)").visit("Profile", leaks: false, times: 170).test }
    try scratch.save(Trace(tests: tests), as: "project/long.json")
    #expect(try await navviz("merge", "long.json", "-o", "out").text.contains("Pass --svg leaks"))
    #expect(try await !navviz("merge", "run", "-o", "out").text.contains("--svg"))
  }
}
