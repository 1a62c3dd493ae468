#!/usr/bin/env bash
# Prints navviz's costs, each as a ratio to its yardstick in the same run.
# Arguments choose among: routing large million judging state record discovery selftest growth running
# holders render check scaling flowmap explorer build.
set -euo pipefail
cd "$(dirname "$0")/../../.."
.ci/install-packages libgraphviz-dev graphviz fonts-liberation chromium nodejs
work=.build/benchmarks

# The yardstick for routing is the same source with every hook compiled out.
mkdir -p $work/unhooked
cp -Rp Package.swift Sources Tests/EndToEnd/Benchmarks/Routing $work/unhooked/
cat > $work/unhooked/Package.swift << 'MANIFEST'
// swift-tools-version: 6.3
import PackageDescription

let package = Package(
  name: "Unhooked", platforms: [.macOS(.v13)],
  targets: [
    .target(name: "CHeadlessUIKit"), .target(name: "HeadlessUIKit", dependencies: ["CHeadlessUIKit"]),
    .target(name: "PortableUIKit", dependencies: ["HeadlessUIKit"]),
    .target(name: "CNavvizHooks"), .target(name: "NavvizHooks", dependencies: ["CNavvizHooks"]),
    .target(name: "NavvizRouting", dependencies: ["PortableUIKit", "NavvizHooks"]),
    .executableTarget(name: "RoutingBenchmark", dependencies: ["NavvizRouting"], path: "Routing"),
  ])
MANIFEST
hooks=Sources/NavvizHooks/Navviz+Library.swift
grep -q 'navviz_current_sink() != nil' $hooks
sed 's/navviz_current_sink() != nil/false/' $hooks > $work/unhooked/$hooks

# XCTest has no parameterised tests, so its 200 are written out.
{
  echo 'import XCTest'
  echo 'final class ManyTests: XCTestCase {'
  for number in $(seq 200); do
    echo "  func test$number() async throws { let isSound = try await openAndLeave(); XCTAssertTrue(isSound) }"
  done
  echo '}'
  echo 'final class ThreadTests: XCTestCase { func testThreads() async throws { try await navigateBesideThreads() } }'
} > Tests/EndToEnd/Benchmarks/Workload/Tests/Workload/Generated.swift

# These packages share one build folder, where SwiftPM may take one package's cached plan for another's.
build_in_shared_folder() { swift build --build-system native --disable-build-manifest-caching --scratch-path .build "$@"; }

{
  swift build --build-system native -c release --package-path $work/unhooked
  build_in_shared_folder -c release --product navviz
  for product in RoutingBenchmark Benchmarks; do
    build_in_shared_folder -c release --package-path Tests/EndToEnd --product $product
  done
  swift build --build-system native --package-path Tests/EndToEnd/Shapes --scratch-path .build/shapes-debug --product HolderShapes
  build_in_shared_folder --package-path Tests/EndToEnd/Apps --product LinkedApp
  swift build --build-system native --build-tests --package-path Tests/EndToEnd/Benchmarks/Workload
} >&2
.build/release/Benchmarks "$@"
