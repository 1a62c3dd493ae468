import Foundation
import Testing

/// Runs the programs in `Shapes`, which check the heap reader against what really keeps an object alive.
@Suite(.serialized) struct ShapeTests {
  private func program(
    _ configuration: String = "debug", named name: String = "HolderShapes", folder: String? = nil, flags: [String] = []
  ) async throws -> String {
    let path = repository.appendingPathComponent(".build/shapes-\(folder ?? configuration)").path
    _ = try await BuildLane.separate.run("\(name), \(folder ?? configuration)") {
      try await require(
        ["swift", "build", "-c", configuration, "--scratch-path", path, "--product", name] + nativeBuild + flags,
        in: repository.appendingPathComponent("Tests/EndToEnd/Shapes"))
    }
    return "\(path)/\(configuration)/\(name)"
  }

  @Test(arguments: ["debug", "release"]) func everyShapeIsReadAsItReallyIs(configuration: String) async throws {
    let output = try await run([program(configuration, named: "HeapShapes")])
    let count = try #require(
      output.text.split(separator: "\n").last?.split(separator: " ").first.flatMap { Int($0) }, "\(output)")
    #expect(output.status == 0, "\(output)")
    #expect(count >= 100, "\(output)")
  }

  private func expectNothingWrong(_ arguments: [String], shapes: Int = 30, environment: [String: String] = [:])
    async throws
  {
    let output: Output = try await run(arguments, environment: environment)
    let count: Int = try #require(
      output.text.split(separator: "\n").last?.split(separator: " ").first.flatMap { Int($0) }, "\(output)")
    let wrong: [Substring] = output.text.split(separator: "\n").dropLast()
    #expect(wrong == [], "\(output)")
    #expect(output.status == 0, "\(output)")
    #expect(count >= shapes, "\(output)")
  }

  @Test(arguments: ["debug", "release"]) func everyHolderIsNamed(configuration: String) async throws {
    try await expectNothingWrong([program(configuration)])
  }

  @Test(arguments: ["debug", "release"]) func otherThreadsMayAllocate(configuration: String) async throws {
    try await expectNothingWrong([program(configuration), "--threads"])
  }

  #if os(Linux)
    @Test func aStrippedProgramLosesOnlyItsNames() async throws {
      let original: String = try await program()
      let output: Output = try await run(["strip", "-o", "\(original)-stripped", original])
      try #require(output.status == 0, "\(output)")
      try await expectNothingWrong(["\(original)-stripped", "--stripped"])
    }

    @Test func globalsAreFoundUnderAddressSanitizer() async throws {
      let sanitized: String = try await program(folder: "sanitized", flags: ["--sanitize=address"])
      try await expectNothingWrong([sanitized, "--globals-only"], environment: ["ASAN_OPTIONS": "detect_leaks=0"])
    }

    @Test(arguments: [EACCES, EFAULT]) func memoryIsReadAfterAnyRefusal(code: Int32) async throws {
      try await expectNothingWrong([program(), "--refuse", "\(code)"])
    }

    @Test func theReaderKnowsWhenItCannotRead() async throws {
      try await expectNothingWrong([program(), "--refuse-all"], shapes: 1)
    }
  #endif
}
