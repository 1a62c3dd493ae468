// swift-tools-version: 6.3
import PackageDescription

// `SHOP_LEAK=1 swift test` builds the shop with the back-button leak.
let settings: [SwiftSetting] = Context.environment["SHOP_LEAK"] == "1" ? [.define("BACK_BUTTON_LEAK")] : []

let package = Package(
  name: "Shop",
  platforms: [.iOS(.v15), .macOS(.v13)],
  dependencies: [.package(name: "navviz", path: "../..")],
  targets: [
    .target(name: "Shop", dependencies: [.product(name: "NavvizKit", package: "navviz")], swiftSettings: settings),
    .testTarget(name: "ShopTests", dependencies: ["Shop", .product(name: "NavvizTestKit", package: "navviz")]),
  ]
)
