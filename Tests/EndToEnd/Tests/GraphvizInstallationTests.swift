import Foundation
import Testing

struct GraphvizInstallationTests {
  /// SwiftPM caches a manifest's result, so a manifest that looked for Graphviz on disk would go on missing it.
  @Test func installingGraphvizAfterAFailedBuildIsEnough() async throws {
    let scratch: Scratch = try Scratch()
    // Graphviz cannot be taken off this machine, so a copy of the package asks for it under another folder's name.
    let copy: String = #"(cd "$0" && git ls-files -z -co --exclude-standard | xargs -0 tar -cf -) | tar -xf -"#
    try await run(["sh", "-c", copy, repository.path], in: scratch.url)
    let shim: String = "Sources/CGraphviz/shim.h"
    try scratch.write(scratch.read(shim).replacing("<graphviz/", with: "<late-graphviz/"), to: shim)
    func build() async throws -> Output {
      try await BuildLane.separate.run("with Graphviz elsewhere") {
        try await run(
          ["swift", "build", "--target", "NavvizExport"], in: scratch.url,
          environment: ["GRAPHVIZ_PREFIX": scratch["prefix"]])
      }
    }

    let before: Output = try await build()
    #expect(before.status != 0, "\(before)")
    #expect((before.text + before.errors).contains("brew install graphviz"), "\(before)")

    let headers: String = try #require(installedHeaders)
    try FileManager.default.createDirectory(atPath: scratch["prefix/include"], withIntermediateDirectories: true)
    for name in ["graphviz", "late-graphviz"] {
      try FileManager.default.createSymbolicLink(
        atPath: scratch["prefix/include/\(name)"], withDestinationPath: headers)
    }
    let after: Output = try await build()
    #expect(after.status == 0, "\(after)")
  }

  private var installedHeaders: String? {
    let prefixes: [String?] = [
      ProcessInfo.processInfo.environment["GRAPHVIZ_PREFIX"], "/opt/homebrew", "/usr/local", "/usr",
    ]
    return prefixes.compactMap { $0?.appending("/include/graphviz") }.first(where: FileManager.default.fileExists)
  }
}
