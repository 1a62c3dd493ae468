import Foundation

private func compareWithBareRun(_ name: String, _ command: String, atMost target: Double) {
  let costs = alternate(times: 11, { record(command, to: "record").inCPU }, { run(command).inCPU })
  report(
    "`record --svg none` on \(name), against the bare run", costs[0].seconds / costs[1].seconds, atMost: target,
    detail: "\(times(costs[0], costs[1])) of CPU, \(stepCount(costs[0]))")
}

private func largeApp(models: Int, tests: Int = 20) -> String {
  "env SERVICES=50 VIEWS=200 MODELS=\(models) CASES=\(tests) ROUNDS=10 \(runner) --filter LargeApp/ownApp"
}

func largeApp() {
  compareWithBareRun(
    "an app of 50 services, 200 views a screen and 10,000 models", largeApp(models: 10_000), atMost: 1.8)

  func withoutMakingModels(_ models: Int) -> Cost {
    var cost = record(largeApp(models: models), to: "record").inCPU
    cost.seconds -= cost.output.firstMatch(of: /models took (\S+)/).flatMap { Double($0.1) } ?? .nan
    return cost
  }
  let costs = alternate(times: 11, { withoutMakingModels(100_000) }, { withoutMakingModels(0) })
  report(
    "The same with 100,000 models, against none", costs[0].seconds / costs[1].seconds, atMost: 1.2,
    detail: "\(times(costs[0], costs[1])) of CPU")
}

func largeHeap() {
  let command = "env SERVICES=50 MODELS=1000000 CASES=1 \(runner) --filter oneLeak"
  compareWithBareRun("an app of a million objects with one leak", command, atMost: 3)
}

