import Foundation
import NavvizTrace

/// Looks up the lines of the calls that a journal gives as addresses, with the tool that comes with the compiler.
struct Symbolizer {
  /// More bytes than a call instruction has.
  private static let callLength: Int = 8
  /// Apple's `Process` raises an exception above 4,096 arguments.
  private static let batchSize: Int = 4_000
  /// What the paths of the files have that SwiftPM and macros generate, such as a test runner.
  private static let generatedMarks: [String] = [".derived/", "@__swiftmacro_"]

  /// Nil for an address that has no line.
  private var known: [CodeAddress: SourceSite?] = [:]

  /// Gives each step, frame and closure its site in place of its address. Returns the programs that those were in.
  mutating func resolveSites(in tests: inout [TestRecord]) -> Set<String> {
    var addresses: Set<CodeAddress> = []
    for index in tests.indices {
      tests[index].updateSites { _, address in if let address { addresses.insert(address) } }
    }
    guard !addresses.isEmpty else { return [] }
    let calls: Set<CodeAddress> = Set(tests.flatMap { $0.stacks.joined().compactMap(\.address) })
    var sites: [CodeAddress: SourceSite] = [:]
    for (image, group) in Dictionary(grouping: addresses.subtracting(known.keys), by: \.image) {
      // A call that changes a property in place, as `path.append` does, has no line. An instruction beside it has.
      let questions: [(address: CodeAddress, offset: Int)] =
        group.map { ($0, $0.offset) }
        + group.filter(calls.contains).flatMap { [($0, $0.offset - Self.callLength), ($0, $0.offset + Self.callLength)] }
      do {
        for (question, line) in zip(questions, try Self.lookUp(questions.map(\.offset), in: image)) {
          if sites[question.address] == nil { sites[question.address] = Self.site(in: line) }
        }
      } catch {
        Console.warn("some steps have no call site, because \(Self.toolName) did not run: \(error) Put it on your PATH.")
      }
      for address in group { known[address] = .some(sites[address]) }
    }
    for index in tests.indices {
      tests[index].updateSites { site, address in
        site = address.flatMap { known[$0] ?? nil } ?? site
        address = nil
      }
      tests[index].removeFramesWithoutSites()
    }
    return Set(addresses.map(\.image))
  }

  /// The tool's answer for each offset.
  private static func lookUp(_ offsets: [Int], in image: String) throws(Failure) -> [Substring] {
    var answers: [Substring] = []
    for start in stride(from: 0, to: offsets.count, by: batchSize) {
      let batch: [Int] = Array(offsets[start...].prefix(batchSize))
      answers += try Subprocess.output(of: [toolName] + arguments(for: batch, in: image)).split(separator: "\n")
    }
    return answers
  }

  /// Reads `path:line`. Code that the compiler wrote has no file, or line zero.
  private static func site(in answer: Substring) -> SourceSite? {
    guard let match = answer.firstMatch(of: sitePattern), let line = Int(match.2), line > 0 else { return nil }
    return generatedMarks.contains { match.1.contains($0) } ? nil : SourceSite(file: String(match.1), line: line)
  }

  #if os(Linux)
    private static let toolName: String = "llvm-symbolizer"
    private static var sitePattern: Regex<(Substring, Substring, Substring)> { /^(.+\.swift):(\d+)/ }

    private static func arguments(for offsets: [Int], in image: String) -> [String] {
      ["--obj", image, "--functions=none", "--no-inlines", "--output-style=GNU"] + offsets.map { String($0) }
    }
  #else
    private static let toolName: String = "atos"
    private static var sitePattern: Regex<(Substring, Substring, Substring)> { /\(in [^)]*\) \((.+\.swift):(\d+)\)$/ }

    private static func arguments(for offsets: [Int], in image: String) -> [String] {
      let base = 1 << 32
      return ["-fullPath", "-o", image, "-l"] + ([0] + offsets).map { "0x" + String(base + $0, radix: 16) }
    }
  #endif
}
