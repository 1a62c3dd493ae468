// swift-tools-version: 6.3
import PackageDescription

func navviz(_ product: String) -> Target.Dependency { .product(name: product, package: "navviz") }

// One app that runs by itself, as in a UI test: once with the recorder, and once with no navviz symbol.
let package = Package(
  name: "Apps",
  platforms: [.macOS(.v14)],
  dependencies: [.package(name: "navviz", path: "../../..")],
  targets: [
    .executableTarget(name: "LinkedApp", dependencies: [navviz("NavvizKit"), navviz("NavvizRecorderKit")]),
    .executableTarget(name: "PlainApp", dependencies: [navviz("DynamicUIKit")]),
    .testTarget(name: "UITests", dependencies: [navviz("NavvizTestKit")]),
  ]
)
