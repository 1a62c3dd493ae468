import Foundation
import NavvizTrace
import TestSupport
import Testing

let tool = builtProducts.appendingPathComponent("navviz").path

extension Scratch {
  /// Runs the tool in this folder.
  @discardableResult
  func navviz(_ arguments: String..., then rest: [String] = [], environment: [String: String] = [:]) async throws
    -> Output
  {
    try await run([tool] + arguments + rest, in: url, environment: environment)
  }

  func save(_ trace: Trace, as name: String) throws { try write(TraceWriter.text(of: trace), to: name) }
  func trace(_ folder: String = ".navviz") throws -> Trace {
    try TraceReader.trace(from: Data(read("\(folder)/trace.json").utf8))
  }
  func check(_ folder: String = ".navviz") async throws -> JSONReport {
    try await JSONReport(navviz("check", folder, "--format", "json"))
  }
}

/// The documented keys of `--format json`.
struct JSONReport: Decodable {
  struct Finding: Decodable {
    struct Occurrence: Decodable {
      let test: String
      let step: Int
      let count: Int
      let action: String
      let backOut: Bool?
      let snapshot: String?
    }

    let kind: String
    let subject: String
    let fingerprint: String
    let path: [String]
    let explanation: String
    let occurrences: [Occurrence]
  }

  struct Note: Decodable {
    let kind: String
    let test: String
    let message: String
  }

  let findings: [Finding]?
  let new: [Finding]?
  let fixed: [Finding]?
  let unchanged: [Finding]?
  let notes: [Note]

  init(_ output: Output) throws {
    try #require(output.status < 2, "\(output)")
    self = try JSONDecoder().decode(Self.self, from: Data(output.text.utf8))
  }

  /// Each test that has findings, with a line for each.
  var verdicts: [String: [String]] {
    let lines = (findings ?? []).flatMap { finding in
      finding.occurrences.map {
        ($0.test, "\(finding.kind) \(finding.subject) ×\($0.count) \(finding.path.joined(separator: " "))")
      }
    }
    return Dictionary(grouping: lines, by: \.0).mapValues { $0.map(\.1) }
  }
}

/// The test program of the package in `Fixtures/Cases`, built on one of its two bases.
enum Cases: String, CaseIterable {
  case library, own

  /// One after the other, since the two share a build folder.
  private static let builds = Task {
    let package = repository.appendingPathComponent("Tests/Fixtures/Cases")
    for base in allCases {
      let output = try await run(
        ["swift", "build", "--build-tests"], in: package, environment: ["OWN_CLASSES": base == .own ? "1" : "0"])
      try #require(output.status == 0, "\(output)")
      try await run(
        ["sh", "-c", #"rm -rf "$0" && cp -R .build/debug/CasesPackageTests.xctest "$0""#, base.path], in: package)
    }
  }

  private var path: String {
    repository.appendingPathComponent("Tests/Fixtures/Cases/.build/debug/\(rawValue).xctest").path
  }

  /// The command that runs some XCTest classes or methods.
  func xctest(_ names: String...) async throws -> [String] {
    try await Self.builds.value
    return [path, names.map { "Cases.\($0)" }.joined(separator: ",")]
  }

  /// The command that runs the Swift Testing tests that match a pattern.
  func testing(_ filter: String) async throws -> [String] {
    try await Self.builds.value
    return [path, "--testing-library", "swift-testing", "--filter", filter]
  }
}

/// The command that runs two commands in turn.
func both(_ first: [String], _ second: [String]) -> [String] {
  ["sh", "-c", [first, second].map { $0.map { "'\($0)'" }.joined(separator: " ") }.joined(separator: " && ")]
}
