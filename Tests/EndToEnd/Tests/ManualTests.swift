import Foundation
import Testing

/// The examples of the manual, as one package.
///
/// A `swift` block whose first line is a comment with a path is a file. A `diff` block mends the last such file under
/// `Sources`, or is a file and its fix if it starts with such a comment itself. A `text` block that starts with a path
/// under `Sources` is a finding as the tool prints it.
private struct ManualExamples {
  var files: [String: String] = [:]
  var mendedFiles: [String: String] = [:]
  var findings: [String] = []

  init() throws {
    let catalog = repository.appendingPathComponent("Sources/navviz/navviz.docc")
    for page in try FileManager.default.contentsOfDirectory(atPath: catalog.path) where page.hasSuffix(".md") {
      var lastSource = ""
      let text = try String(contentsOf: catalog.appendingPathComponent(page), encoding: .utf8)
      for block in text.matches(of: /```(\w+)\n((?s:.*?))```/) {
        if block.1 == "swift", let path = block.2.prefixMatch(of: /\/\/ (\S+\.swift)\n/).map({ String($0.1) }) {
          files[path] = String(block.2)
          if path.hasPrefix("Sources/") { lastSource = path }
        } else if block.1 == "swift", block.2.hasPrefix("// swift-tools-version") {
          files["Package.swift"] = String(block.2)
        } else if block.1 == "diff", let path = block.2.prefixMatch(of: #/\s// (\S+\.swift)\n/#)?.1 {
          files[String(path)] = Self.side(of: block.2, without: "+")
          mendedFiles[String(path)] = Self.side(of: block.2, without: "-")
        } else if block.1 == "diff" {
          try mend(lastSource, with: block.2)
        } else if block.1 == "text", block.2.hasPrefix("Sources/") {
          findings.append(String(block.2))
        }
      }
    }
    let tests = repository.appendingPathComponent("Tests/EndToEnd/Manual/ExampleTests.swift")
    files["Tests/AppTests/ExampleTests.swift"] = try String(contentsOf: tests, encoding: .utf8)
  }

  private static func side(of diff: Substring, without mark: Character) -> String {
    diff.split(separator: "\n").filter { $0.first != mark }.map { $0.dropFirst() + "\n" }.joined()
  }

  private mutating func mend(_ path: String, with diff: Substring) throws {
    func side(without mark: Character) -> String { Self.side(of: diff, without: mark) }
    let text = try #require(mendedFiles[path] ?? files[path])
    try #require(text.ranges(of: side(without: "+")).count == 1, "This does not apply to \(path):\n\(diff)")
    mendedFiles[path] = text.replacing(side(without: "+"), with: side(without: "-"))
  }
}

struct ManualTests {
  private let scratch: Scratch
  private var folder: URL { scratch.url.appendingPathComponent("App") }
  init() throws { scratch = try Scratch() }

  private func record(_ files: [String: String], flags: [String] = []) async throws -> Output {
    for (path, text) in files {
      // By its real path, the checkout is the one that is built already.
      try scratch.write(text.replacing(#""../navviz""#, with: "\"\(repository.path)\""), to: "App/\(path)")
    }
    return try await BuildLane.shared.run("the manual's examples") {
      try await require(
        ["swift", "run"] + sharedBuild + ["navviz", "record"] + flags + ["--", "swift", "test"] + sharedBuild,
        in: folder,
        environment: ["COLUMNS": "100"])
    }
  }

  @Test func eachExampleGivesItsReportAndEachFixWorks() async throws {
    let examples = try ManualExamples()
    let leaky = try await record(examples.files).text
    let readme = try String(contentsOf: repository.appendingPathComponent("README.md"), encoding: .utf8)
    #expect(examples.findings.contains(where: readme.contains), "The README shows one of the manual's findings.")
    for finding in examples.findings {
      let start = leaky.firstRange(of: finding.prefix { $0 != ":" } + ":")?.lowerBound ?? leaky.endIndex
      let isPrinted = leaky.contains(finding)
      #expect(isPrinted, "The manual has:\n\(finding)\nThe tool prints:\n\(leaky[start...].prefix(1_500))")
    }
    for path in examples.mendedFiles.keys { #expect(leaky.contains("\n\(path):"), "\(path) has no finding.") }
    #expect(
      leaky.hasSuffix("\n\(examples.mendedFiles.count) findings.\nOpen .navviz/index.html\n"), "\(leaky.suffix(2_000))")
    #expect(
      try !String(contentsOf: folder.appendingPathComponent(".navviz/trace.json"), encoding: .utf8).contains("import "))
    try await driveViewer("manual", folder: folder.appendingPathComponent(".navviz").path)

    let mended = examples.files.merging(examples.mendedFiles) { $1 }
    let sound = try await record(mended, flags: ["--fail-on-leak", "-o", "mended"]).text
    #expect(sound.contains("\nNo findings.\n"), "\(sound.suffix(3_000))")
  }
}
