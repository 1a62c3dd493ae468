// swift-tools-version: 6.3
import PackageDescription

let package = Package(
  name: "Workload",
  platforms: [.macOS(.v14)],
  dependencies: [.package(name: "navviz", path: "../../../.."), .package(path: "../../../../samples/SwiftUIShop")],
  targets: [
    .testTarget(
      name: "Workload",
      dependencies: [
        .product(name: "NavvizKit", package: "navviz"), .product(name: "NavvizTestKit", package: "navviz"),
        "SwiftUIShop",
      ])
  ]
)
