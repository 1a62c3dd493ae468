import Foundation

let navviz = ".build/release/navviz"
let package = "Tests/EndToEnd/Benchmarks/Workload"
let testBinary = "\(package)/.build/debug/WorkloadPackageTests.xctest"
let runner = "\(testBinary) --testing-library swift-testing"

func workload(tests: Int, rounds: Int, tabs: Int = 2, depth: Int = 0, leaks: Bool = false) -> String {
  "env TESTS=\(tests) ROUNDS=\(rounds) TABS=\(tabs) DEPTH=\(depth) LEAKS=\(leaks ? 1 : 0)"
}

@discardableResult
func record(_ command: String, to folder: String) -> Cost {
  run("\(navviz) record --svg none -o \(work)/\(folder) -- \(command)")
}

func stepCount(_ cost: Cost) -> String {
  cost.output.firstMatch(of: /(\d+ steps)\. Coordinators/).map { String($0.1) } ?? ""
}

func routing() {
  func measure(_ folder: String) -> Cost {
    var cost = run("\(folder)/.build/release/RoutingBenchmark")
    cost.seconds = Double(cost.output.dropLast()) ?? .nan
    return cost
  }
  let costs = alternate(times: 21, { measure(".") }, { measure("\(work)/unhooked") })
  report(
    "Routing with recording off, against no hooks", costs[0].seconds / costs[1].seconds, atMost: 1.05,
    detail: times(costs[0], costs[1]))
}

func rendering() {
  for (objects, tabs, depth, rounds, target) in [(40, 4, 4, 156, 5.0), (200, 10, 9, 116, 10)] {
    let steps = stepCount(
      record("\(workload(tests: 1, rounds: rounds, tabs: tabs, depth: depth)) \(runner)", to: "render"))
    run("rm -rf \(work)/dot && \(navviz) render \(work)/render --format dot -o \(work)/dot")
    let costs = alternate(
      times: 3, { fresh("rm -rf \(work)/svg", "\(navviz) render \(work)/render -o \(work)/svg") },
      { fresh("rm -f \(work)/dot/snapshots/*/*.svg", "dot -Tsvg -O \(work)/dot/snapshots/*/*.dot") })
    report(
      "`render` of \(objects) objects, speed against batched `dot`", costs[1].seconds / costs[0].seconds,
      atLeast: target,
      detail: "\(times(costs[0], costs[1])), \(steps)")
  }
}

func checking() {
  let steps = stepCount(record("\(workload(tests: 3_334, rounds: 3)) \(runner)", to: "check"))
  let trace = "\(work)/check/trace.json"
  let size = Double((try? FileManager.default.attributesOfItem(atPath: trace)[.size] as? Int) ?? 0)
  let costs = alternate(
    times: 3, { run("\(navviz) check \(trace)") }, { run(".build/release/Benchmarks --decode \(trace)") })
  report(
    "`check`, against `JSONDecoder` alone", costs[0].seconds / costs[1].seconds, atMost: 2,
    detail: "\(times(costs[0], costs[1])), \(steps)")
  report(
    "`check`'s memory, against the file's size", costs[0].bytes / size, atMost: 10,
    detail: megabytes(costs[0].bytes, size))
}

func scaling() {
  for (name, tests, leaks) in [
    ("tests", true, false), ("steps", false, false), ("tests, all leaking", true, true),
    ("steps, all leaking", false, true),
  ] {
    func load(_ scale: Int) -> String {
      "\(workload(tests: tests ? 50 * scale : 1, rounds: tests ? 3 : 100 * scale, leaks: leaks)) \(runner)"
    }
    let commands: KeyValuePairs<String, (Int) -> Cost> = [
      "record": { record(load($0), to: "x\($0)") }, "check": { run("\(navviz) check \(work)/x\($0)") },
      "diff": { run("\(navviz) diff \(work)/x\($0) \(work)/x\($0)") },
      "render": { fresh("rm -rf \(work)/svg\($0)", "\(navviz) render \(work)/x\($0) -o \(work)/svg\($0)") },
    ]
    for (command, measure) in commands {
      let costs = alternate(times: 5, { measure(10) }, { measure(1) })
      let time = costs[0].seconds / costs[1].seconds
      let memory = costs[0].bytes / costs[1].bytes
      report(
        "`\(command)` at 10× the \(name)", max(time, memory), atMost: 12,
        detail: "\(times(costs[0], costs[1])), \(megabytes(costs[0].bytes, costs[1].bytes))")
    }
  }
}

func exploring() {
  let output = run("env EXPLORE=1 \(runner)").output
  guard let found = output.firstMatch(of: /explored (\d+) (\d+) (\S+)/), let states = Double(found.1),
    let seconds = Double(found.3)
  else { return }
  print(
    String(
      format: "\nExplorer: %.1f states a second (\(found.1) states in \(found.2) runs, %.1f s)", states / seconds,
      seconds))
}
