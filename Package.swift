// swift-tools-version: 6.1
import PackageDescription

let package: Package = Package(
  name: "navviz",
  platforms: [.iOS(.v15), .macOS(.v13)],
  products: [
    .library(name: "NavvizKit", targets: ["PortableUIKit", "NavvizHooks", "NavvizRouting"])
  ],
  targets: [
    // Linked into the app.
    .target(name: "HeadlessUIKit"),
    .target(
      name: "PortableUIKit",
      dependencies: [.target(name: "HeadlessUIKit", condition: .when(platforms: [.linux, .macOS]))]),
    .target(name: "CNavvizHooks"),
    .target(name: "NavvizHooks", dependencies: ["CNavvizHooks"]),
    .target(name: "NavvizRouting", dependencies: ["PortableUIKit", "NavvizHooks"]),
    .target(name: "CNavvizHeap"),
    .target(name: "NavvizHeap", dependencies: ["CNavvizHeap"]),
    .target(name: "NavvizTrace"),
    .target(name: "NavvizAnalysis", dependencies: ["NavvizTrace"]),
    .executableTarget(name: "HeapShapes", dependencies: ["NavvizHeap"], path: "Tests/HeapShapes"),
  ],
  swiftLanguageModes: [.v6]
)
