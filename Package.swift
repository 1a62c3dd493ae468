// swift-tools-version: 6.3
import PackageDescription

#if os(macOS) && arch(arm64)
  let homebrewGraphviz: String? = "/opt/homebrew/opt/graphviz"
#elseif os(macOS)
  let homebrewGraphviz: String? = "/usr/local/opt/graphviz"
#else
  let homebrewGraphviz: String? = nil
#endif

// `pkgConfig:` would make every package that depends on this one warn on a machine without Graphviz, though only the
// tool needs it. Debian's copy is on the default paths. Any other is named here whether or not it is installed yet,
// because SwiftPM caches a manifest's result and would not notice a later installation.
let requestedGraphviz: String? = Context.environment["GRAPHVIZ_PREFIX"].flatMap { $0.isEmpty ? nil : $0 }
let graphvizPrefix: String? = requestedGraphviz ?? homebrewGraphviz
let graphvizSwiftSettings: [SwiftSetting] = graphvizPrefix.map { [.unsafeFlags(["-Xcc", "-I\($0)/include"])] } ?? []
let graphvizLinkerSettings: [LinkerSetting] =
  graphvizPrefix.map { [.unsafeFlags(["-L\($0)/lib", "-Xlinker", "-rpath", "-Xlinker", "\($0)/lib"])] } ?? []

// Xcode links shared targets dynamically, and then each must name every module whose symbols it uses.
let headless: Target.Dependency = .target(name: "HeadlessUIKit", condition: .when(platforms: [.linux, .macOS]))
// Lets a test file import Testing beside the alias of UIKit. On iOS the toolchain has its own module of this name.
let testingOverlay: Target.Dependency = .target(name: "_Testing_UIKit", condition: .when(platforms: [.linux, .macOS]))

// These targets run at every step of a recorded test. Unoptimised, they would cost several times what the test does.
// Debug information for their variables, which the optimiser makes of little use, would add a sixth to their build.
let optimised: [SwiftSetting] = [
  .unsafeFlags(["-O", "-enforce-exclusivity=unchecked", "-Xfrontend", "-gline-tables-only"])
]

// Xcode first merges each target into one object file, which would make the runtime's hooks private to that file.
let keepHiddenSymbols: LinkerSetting = .unsafeFlags(
  ["-Xlinker", "-keep_private_externs"], .when(platforms: [.iOS, .macOS]))

