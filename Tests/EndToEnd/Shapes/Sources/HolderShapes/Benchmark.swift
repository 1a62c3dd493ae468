import Foundation
import NavvizHeap

private final class Record {
  let context: AnyObject
  var target: Target?

  init(context: AnyObject) { self.context = context }
}

private enum Database {
  nonisolated(unsafe) static var records: [Record] = []
}

/// Times the first search in a process with a million objects behind a global, each with a pointer of its own. One target is
/// among them, and a task holds another.
func runBenchmark() -> Bool {
  let shared: Box<Int> = Box(0)
  Database.records = (0..<1_000_000).map { _ in Record(context: shared) }
  Database.records[900_000].target = Target()
  let targets: [UInt] = [Database.records[900_000].target.map(address) ?? 0, startPolling()]
  usleep(200_000)
  let start: ContinuousClock.Instant = .now
  let startOfWork: clock_t = clock()
  let found: [UInt: OutsideHolding] = HeapReader().outsideHolders(of: targets) { _ in false }
  let work = Double(clock() - startOfWork) / 1_000_000
  let seconds: Double = (.now - start) / .seconds(1)
  let blocks: Int = HeapReader.countHeapBlocks() ?? 0
  print(String(format: "%ld blocks searched in %.2f s, %.2f s of CPU", blocks, seconds, work))
  use(Database.records)
  return blocks >= 1_000_000 && targets.allSatisfy { found[$0]?.holders.map(\.isCertain) == [true] }
}

@inline(never)
private func startPolling() -> UInt {
  let target = Target()
  Task { await target.poll() }
  return address(target)
}
