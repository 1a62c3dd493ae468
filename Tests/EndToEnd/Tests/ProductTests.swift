import Foundation
import Testing

/// The combinations of library products that an app and its tests link.
struct ProductTests {
  private static let manifest: String = """
    // swift-tools-version: 6.0
    import PackageDescription

    func navviz(_ product: String) -> Target.Dependency { .product(name: product, package: "navviz") }

    let package = Package(
      name: "Products", platforms: [.macOS(.v13)], dependencies: [.package(name: "navviz", path: "\(repository.path)")],
      targets: [
        .target(name: "Flows", dependencies: [navviz("NavvizHooks")]),
        .executableTarget(name: "HooksApp", dependencies: ["Flows"]),
        .target(name: "DebugSupport", dependencies: ["Flows", navviz("NavvizRecorderKit")]),
        .testTarget(name: "HostedTests", dependencies: ["DebugSupport", navviz("NavvizTestKit")]),
      ])
    """

  private static let flows: String = """
    import NavvizHooks

    public final class Flow {
      public var children: [Flow] = []
      public var screen: AnyObject?
      public init() { Navviz.track(coordinator: self) }
    }
    """

  private static let tests: String = """
    import DebugSupport
    import NavvizTesting
    import PortableUIKit
    import Testing
    import XCTest

    @MainActor func leaveDetail() async throws {
      let home = Flow()
      let root = UIViewController()
      home.screen = root
      let stack = UINavigationController(rootViewController: root)
      let window = UIWindow()
      window.rootViewController = stack
      window.makeKeyAndVisible()
      let detail = Flow()
      let screen = UIViewController()
      detail.screen = screen
      home.children.append(detail)
      stack.pushViewController(screen, animated: true)
      try await NavigationDriver(window: window).tapBack()
      withExtendedLifetime(home) {}
    }

    @MainActor @Test(.navviz) func goesBack() async throws { try await leaveDetail() }

    final class BackTests: XCTestCase {
      @MainActor func testGoesBack() async throws { try await leaveDetail() }
    }
    """

  /// The tests use one package. It gives the folder of its programs.
  private static let consumer: Task<URL, any Error> = Task {
    let scratch = try Scratch()
    let files: [String: String] = [
      "Package.swift": manifest,
      "Sources/Flows/Flow.swift": flows,
      "Sources/HooksApp/main.swift": "import Flows\nprint(Flow().children.count)\n",
      "Sources/DebugSupport/Exports.swift": "@_exported import Flows\n",
      "Tests/HostedTests/Tests.swift": tests,
    ]
    for (path, text) in files { try scratch.write(text, to: path) }
    defer { withExtendedLifetime(scratch) {} }
    return try await build(scratch.url, as: "products", products: ["HooksApp", "ProductsPackageTests.xctest"])
  }

  @Test func anAppWithOnlyTheHooksLinksNoOtherModule() async throws {
    let folder: URL = try await Self.consumer.value
    #expect(try await run(["./HooksApp"], in: folder).text == "0\n")
    let symbols: String = try await run(["nm", "./HooksApp"], in: folder).text
    let modules: Set<Substring> = Set(symbols.matches(of: /\$s\d+(Navviz[A-Z][a-z]+|[A-Z][a-z]+UIKit)/).map(\.1))
    #expect(modules == ["NavvizHooks"])
  }

  @Test func anAppsConstantsDoNotNameTheDevelopersFolders() async throws {
    let constants = try await require(["readelf", "-p", ".rodata", "HooksApp"], in: Self.consumer.value).text
    #expect(constants.contains("Flows/Flow.swift"))
    #expect(!constants.contains("/Sources/Flows"))
  }

  @Test func theRecorderKitAndTheTestKitRecordEachTestOnce() async throws {
    let scratch: Scratch = try Scratch()
    let tests = try await TestProduct(url: Self.consumer.value.appendingPathComponent("ProductsPackageTests.xctest"))
    let command = try await both(tests.xctestCommand(["HostedTests.BackTests"]), tests.swiftTestingCommand(filter: "."))
    let output = try await scratch.navviz("record", "--svg", "none", "--", then: command)
    try #require(output.status == 0, "\(output)")

    let names: [String] = try scratch.trace().tests.map(\.name).sorted()
    #expect(names == ["HostedTests.BackTests/testGoesBack", "HostedTests.goesBack()"])
    let findings: [JSONReport.Finding] = try #require(await scratch.check().findings)
    #expect(findings.map { "\($0.kind) \($0.subject)" } == ["orphaned Flow"])
    #expect(findings.flatMap(\.occurrences).map(\.test).sorted() == names)
  }
}
