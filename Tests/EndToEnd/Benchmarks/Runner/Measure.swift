import Foundation

struct Cost {
  var seconds: Double
  /// The time in which the command and its children used a core.
  var cpuSeconds: Double
  var bytes: Double
  var output: String
}

let work = ".build/benchmarks"

/// Runs a shell command, and measures its wall time and the peak memory of its largest process.
@discardableResult
func run(_ command: String) -> Cost {
  let log = "\(work)/output.txt"
  let arguments: [String] = ["sh", "-c", "(\(command)) > \(log) 2>&1"]
  let argv = arguments.map { strdup($0) } + [nil]
  let envp = ProcessInfo.processInfo.environment.map { strdup("\($0)=\($1)") } + [nil]
  defer { for pointer in argv + envp { free(pointer) } }
  var child = pid_t()
  var status = Int32()
  var usage = rusage()
  let start = Date()
  precondition(posix_spawnp(&child, "sh", nil, nil, argv, envp) == 0 && wait4(child, &status, 0, &usage) == child)
  let seconds = Date().timeIntervalSince(start)
  let output = (try? String(contentsOfFile: log, encoding: .utf8)) ?? ""
  // `check` and `diff` exit with 1 for leaks, which some workloads have.
  guard status == 0 || status == 1 << 8 && output.contains("warning:") else {
    print("This failed: \(command)\n\(output.suffix(2_000))")
    exit(2)
  }
  let cpu = [usage.ru_utime, usage.ru_stime].map { Double($0.tv_sec) + Double($0.tv_usec) / 1e6 }.reduce(0, +)
  #if os(Linux)
    return Cost(seconds: seconds, cpuSeconds: cpu, bytes: Double(usage.ru_maxrss) * 1_024, output: output)
  #else
    return Cost(seconds: seconds, cpuSeconds: cpu, bytes: Double(usage.ru_maxrss), output: output)
  #endif
}

extension Cost {
  /// The same cost, to be compared by its CPU time.
  var inCPU: Cost { Cost(seconds: cpuSeconds, cpuSeconds: cpuSeconds, bytes: bytes, output: output) }
}

/// Runs two measurements in turn, several times, and returns the pair whose ratio is the median. A machine's speed
/// drifts less within a pair than between pairs.
func alternate(times: Int, _ first: () -> Cost, _ second: () -> Cost) -> [Cost] {
  let pairs = (0..<times).map { _ in [first(), second()] }
  return pairs.sorted { $0[0].seconds / $0[1].seconds < $1[0].seconds / $1[1].seconds }[times / 2]
}

/// Measures a command after another, which is not measured, has cleared its way.
func fresh(_ cleanUp: String, _ command: String) -> Cost {
  run(cleanUp)
  return run(command)
}

func report(_ name: String, _ ratio: Double, atMost: Double? = nil, atLeast: Double? = nil, detail: String) {
  let isMet = ratio <= atMost ?? .infinity && ratio >= atLeast ?? 0
  let target = atMost.map { "at most \($0)" } ?? atLeast.map { "at least \($0)" } ?? ""
  print("| \(name) | \(String(format: "%.2f", ratio))× | \(target)× | \(isMet ? "met" : "MISSED") | \(detail) |")
  fflush(nil)
}

func times(_ first: Cost, _ second: Cost) -> String {
  String(format: "%.3f s against %.3f s", first.seconds, second.seconds)
}
func megabytes(_ first: Double, _ second: Double) -> String {
  String(format: "%.0f MB against %.0f MB", first / 1e6, second / 1e6)
}
