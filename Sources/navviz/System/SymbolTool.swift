import Foundation
import NavvizTrace

/// The program that comes with the compiler and gives an address its line.
enum SymbolTool: String {
  case llvmSymbolizer = "llvm-symbolizer"
  case atos

  /// Apple's `Process` raises an exception above 4,096 arguments.
  private static let batchSize: Int = 4_000
  /// What the paths of the files have that SwiftPM and macros generate, such as a test runner.
  private static let generatedMarks: [String] = [".derived/", "@__swiftmacro_"]
  #if os(Linux)
    private static let usual: SymbolTool = .llvmSymbolizer
  #else
    private static let usual: SymbolTool = .atos
  #endif

  static var current: SymbolTool {
    ProcessInfo.processInfo.environment["NAVVIZ_SYMBOLIZER"].flatMap(SymbolTool.init) ?? usual
  }

  /// The line of each offset in an image. The tool is looked for on the PATH, unless `program` is given.
  func sites(at offsets: [Int], in image: String, program: String? = nil) throws(Failure) -> [SourceSite?] {
    var answers: [Substring] = []
    for start in stride(from: 0, to: offsets.count, by: Self.batchSize) {
      let batch = Array(offsets[start...].prefix(Self.batchSize))
      answers += try Subprocess.output(of: [program ?? rawValue] + arguments(for: batch, in: image)).split(
        separator: "\n")
    }
    guard answers.count == offsets.count else {
      throw Failure("it gave \(answers.count) answers for \(offsets.count) addresses.")
    }
    let pattern: Regex<(Substring, Substring, Substring)> = sitePattern
    return answers.map { answer in
      // Code that the compiler wrote has no file, or line zero.
      guard let match = answer.firstMatch(of: pattern), let line = Int(match.2), line > 0 else { return nil }
      return Self.generatedMarks.contains { match.1.contains($0) } ? nil : SourceSite(file: String(match.1), line: line)
    }
  }

  private var sitePattern: Regex<(Substring, Substring, Substring)> {
    switch self {
    case .llvmSymbolizer: /^(.+\.swift):(\d+)/
    case .atos: /\(in .*?\) \((.+\.swift):(\d+)\)$/
    }
  }

  private func arguments(for offsets: [Int], in image: String) -> [String] {
    switch self {
    case .llvmSymbolizer:
      return ["--obj", image, "--functions=none", "--no-inlines", "--output-style=GNU"] + offsets.map { String($0) }
    case .atos:
      let loadAddress: Int = 1 << 32
      return ["-fullPath", "-o", image, "-l"] + ([0] + offsets).map { "0x" + String(loadAddress + $0, radix: 16) }
    }
  }
}
