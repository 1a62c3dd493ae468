import Foundation
import Testing

/// navviz as a new user gets it: installed from a clone, and depended on by its git URL from a package elsewhere.
struct ConsumerTests {
  private static let manifest = """
    // swift-tools-version: 6.0
    import PackageDescription

    let package = Package(
      name: "Consumer", platforms: [.macOS(.v13)], dependencies: [.package(url: "URL", from: "1.0.0")],
      targets: [
        .target(name: "Flows", dependencies: [.product(name: "NavvizKit", package: "navviz")]),
        .executableTarget(name: "App", dependencies: ["Flows"]),
        .executableTarget(name: "DebugApp", dependencies: ["Flows", .product(name: "NavvizRecorderKit", package: "navviz")]),
        .testTarget(name: "FlowsTests", dependencies: ["Flows", .product(name: "NavvizTestKit", package: "navviz")]),
      ])
    """

  private static let flows = """
    import NavvizHooks
    import NavvizRouting
    import PortableUIKit

    final class Detail: Coordinator {
      let screen = UIViewController()
      override func toPresentable() -> UIViewController { screen }
    }

    public final class Home: Coordinator {
      public init(window: UIWindow) {
        super.init(router: Router())
        router.setRootModule(UIViewController())
        window.rootViewController = toPresentable()
      }

      public func open() {
        let detail = Detail(router: router)
        addChild(detail)
        router.push(detail)
      }
    }

    final class PageModel {
      init() { Navviz.track(coordinator: self) }
    }

    @MainActor public final class PathRouter {
      var path: [PageModel] = [] { didSet { if path.count < oldValue.count { models.removeLast() } } }
      var models: [PageModel] = []

      public init() { Navviz.track(coordinator: self, showing: [.stack(\\.path)]) }

      public func open() {
        models.append(PageModel())
        path += models.suffix(1)
      }
    }
    """

  private static let main = """
    import Flows
    import PortableUIKit

    let window = UIWindow()
    let home = Home(window: window)
    home.open()
    """

  private static let tests = """
    import Flows
    import NavvizTesting
    import Testing

    @MainActor let explorer = NavigationExplorer(actions: [NavigationAction("Open \\"it\\"", on: Home.self) { $0.open() }]) {
      Home(window: $0)
    }

    @MainActor @Test func explores() async { print(await explorer.explore().findings[0].testCode()) }

    @MainActor struct StateTests {
      let explorer = NavigationExplorer(actions: [NavigationAction("Open", on: PathRouter.self) { $0.open() }]) {
        PathRouter()
      }

      @Test func explores() async { print(await explorer.explore().findings[0].testCode()) }
    }

    """

  @Test func installDependRecordAndPasteAReproduction() async throws {
    let scratch = try Scratch()
    func shell(_ script: String, in folder: String, status: Int32 = 0) async throws -> Output {
      let output = try await BuildLane.separate.run("a new user's \(folder == "." ? "tool" : folder)") {
        try await run(["sh", "-ec", script, repository.path], in: scratch.url.appendingPathComponent(folder))
      }
      try #require(output.status == status, "\(output)")
      return output
    }
    // Graphviz cannot be taken off this machine, so the copy that the package depends on is cut off from it.
    _ = try await shell(
      """
      mkdir checkout navviz
      for copy in checkout navviz; do (cd "$0" && git ls-files -z -co --exclude-standard | xargs -0 tar -cf -) | tar -xf - -C $copy; done
      checkout/Sources/navviz/install.sh --prefix "$PWD/prefix"
      rm -rf checkout
      cd navviz
      echo '#error "Graphviz is absent"' > Sources/CGraphviz/shim.h
      git init -q . && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm Copy && git tag 1.0.0
      """, in: ".")
    #expect(
      Set(scratch.files(in: "prefix").keys).isSuperset(of: ["bin/navviz", "share/bash-completion/completions/navviz"]))
    try scratch.write(Self.manifest.replacing("URL", with: "file://\(scratch["navviz"])"), to: "app/Package.swift")
    try scratch.write(Self.flows, to: "app/Sources/Flows/Flows.swift")
    for app in ["App", "DebugApp"] { try scratch.write(Self.main, to: "app/Sources/\(app)/main.swift") }
    try scratch.write(Self.tests, to: "app/Tests/FlowsTests/Tests.swift")

    let plain = try await shell("swift test", in: "app")
    #expect(!(plain.text + plain.errors).contains("warning"), "\(plain)")
    let symbols = try await shell("nm .build/debug/App", in: "app").text
    #expect(
      symbols.contains("NavvizRouting")
        && symbols.firstMatch(of: /NavvizRecorder|NavvizHeap|NavvizTesting|NavvizTrace|XCTest|navviz_read/) == nil)
    let byHand = try await shell("../prefix/bin/navviz record -- .build/debug/DebugApp", in: "app")
    #expect(
      try byHand.text.contains("2 tracked, 2 seen in use")
        && scratch.trace("app/.navviz").tests.map(\.name) == ["DebugApp"])

    let printed = plain.text.matches(of: /@MainActor @Test(?s:.*?)func leak([0-9a-f]{12})(?s:.*?)\n}/)
    let ofRouter = try #require(printed.first { $0.0.contains("longPressBack(by: 2)") })
    let ofWindow = try #require(printed.first { $0.0.contains("tapBack()") })
    try scratch.write(
      "\(Self.tests)\(ofWindow.0)\nextension StateTests {\n\(ofRouter.0)\n}\n", to: "app/Tests/FlowsTests/Tests.swift")
    for code in [ofWindow, ofRouter] {
      _ = try await shell("../prefix/bin/navviz record -- swift test --filter leak\(code.1)", in: "app", status: 1)
      let findings = try #require(await scratch.check("app/.navviz").findings)
      #expect(findings.map(\.fingerprint) == [String(code.1)] && findings[0].occurrences[0].snapshot != nil)
    }
  }
}
