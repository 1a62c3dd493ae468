import Foundation
import NavvizTrace
import NavvizTraceReader
import Testing

/// The folder into which `swift test` builds, and the end-to-end tests too.
package let builtProducts = repository.appendingPathComponent(".build/debug")

/// The tool under test. The end-to-end tests give the path of a copy, since their builds replace the one in that folder.
package let tool =
  ProcessInfo.processInfo.environment["NAVVIZ_TOOL"] ?? builtProducts.appendingPathComponent("navviz").path

extension Scratch {
  /// Runs the tool in this folder.
  @discardableResult
  package func navviz(_ arguments: String..., then rest: [String] = [], environment: [String: String] = [:])
    async throws
    -> Output
  {
    try await run([tool] + arguments + rest, in: url, environment: environment)
  }

  package func save(_ trace: Trace, as name: String) throws { try write(TraceWriter.text(of: trace), to: name) }
  package func trace(_ folder: String = ".navviz") throws -> Trace {
    try TraceReader.trace(from: Data(read("\(folder)/trace.json").utf8))
  }
  package func check(_ folder: String = ".navviz") async throws -> JSONReport {
    try await JSONReport(navviz("check", folder, "--format", "json"))
  }
}

/// The documented keys of `--format json`.
package struct JSONReport: Decodable {
  package struct Finding: Decodable {
    package struct Occurrence: Decodable {
      package let test: String
      package let step: Int
      package let count: Int
      package let action: String
      package let backOut: Bool?
      package let snapshot: String?
    }

    package struct Hold: Decodable {
      package let site: String?
    }

    package struct Keeps: Decodable {
      package let screens: Int
      package let bytes: Int?
    }

    package let kind: String
    package let subject: String
    package let fingerprint: String
    package let firstReleaseFingerprint: String
    package let path: [String]
    package let message: String
    package let explanation: String
    package let fix: String
    package let site: String?
    package let alsoHeldBy: [Hold]?
    package let keeps: Keeps?
    package let occurrences: [Occurrence]
  }

  package struct Note: Decodable {
    package let kind: String
    package let test: String
    package let message: String
  }

  package struct Crash: Decodable {
    package let test: String
    package let gesture: String
    package let stepsBefore: [String]
  }

  package let findings: [Finding]?
  package let new: [Finding]?
  package let fixed: [Finding]?
  package let unchanged: [Finding]?
  package let notes: [Note]
  package let crashes: [Crash]
  package let remarks: [String]

  package init(_ output: Output) throws {
    try #require(output.status < 2, "\(output)")
    self = try JSONDecoder().decode(Self.self, from: Data(output.text.utf8))
  }

  /// Each test that has findings, with a line for each.
  package var verdicts: [String: [String]] {
    let lines = (findings ?? []).flatMap { finding in
      finding.occurrences.map {
        ($0.test, "\(finding.kind) \(finding.subject) ×\($0.count) \(finding.path.joined(separator: " "))")
      }
    }
    return Dictionary(grouping: lines, by: \.0).mapValues { $0.map(\.1) }
  }
}
