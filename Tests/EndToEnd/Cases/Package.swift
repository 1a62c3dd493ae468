// swift-tools-version: 6.3
import PackageDescription

// The same cases are built twice: on NavvizRouting, and on an app's own classes with nothing but `Navviz.track`.
let settings: [SwiftSetting] = Context.environment["OWN_CLASSES"] == "1" ? [.define("OWN_CLASSES")] : []
let alias: SwiftSetting = .unsafeFlags(["-module-alias", "UIKit=HeadlessUIKit"], .when(platforms: [.linux, .macOS]))

let libraries: [String] = ["Signals", "RxStandIn", "CombineStandIn", "Frameworks"]

let package = Package(
  name: "Cases",
  platforms: [.macOS(.v13)],
  dependencies: [.package(name: "navviz", path: "../../..")],
  targets: libraries.map { .target(name: $0, path: "Vendor/\($0)") } + [
    .target(
      name: "PlainUIKit", dependencies: [.product(name: "NavvizKit", package: "navviz")], swiftSettings: [alias]),
    .testTarget(
      name: "Cases",
      dependencies: ["PlainUIKit", .product(name: "NavvizTestKit", package: "navviz")]
        + libraries.map { .target(name: $0) },
      swiftSettings: settings),
    .target(
      name: "Swift5App", dependencies: [.product(name: "NavvizKit", package: "navviz")],
      swiftSettings: [alias, .swiftLanguageMode(.v5), .treatAllWarnings(as: .error)]),
    .testTarget(
      name: "Swift5AppTests", dependencies: ["Swift5App", .product(name: "NavvizTestKit", package: "navviz")],
      swiftSettings: [alias, .swiftLanguageMode(.v5)]),
  ]
)
