import Foundation

package let repository = URL(fileURLWithPath: #filePath).resolvingSymlinksInPath().deletingLastPathComponent()
  .deletingLastPathComponent().deletingLastPathComponent()

package struct Output: Sendable, CustomStringConvertible {
  package let status: Int32
  package let text: String
  package let errors: String

  package var description: String { "status \(status)\n\(text.suffix(3_000))\n\(errors.suffix(3_000))" }
}

/// A folder that is removed with this object.
package final class Scratch: Sendable {
  package let url = FileManager.default.temporaryDirectory.appendingPathComponent("navviz-test-\(UUID().uuidString)")

  package init() throws { try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true) }
  deinit { try? FileManager.default.removeItem(at: url) }

  package subscript(name: String) -> String { url.appendingPathComponent(name).path }

  package func write(_ text: String, to name: String) throws { try write(Data(text.utf8), to: name) }

  package func write(_ data: Data, to name: String) throws {
    let file = url.appendingPathComponent(name)
    try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try data.write(to: file)
  }

  package func read(_ name: String) throws -> String { try String(contentsOfFile: self[name], encoding: .utf8) }

  package func names(in folder: String) throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: self[folder]).sorted()
  }

  /// Every file under a folder, with its content.
  package func files(in name: String) -> [String: Data] {
    let paths = FileManager.default.subpaths(atPath: self[name]) ?? []
    return Dictionary(
      uniqueKeysWithValues: paths.compactMap { path in
        FileManager.default.contents(atPath: self["\(name)/\(path)"]).map { (path, $0) }
      })
  }
}

/// Runs a program to its end. The waiting is done on a thread of its own, so that other tests go on meanwhile.
@discardableResult
package func run(_ arguments: [String], in folder: URL = repository, environment: [String: String] = [:]) async throws
  -> Output
{
  let scratch = try Scratch()
  let process = Process()
  process.executableURL = URL(fileURLWithPath: "/bin/sh")
  process.arguments =
    ["-c", #"out=$1 err=$2; shift 2; "$@" > "$out" 2> "$err" < /dev/null"#, "sh", scratch["out"], scratch["err"]]
    + arguments
  process.currentDirectoryURL = folder
  process.environment = ProcessInfo.processInfo.environment.merging(
    ["SWIFT_BACKTRACE": "enable=no"].merging(environment) { $1 }
  ) { $1 }
  let status: Int32 = try await withCheckedThrowingContinuation { continuation in
    Thread.detachNewThread {
      continuation.resume(
        with: Result {
          try process.run()
          process.waitUntilExit()
          return process.terminationStatus
        })
    }
  }
  func text(_ name: String) -> String {
    String(decoding: FileManager.default.contents(atPath: scratch[name]) ?? Data(), as: UTF8.self)
  }
  return Output(status: status, text: text("out"), errors: text("err"))
}
