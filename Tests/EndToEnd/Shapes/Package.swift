// swift-tools-version: 6.3
import PackageDescription

// The heap reader is here by a symbolic link, so that a release or sanitized build compiles nothing else of navviz.
let strict: SwiftSetting = .treatAllWarnings(as: .error)

let package = Package(
  name: "Shapes",
  platforms: [.macOS(.v13)],
  targets: [
    .target(name: "CNavvizHeap", cSettings: [.unsafeFlags(["-O2"])]),
    .target(
      name: "NavvizHeap", dependencies: ["CNavvizHeap"],
      swiftSettings: [.unsafeFlags(["-O", "-enforce-exclusivity=unchecked"])]),
    .executableTarget(name: "HeapShapes", dependencies: ["NavvizHeap"], swiftSettings: [strict]),
    .executableTarget(name: "HolderShapes", dependencies: ["NavvizHeap"], swiftSettings: [strict]),
  ]
)
