import Foundation
import Testing

/// Each release recorded leaking cases, on the app's own classes, and its fingerprints are in an ignore file beside that
/// trace. Never change those files.
struct StoredFileTests {
  @Test(arguments: [
    ("version-1-leaks", "Leaks"), ("version-1-wrapped", "Wrapped"), ("version-2-leaks", "(Leaks|Wrapped)"),
  ])
  func aTraceAndItsIgnoreFileMatchANewRecording(name: String, suites: String) async throws {
    let baseline = repository.appendingPathComponent("Tests/Fixtures/Traces/\(name).json").path
    let ignoreFile = repository.appendingPathComponent("Tests/Fixtures/Traces/\(name).navvizignore").path
    let scratch = try Scratch()
    try await scratch.navviz("record", "--svg", "none", "--", then: Cases.own.testing(#"Cases\."# + suites))
    let fingerprints = try String(contentsOfFile: ignoreFile, encoding: .utf8).split(separator: "\n").map {
      String($0.prefix(12))
    }
    #expect(try await scratch.check(baseline).findings?.count == fingerprints.count)
    let stored = try await JSONReport(scratch.navviz("check", baseline, "--ignore", ignoreFile, "--format", "json"))
    #expect(stored.findings?.isEmpty == true && !stored.remarks.contains { $0.contains("unused") }, "\(stored.remarks)")

    // The first release did not see the orphan behind a `Mutex`.
    let unseen = name == "version-1-wrapped" ? ["LockedChild"] : []
    let diff = try await JSONReport(scratch.navviz("diff", baseline, ".navviz", "--format", "json"))
    #expect(diff.new?.map(\.subject) == unseen)
    #expect(diff.fixed?.map(\.subject) == [])
    #expect(diff.unchanged?.count ?? 0 >= fingerprints.count)
    #expect(diff.remarks.contains { $0.hasSuffix("Record the baseline again.") })

    let ignored = try await JSONReport(scratch.navviz("check", "--ignore", ignoreFile, "--format", "json"))
    #expect(ignored.findings?.map(\.subject) == unseen)
    #expect(!ignored.remarks.contains { $0.contains("unused") }, "\(ignored.remarks)")
  }
}
