// Checks the search for outside holders against the truth. It is a program of its own so that the tests can run it in
// a release build, stripped, under a sanitizer and in a sandbox.
//
// Usage: HolderShapes [--benchmark | --threads | --stripped | --globals-only | --refuse ERRNO | --refuse-all]
import Foundation
import NavvizHeap

func finish(count: Int, failures: [String]) -> Never {
  for failure in failures { print(failure) }
  print("\(count) shapes, \(failures.count) wrong")
  exit(failures.isEmpty ? 0 : 1)
}

func checkShapes(demand: ShapeCheck.Demand) -> Never {
  let reader = HeapReader()
  let shapes: [Shape] = globalShapes() + taskShapes() + systemShapes() + cycleShapes() + unseenShapes() + manualShapes()
  var failures: [String] = []
  for misleads in [false, true] {
    let check = ShapeCheck(
      reader: reader, demand: misleads && demand == .everything ? .trueHolders : demand, misleads: misleads)
    failures += shapes.compactMap { shape in
      check.run(shape).map { "\(shape.name)\(misleads ? ", among false leads" : ""): \($0)" }
    }
  }
  if demand != .withoutSymbols {
    failures += NearChecks(reader: reader).run().filter { !$0.1 }.map { "not so: \($0.0)" }
  }
  finish(count: shapes.count, failures: failures)
}

#if os(Linux)
  func checkWithoutAnyRead() -> Never {
    guard Sandbox.refuse(Sandbox.processCopy, errno: 13), Sandbox.refuse(Sandbox.pipe, errno: 13) else { exit(2) }
    Target.recent = [Target()]
    let found: [UInt: OutsideHolding] = HeapReader().outsideHolders(of: Target.recent.map(address)) { _ in false }
    let isHonest: Bool = !HeapReader.canReadMemory && Array(found.values) == [OutsideHolding()]
    finish(count: 1, failures: isHonest ? [] : ["claims to read memory"])
  }
#endif

switch CommandLine.arguments.dropFirst().first {
case nil:
  checkShapes(demand: .everything)
case "--benchmark":
  exit(runBenchmark() ? 0 : 1)
case "--threads":
  startAllocatingThreads()
  checkShapes(demand: .trueHolders)
case "--stripped":
  checkShapes(demand: .withoutSymbols)
case "--globals-only":
  guard HeapReader.countHeapBlocks() == nil else { finish(count: 0, failures: ["the heap can be listed"]) }
  startAllocatingThreads()
  checkShapes(demand: .typedGlobals)
#if os(Linux)
  case "--refuse":
    guard let code = CommandLine.arguments.last.flatMap({ UInt32($0) }),
      Sandbox.refuse(Sandbox.processCopy, errno: code)
    else { exit(2) }
    guard HeapReader.canReadMemory else { finish(count: 0, failures: ["cannot read memory"]) }
    checkShapes(demand: .trueHolders)
  case "--refuse-all":
    checkWithoutAnyRead()
#endif
default:
  print("Unknown option. See the top of HolderShapes/main.swift.")
  exit(2)
}
