// swift-tools-version: 6.3
import PackageDescription

// `USUAL_BUGS=1 swift test` builds each pattern with the bug that it usually has.
let settings: [SwiftSetting] = Context.environment["USUAL_BUGS"] == "1" ? [.define("USUAL_BUG")] : []

let package = Package(
  name: "Patterns",
  platforms: [.iOS(.v15), .macOS(.v13)],
  dependencies: [.package(name: "navviz", path: "../..")],
  targets: [
    .target(name: "Patterns", dependencies: [.product(name: "NavvizKit", package: "navviz")], swiftSettings: settings),
    .testTarget(
      name: "PatternsTests", dependencies: ["Patterns", .product(name: "NavvizTestKit", package: "navviz")],
      swiftSettings: settings),
  ]
)
