// swift-tools-version: 6.3
import Foundation
import PackageDescription

// The tests read traces through navviz's `package` API, so they compile under its package's name. SwiftPM takes that
// name from the checkout's folder.
let checkout = URL(fileURLWithPath: Context.packageDirectory + "/../..").standardized
let packageName: String = checkout.lastPathComponent.lowercased()
  .replacingOccurrences(of: #"^\d|\W"#, with: "_", options: .regularExpression)

let strict: SwiftSetting = .treatAllWarnings(as: .error)
let kit: Target.Dependency = .product(name: "NavvizKit", package: "navviz")

let package = Package(
  name: "EndToEnd",
  platforms: [.macOS(.v13)],
  dependencies: [.package(name: "navviz", path: "../..")],
  targets: [
    .testTarget(
      name: "EndToEndTests",
      dependencies: [
        kit, .product(name: "NavvizTestKit", package: "navviz"),
        .product(name: "_NavvizTraceReader", package: "navviz"),
      ], path: "Tests",
      packageAccess: false, swiftSettings: [strict, .unsafeFlags(["-package-name", packageName])]),
    .executableTarget(name: "Benchmarks", path: "Benchmarks/Runner", swiftSettings: [strict]),
    .executableTarget(
      name: "RoutingBenchmark", dependencies: [kit], path: "Benchmarks/Routing", swiftSettings: [strict]),
  ]
)
