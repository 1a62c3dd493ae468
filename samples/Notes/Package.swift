// swift-tools-version: 6.3
import PackageDescription

// The app has no line for navviz. It uses NavvizKit only for `PortableUIKit`, so that its tests need no simulator.
let package = Package(
  name: "Notes",
  platforms: [.iOS(.v15), .macOS(.v13)],
  dependencies: [.package(name: "navviz", path: "../..")],
  targets: [
    .target(name: "Notes", dependencies: [.product(name: "NavvizKit", package: "navviz")]),
    .testTarget(name: "NotesTests", dependencies: ["Notes", .product(name: "NavvizTestKit", package: "navviz")]),
  ]
)
