// Run by `Tests/EndToEnd/Benchmarks/run.sh`, which builds what is measured here.
import Foundation

let arguments = CommandLine.arguments.dropFirst()
if arguments.first == "--decode", let path = arguments.last {
  print(try JSONDecoder().decode(PlainTrace.self, from: Data(contentsOf: URL(fileURLWithPath: path))).tests.count)
  exit(0)
}
if arguments.first == "--play", let path = arguments.last {
  try play(journalAt: path)
  exit(0)
}

print("| Work | Ratio | Target | Result | Measured |\n|---|---|---|---|---|")
let benchmarks: KeyValuePairs<String, () -> Void> = [
  "routing": routing, "large": largeApp, "million": largeHeap, "judging": judging, "state": stateRouters,
  "record": recording,
  "discovery": discovery, "selftest": selfTest, "growth": growth, "running": runningApp,
  "holders": outsideHolders,
  "render": rendering, "check": checking,
  "scaling": scaling,
  "flowmap": drawingFlowMap,
  "explorer": exploring, "build": cleanBuild,
]
for (name, benchmark) in benchmarks where arguments.isEmpty || arguments.contains(name) { benchmark() }
