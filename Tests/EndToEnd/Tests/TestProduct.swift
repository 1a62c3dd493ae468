import Foundation
import Testing

/// A built `.xctest`, to run without `swift test`. It is a program on Linux, and a bundle that needs a runner on a Mac.
struct TestProduct {
  let url: URL

  /// The command that runs XCTest classes or methods, which are named as in `Module.Class/method`.
  func xctestCommand(_ names: [String]) async throws -> [String] {
    let selection: String = names.joined(separator: ",")
    guard isMac else { return [url.path, selection] }
    return [try await xcrun("--find", "xctest").path, "-XCTest", selection, url.path]
  }

  /// The command that runs the Swift Testing tests that match a pattern.
  func swiftTestingCommand(filter: String) async throws -> [String] {
    let arguments: [String] = ["--testing-library", "swift-testing", "--filter", filter]
    guard isMac else { return [url.path] + arguments }

    let toolchain: URL = try await xcrun("--find", "swift").deletingLastPathComponent().deletingLastPathComponent()
    let runner: URL = toolchain.appendingPathComponent("libexec/swift/pm/swiftpm-testing-helper")
    let binary: URL = url.appendingPathComponent("Contents/MacOS/\(url.deletingPathExtension().lastPathComponent)")
    let developer: String = try await xcrun("--sdk", "macosx", "--show-sdk-platform-path").path + "/Developer"
    // macOS removes these from a shell's environment, so `env` sets them for the runner itself.
    let searchPaths: [String] = [
      "DYLD_FRAMEWORK_PATH=\(developer)/Library/Frameworks:\(developer)/Library/PrivateFrameworks",
      "DYLD_LIBRARY_PATH=\(developer)/usr/lib",
    ]
    return ["env"] + searchPaths + [runner.path, "--test-bundle-path", binary.path] + arguments
  }

  private func xcrun(_ arguments: String...) async throws -> URL {
    let output: Output = try await run(["xcrun"] + arguments)
    try #require(output.status == 0, "The tests need Xcode: \(output)")
    return URL(fileURLWithPath: output.text.trimmingCharacters(in: .newlines))
  }
}
