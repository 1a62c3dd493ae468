// swift-tools-version: 6.3
import PackageDescription

let package = Package(
  name: "Tapper",
  platforms: [.iOS(.v16), .macOS(.v13)],
  dependencies: [.package(name: "navviz", path: "../..")],
  targets: [
    .executableTarget(
      name: "Tapper",
      dependencies: [
        .product(name: "NavvizKit", package: "navviz"), .product(name: "NavvizRecorderKit", package: "navviz"),
      ])
  ]
)