let package = Package(
  name: "navviz",
  platforms: [.iOS(.v15), .macOS(.v13)],
  products: [
    .library(name: "NavvizKit", targets: ["PortableUIKit", "NavvizHooks", "NavvizRouting"]),
    .library(name: "NavvizHooks", targets: ["NavvizHooks"]),
    .library(name: "NavvizTestKit", targets: ["NavvizTesting", "CNavvizTesting"]),
    .library(name: "NavvizRecorderKit", targets: ["NavvizRecorder", "CNavvizRecorder"]),
    .library(name: "NavvizLoader", type: .dynamic, targets: ["CNavvizLoader"]),
    .library(name: "DynamicUIKit", type: .dynamic, targets: ["PortableUIKit"]),
    // For the package in Tests/EndToEnd. It has no public API.
    .library(name: "_NavvizTraceReader", targets: ["NavvizTraceReader"]),
    .executable(name: "navviz", targets: ["navviz"]),
  ],
  targets: [
    // Linked into the app.
    .target(name: "CHeadlessUIKit"),
    .target(
      name: "HeadlessUIKit", dependencies: [.target(name: "CHeadlessUIKit", condition: .when(platforms: [.linux]))]),
    .target(name: "PortableUIKit", dependencies: [headless]),
    .target(name: "CNavvizHooks"),
    .target(name: "NavvizHooks", dependencies: ["CNavvizHooks"]),
    .target(name: "NavvizRouting", dependencies: ["PortableUIKit", headless, "NavvizHooks", "CNavvizHooks"]),

    // Linked into tests.
    .target(name: "CNavvizHeap", cSettings: [.unsafeFlags(["-O2"])]),
    .target(name: "CNavvizRuntimeHooks", cSettings: [.unsafeFlags(["-O2"])], linkerSettings: [keepHiddenSymbols]),
    .target(name: "NavvizHeap", dependencies: ["CNavvizHeap"], swiftSettings: optimised),
    .target(name: "NavvizSelfTest", dependencies: ["NavvizHeap", "NavvizTrace"]),
    .target(
      name: "NavvizRecorder",
      dependencies: [
        "NavvizHooks", "CNavvizHooks", "PortableUIKit", headless, "NavvizHeap", "CNavvizRuntimeHooks", "NavvizTrace",
        "NavvizJudge", "NavvizSelfTest",
      ],
      swiftSettings: optimised),
    .target(
      name: "NavvizTesting",
      dependencies: [
        "NavvizRecorder", "NavvizAnalysis", "NavvizJudge", "NavvizTrace", "NavvizHeap", "NavvizHooks", "PortableUIKit",
        headless,
        testingOverlay,
      ]),
    .target(name: "_Testing_UIKit"),

    // Constructors, which start the Swift targets at load. Each depends on the target that it calls, so that it still
    // links when Xcode makes it a framework that an app and its tests share.
    .target(name: "CNavvizRecorder", dependencies: ["NavvizRecorder"]),
    .target(name: "CNavvizLoader", dependencies: ["NavvizRecorder"]),
    .target(name: "CNavvizTesting", dependencies: ["NavvizTesting", "CNavvizRecorder"]),

    // Pure values.
    .target(name: "NavvizTrace", swiftSettings: optimised),
    .target(name: "NavvizJudge", dependencies: ["NavvizTrace"], swiftSettings: optimised),
    .target(name: "NavvizAnalysis", dependencies: ["NavvizJudge", "NavvizTrace"]),

    // The tool.
    .target(name: "NavvizTraceReader", dependencies: ["NavvizTrace"], swiftSettings: optimised),
    .systemLibrary(name: "CGraphviz"),
    .target(name: "CViewer", exclude: ["Page"]),
    .target(
      name: "NavvizExport", dependencies: ["NavvizAnalysis", "NavvizJudge", "NavvizTrace", "CGraphviz", "CViewer"],
      swiftSettings: graphvizSwiftSettings, linkerSettings: graphvizLinkerSettings),
    .executableTarget(
      name: "navviz",
      dependencies: ["NavvizExport", "NavvizAnalysis", "NavvizJudge", "NavvizTrace", "NavvizTraceReader"],
      exclude: ["install.sh"],
      swiftSettings: graphvizSwiftSettings),

    // Unit tests. Those that start a compiler or a browser are the package in Tests/EndToEnd.
    .testTarget(
      name: "TestSupport", dependencies: ["NavvizTesting", "CNavvizTesting", "NavvizRouting", "NavvizTraceReader"]),
    .testTarget(name: "HeadlessUIKitTests", dependencies: ["TestSupport"]),
    .testTarget(name: "PortableUIKitTests", dependencies: ["PortableUIKit", "NavvizTesting", "CNavvizTesting"]),
    .testTarget(name: "NavvizHooksTests", dependencies: ["TestSupport"]),
    .testTarget(name: "NavvizRoutingTests", dependencies: ["TestSupport"]),
    .testTarget(name: "NavvizHeapTests", dependencies: ["TestSupport"]),
    .testTarget(name: "NavvizSelfTestTests", dependencies: ["TestSupport"]),
    .testTarget(name: "NavvizRecorderTests", dependencies: ["TestSupport"]),
    .testTarget(name: "NavvizTestingTests", dependencies: ["TestSupport"]),
    .testTarget(name: "NavvizTraceTests", dependencies: ["TestSupport"]),
    .testTarget(name: "NavvizTraceReaderTests", dependencies: ["TestSupport"]),
    .testTarget(
      name: "NavvizJudgeTests", dependencies: ["TestSupport", "NavvizExport"], swiftSettings: graphvizSwiftSettings),
    .testTarget(
      name: "NavvizAnalysisTests", dependencies: ["TestSupport", "NavvizExport"], swiftSettings: graphvizSwiftSettings),
    .testTarget(
      name: "NavvizExportTests", dependencies: ["TestSupport", "NavvizExport"], swiftSettings: graphvizSwiftSettings),
    .testTarget(name: "navvizTests", dependencies: ["TestSupport", "navviz"], swiftSettings: graphvizSwiftSettings),
  ]
)

// CI sets this. Unlike a flag, it reaches every package that builds navviz there, so that they can share one build.
if Context.environment["NAVVIZ_WARNINGS_AS_ERRORS"] == "1" {
  for target in package.targets where target.type != .system {
    target.swiftSettings = (target.swiftSettings ?? []) + [.treatAllWarnings(as: .error)]
  }
}
