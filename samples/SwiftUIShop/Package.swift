// swift-tools-version: 6.3
import PackageDescription

// `SHOP_LEAK=1 swift test` builds the shop with the leak.
let settings: [SwiftSetting] = Context.environment["SHOP_LEAK"] == "1" ? [.define("LONG_PRESS_LEAK")] : []

let package = Package(
  name: "SwiftUIShop",
  platforms: [.iOS(.v17), .macOS(.v14)],
  products: [.library(name: "SwiftUIShop", targets: ["SwiftUIShop"])],
  dependencies: [.package(name: "navviz", path: "../..")],
  targets: [
    .target(
      name: "SwiftUIShop", dependencies: [.product(name: "NavvizHooks", package: "navviz")], swiftSettings: settings),
    .testTarget(
      name: "SwiftUIShopTests", dependencies: ["SwiftUIShop", .product(name: "NavvizTestKit", package: "navviz")]),
  ]
)
