import Foundation
import Testing

/// Runs the builds of all the tests.
///
/// Every package that depends on the checkout is built in the checkout's own `.build`, so navviz is compiled once. Those
/// builds take turns in one lane. The builds that need a folder of their own take turns in another, if there is a
/// second core.
actor BuildLane {
  static let shared = BuildLane()
  static let separate = ProcessInfo.processInfo.activeProcessorCount > 1 ? BuildLane() : shared

  private var last: Task<Void, Never>?

  /// Runs `work` once the lane is free, and prints what it is for.
  func run<Value: Sendable>(_ title: String, _ work: @escaping @Sendable () async throws -> Value) async throws -> Value
  {
    let task = Task { [last] in
      await last?.value
      try? FileHandle.standardError.write(contentsOf: Data("-- Building \(title)\n".utf8))
      return try await work()
    }
    last = Task { _ = await task.result }
    return try await task.value
  }
}

/// The options that put a package's build in the checkout's `.build`. The `swift test` that runs these tests holds that
/// folder's lock, but has finished building.
let sharedBuild = ["--scratch-path", repository.appendingPathComponent(".build").path, "--ignore-lock"] + nativeBuild

/// The build system that makes one test program for a package. Swift 6.4 defaults to another.
let nativeBuild = ["--build-system", "native"]

/// Runs a command that must succeed.
@discardableResult
func require(_ arguments: [String], in folder: URL = repository, environment: [String: String] = [:]) async throws
  -> Output
{
  let output = try await run(arguments, in: folder, environment: environment)
  try #require(output.status == 0, "\(output)")
  return output
}

/// Builds a package with its tests, and returns a folder with copies of some products, which later builds leave alone.
func build(_ package: URL, as name: String, products: [String], environment: [String: String] = [:]) async throws -> URL
{
  try await BuildLane.shared.run(name) {
    try await require(["swift", "build", "--build-tests"] + sharedBuild, in: package, environment: environment)
    let copies = builtProducts.appendingPathComponent("copy-of-\(name)")
    try await require(
      ["sh", "-c", #"rm -rf "$0" && mkdir "$0" && cp -R "$@" "$0""#, copies.path] + products, in: builtProducts)
    return copies
  }
}

/// Checks a trace against the manual's schema.
func validate(_ trace: String) async throws {
  let schema = "Sources/navviz/navviz.docc/Resources/trace.schema.json"
  let check = "import json, jsonschema, sys; jsonschema.validate(*(json.load(open(path)) for path in sys.argv[1:]))"
  let output = try await run(["/usr/bin/python3", "-c", check, trace, schema])
  #expect(output.status == 0, "\(output)")
}
