import Foundation
import Testing

// A value and not `#if` around each use, so that both branches are compiled everywhere.
#if os(macOS)
  let isMac = true
#else
  let isMac = false
#endif

/// The test program of the package in `Cases`, built on one of its two bases.
enum Cases: String, CaseIterable {
  case library, own

  private static let builds = Dictionary(
    uniqueKeysWithValues: allCases.map { base in (base, Task { try await base.make() }) })

  private func make() async throws -> TestProduct {
    let name = "CasesPackageTests.xctest"
    let folder = try await build(
      repository.appendingPathComponent("Tests/EndToEnd/Cases"), as: "cases-\(rawValue)", products: [name],
      environment: ["OWN_CLASSES": self == .own ? "1" : "0"])
    return TestProduct(url: folder.appendingPathComponent(name))
  }

  private var tests: TestProduct { get async throws { try await #require(Self.builds[self]).value } }

  /// The command that runs some XCTest classes or methods.
  func xctest(_ names: String...) async throws -> [String] {
    try await tests.xctestCommand(names.map { "Cases.\($0)" })
  }

  /// The command that runs the Swift Testing tests that match a pattern.
  func testing(_ filter: String) async throws -> [String] {
    try await tests.swiftTestingCommand(filter: filter)
  }
}

/// The command that runs two commands in turn.
func both(_ first: [String], _ second: [String]) -> [String] {
  func quoted(_ word: String) -> String { "'\(word.replacing("'", with: #"'\''"#))'" }
  return ["sh", "-c", [first, second].map { $0.map(quoted).joined(separator: " ") }.joined(separator: " && ")]
}
