// Each argument is a command: VISIT or VISIT:COUNT, wait:SECONDS, until:FILE, pace:SECONDS, models:COUNT,
// watchPauses, killAfter:SECONDS, debugger:SECONDS or exit. With no `exit`, the app ends by SIGKILL.
import Foundation
import PortableUIKit

let window = UIWindow()
let home = HomeCoordinator()
/// The time between two taps. With none, the app never settles.
var pace = 0.01
var longestPause = 0.0

@MainActor
func awaitNextTap() async {
  if pace > 0 { try? await Task.sleep(for: .seconds(pace)) }
  while home.stack.transitionCoordinator != nil {
    await withCheckedContinuation { done in DispatchQueue.main.async { done.resume() } }
  }
}

/// Measures the CPU time that the app spends between two turns of its main thread, so that a busy machine does not count.
@MainActor
func watchPauses() async {
  func cpuTime() -> Double {
    var time = timespec()
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }
  while true {
    let start = cpuTime()
    try? await Task.sleep(for: .milliseconds(1))
    longestPause = max(longestPause, cpuTime() - start)
  }
}

/// Stops the process as a debugger does.
func stop(for seconds: Double) throws {
  let script = "kill -STOP \(getpid()); sleep \(seconds); kill -CONT \(getpid())"
  try Process.run(URL(fileURLWithPath: "/bin/sh"), arguments: ["-c", script]).waitUntilExit()
}

window.rootViewController = home.stack
window.makeKeyAndVisible()
home.start()
await awaitNextTap()
for argument in CommandLine.arguments.dropFirst() {
  let parts = argument.split(separator: ":").map(String.init)
  let amount = Double(parts[parts.count - 1]) ?? 1
  switch parts[0] {
  case "wait": try await Task.sleep(for: .seconds(amount))
  case "until": while !FileManager.default.fileExists(atPath: parts[1]) { try await Task.sleep(for: .milliseconds(20)) }
  case "pace": pace = amount
  case "models": home.records = (0..<Int(amount)).map { _ in Record() }
  case "watchPauses": Task { await watchPauses() }
  case "killAfter": DispatchQueue.global().asyncAfter(deadline: .now() + amount) { kill(getpid(), SIGKILL) }
  case "debugger": try stop(for: amount)
  case "exit":
    print("longest pause \(longestPause)")
    exit(0)
  default:
    guard let visit = Visit(rawValue: parts[0]) else { fatalError("There is no command \(argument).") }
    for _ in 0..<Int(amount) {
      home.open(visit)
      await awaitNextTap()
      if visit != .open, visit != .early { home.stack.popViewController(animated: true) }
      await awaitNextTap()
    }
  }
}
kill(getpid(), SIGKILL)