/// Builds the tests of a package of one test from nothing, with NavvizTestKit and without it.
func cleanBuild() {
  func cost(dependencies: String) -> Cost {
    let folder = "\(work)/clean"
    let manifest = """
      // swift-tools-version: 6.3
      import PackageDescription
      let package = Package(
        name: "Clean", platforms: [.macOS(.v13)], dependencies: [.package(name: "navviz", path: "../../..")],
        targets: [.testTarget(name: "Tests", dependencies: [\(dependencies)], path: "Tests")])
      """
    return fresh(
      "rm -rf \(folder); mkdir -p \(folder)/Tests; cd \(folder); echo '\(manifest)' > Package.swift; "
        + "echo 'import Testing; @Test func passes() {}' > Tests/Tests.swift",
      "swift build --build-system native --build-tests --package-path \(folder)"
    ).inCPU
  }
  let (with, without) = (
    cost(dependencies: #".product(name: "NavvizTestKit", package: "navviz")"#), cost(dependencies: "")
  )
  print("\nA clean build of one test, with NavvizTestKit and without: \(times(with, without)) of CPU")
}

func judging() {
  record("env SERVICES=50 MODELS=100000 CASES=5 ROUNDS=10 \(runner) --filter requestsInFlight", to: "record")
  let searches = run("grep -c '\"searched\"' \(work)/record/trace.json; true").output
  report(
    "Searches of a sound app of 100,000 models with requests in flight", Double(searches.dropLast()) ?? .nan, atMost: 0,
    detail: "5 tests of 10 flows")

  for (leak, setting, filter) in [("leak in a task", "", "oneLeak"), ("orphan", "LEAKS=1", "oneOrphan")] {
    let command = "env SERVICES=50 CASES=200 \(setting) \(runner) --filter \(filter)"
    let costs = alternate(times: 3, { record(command, to: "record") }, { run(command) })
    let twoGracePeriods: Double = 4
    report(
      "200 tests that share one \(leak), less two grace periods, against the bare run",
      (costs[0].seconds - twoGracePeriods) / costs[1].seconds, atMost: 2,
      detail: "\(times(costs[0], costs[1])) of wall time")
  }
}

func discovery() {
  let command = "SERVICES=50 VIEWS=200 MODELS=10000 CASES=20 ROUNDS=10 \(runner) --filter OwnClasses"
  let stated = "env STATED=1 NAVVIZ_DISABLE_HOOKS=discovery \(command)"
  let costs = alternate(
    times: 21, { record("env \(command)", to: "record").inCPU }, { record(stated, to: "record").inCPU })
  report(
    "Finding coordinators, against stated tracking", costs[0].seconds / costs[1].seconds, atMost: 1.05,
    detail: "\(times(costs[0], costs[1])) of CPU, \(stepCount(costs[0]))")
  let output = run("env ALLOCATIONS=2000000 \(runner) --filter allocates").output
  report(
    "An allocation with recording off, against the runtime's own",
    output.firstMatch(of: /allocation ratio (\S+)/).flatMap { Double($0.1) } ?? .nan, atMost: 1.05,
    detail: "in one process")
}

func selfTest() {
  let journal = "\(work)/journal"
  let command = "NAVVIZ_JOURNAL=\(journal) \(workload(tests: 1, rounds: 1)) \(runner); cat \(journal)/*.jsonl"
  let totals = (0..<11).map { _ in
    fresh("rm -rf \(journal); mkdir \(journal)", command).output.matches(of: /"microseconds":(\d+)/)
      .compactMap { Double($0.1) }.reduce(0, +) / 1_000
  }
  let median = totals.sorted()[totals.count / 2]
  report("The self-test at start-up, against 20 ms", median / 20, atMost: 1, detail: String(format: "%.1f ms", median))
}

func stateRouters() {
  compareWithBareRun("200 tests of the SwiftUI shop", "env SHOPPERS=200 \(runner) --filter StateShop", atMost: 2.5)
}

func recording() {
  for (framework, filter, tests) in [("XCTest", "ManyTests", 0), ("Swift Testing", "opensAndLeaves", 200)] {
    let command =
      "\(workload(tests: tests, rounds: 3)) swift test --build-system native --skip-build --package-path \(package) --filter \(filter)"
    let costs = alternate(times: 7, { record(command, to: "record") }, { run(command) })
    report(
      "`record --svg none` on 200 \(framework) tests that only navigate, against `swift test`",
      costs[0].seconds / costs[1].seconds, atMost: 2,
      detail: "\(times(costs[0], costs[1])) of wall time, \(stepCount(costs[0]))")
  }
  let classes = "\(workload(tests: 0, rounds: 3)) \(testBinary) Workload.ManyTests"
  compareWithBareRun("200 XCTest tests that only navigate", classes, atMost: 2.5)
  compareWithBareRun("200 such Swift Testing tests", "\(workload(tests: 200, rounds: 3)) \(runner)", atMost: 3.5)
}

func growth() {
  let workloads: KeyValuePairs<String, (Int) -> String> = [
    "tests of one shared app that leaks in each": {
      "env SERVICES=50 LEAKS=1 CASES=\(100 * $0) \(runner) --filter sharedApp"
    },
    "depth of a stack": { "env CASES=1 ROUNDS=\(10 * $0) \(runner) --filter deepStack" },
    "coordinators made on other threads": { "env SERVICES=50 ROUNDS=\(5 * $0) \(testBinary) Workload.ThreadTests" },
    "tests without the trait or its hook": {
      "env NAVVIZ_DISABLE_HOOKS=trait CASES=\(200 * $0) ROUNDS=3 \(runner) --filter Untraited"
    },
  ]
  for (name, command) in workloads {
    let recorded = alternate(
      times: 3, { record(command(10), to: "record").inCPU }, { record(command(1), to: "record").inCPU })
    let bare = alternate(times: 3, { run(command(10)).inCPU }, { run(command(1)).inCPU })
    let growths = [recorded, bare].map { max($0[0].seconds / $0[1].seconds, $0[0].bytes / $0[1].bytes) }
    report(
      "`record` at 10× the \(name)", growths[0], atMost: max(12, (growths[1] * 10).rounded() / 10),
      detail: "\(times(recorded[0], recorded[1])) of CPU, \(megabytes(recorded[0].bytes, recorded[1].bytes)); "
        + "bare, \(times(bare[0], bare[1]))")
  }
  recorderMemory()
}

/// Runs the tests with a journal and no tool, so that the peak is the test process's.
private func recorderMemory() {
  func addedBytes(tests: Int) -> Double {
    let command = "\(workload(tests: tests, rounds: 3)) \(runner)"
    let journal = "\(work)/journal"
    return fresh("rm -rf \(journal); mkdir \(journal)", "NAVVIZ_JOURNAL=\(journal) \(command)").bytes
      - run(command).bytes
  }
  let added = [2_000, 200].map(addedBytes)
  report(
    "The memory that the recorder adds to 2,000 tests, against 200", added[0] / added[1], atMost: 1.2,
    detail: megabytes(added[0], added[1]))
}

func outsideHolders() {
  print("\nOutside holders: " + run(".build/shapes-debug/debug/HolderShapes --benchmark").output)
}
