import Foundation
import NavvizHeap
import NavvizSelfTest
import NavvizTrace

/// Tries navviz's own mechanisms in this process, and knows which have failed. It is used only with the recorder's lock
/// held.
final class SelfTest {
  #if compiler(>=6.4)
    private static let swiftVersion: String = "6.4 or later"
  #else
    private static let swiftVersion: String = "6.3"
  #endif

  private static let retryCount: Int = 2

  private(set) var failed: Set<Mechanism> = []
  private let heap: HeapReader
  private let journal: JournalFile?
  private var tried: Set<Mechanism> = []
  private var holderPlants: HolderPlants?

  init(heap: HeapReader, journal: JournalFile?) {
    self.heap = heap
    self.journal = journal
  }

  /// A test that has no trait gets that gap by itself, and the others do not need the hook.
  var gaps: [TestRecord.Gap] { Mechanism.allCases.filter { failed.contains($0) && $0 != .trait }.map { .failed($0) } }
  var canReadHeap: Bool { failed.isDisjoint(with: Mechanism.ofHeapReading) }

  func hasPassed(_ mechanism: Mechanism) -> Bool { tried.contains(mechanism) && !failed.contains(mechanism) }

  func record(_ check: MechanismCheck) {
    guard let mechanism = check.mechanism, tried.insert(mechanism).inserted else { return }
    if !check.passed { failed.insert(mechanism) }
    journal?.append(.check(check), test: 0)
  }

  /// Tries what every step needs.
  func checkReading(readsHeap: Bool) {
    let system: String = ProcessInfo.processInfo.operatingSystemVersionString
    journal?.append(.process(ProcessFacts(swift: Self.swiftVersion, system: system)), test: 0)
    record(MechanismCheck(.callStacks, trying: checkCallStack))
    guard readsHeap else { return }
    let checks = ReadingChecks(heap: heap)
    // Each check needs the checks before it to have passed.
    let chain: KeyValuePairs<Mechanism, () -> Bool> = [
      .memory: { HeapReader.canReadMemory }, .counts: checks.readsCounts, .fields: checks.readsFields,
      .closures: checks.readsClosures,
    ]
    for (mechanism, check) in chain where canReadHeap { record(MechanismCheck(mechanism, trying: check)) }
  }

  /// Call it well before the first search.
  func plantHolders() {
    if holderPlants == nil, !tried.contains(.heapIndex), hasPassed(.closures) { holderPlants = HolderPlants() }
  }

  func checkGlobals() {
    guard !tried.contains(.globals), hasPassed(.closures) else { return }
    record(MechanismCheck(.globals) { HolderPlants.findsGlobals(with: heap) })
  }

  /// Runs a search of the heap. The planted objects share its index, which is what costs.
  ///
  /// - Parameter search: Given the planted objects, returns their holders and the holders of its own targets.
  func checkHolders(in search: (_ plants: [UInt]) -> [UInt: OutsideHolding]) -> [UInt: OutsideHolding] {
    checkGlobals()
    let holdings: [UInt: OutsideHolding] = search(holderPlants?.targets() ?? [])
    guard var results: [Mechanism: Bool] = holderPlants?.results(in: holdings) else { return holdings }
    holderPlants = nil
    // On a busy machine a plant can be missed by chance, as a task is that has not suspended yet.
    for _ in 0..<Self.retryCount where results.values.contains(false) {
      let plants = HolderPlants()
      let found: [Mechanism: Bool] = plants.results(in: heap.outsideHolders(of: plants.targets()) { _ in false }) ?? [:]
      results.merge(found) { $0 || $1 }
    }
    results[.objectiveCFields] = ReadingChecks(heap: heap).namesObjectiveCFields()
    for mechanism in Mechanism.allCases {
      if let passed = results[mechanism] { record(MechanismCheck(mechanism, passed: passed)) }
    }
    return holdings
  }

  /// Tries the rest now, for `navviz doctor`.
  func checkHolders() {
    plantHolders()
    _ = checkHolders { heap.outsideHolders(of: $0) { _ in false } }
  }

  private func checkCallStack() -> Bool {
    guard let call: CallerPlant.Call = CallerPlant().findOwnCall() else { return false }
    let site = SourceSite(file: call.file, line: call.line)
    journal?.append(.knownLine(StackFrame(function: "", site: site, address: CodeAddress(call.location))), test: 0)
    return true
  }
}

extension MechanismCheck {
  package init(_ mechanism: Mechanism, trying check: () -> Bool) {
    let start: TimeInterval = ProcessInfo.processInfo.systemUptime
    let passed: Bool = check()
    self.init(mechanism, passed: passed, microseconds: Int((ProcessInfo.processInfo.systemUptime - start) * 1e6))
  }
}
