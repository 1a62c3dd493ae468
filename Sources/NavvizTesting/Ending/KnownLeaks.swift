import NavvizHeap

/// What a run has learnt by waiting a whole grace period for some objects in vain.
struct KnownLeaks {
  var fingerprints: Set<String> = []
  /// For each type that has leaked, the code of the work that was pending all that time and did not free it.
  private var lastingCode: [String: Set<[UInt]>] = [:]

  /// Whether each of some types has leaked before.
  func haveLeaked(_ types: Set<String>) -> Bool { !types.isEmpty && types.allSatisfy { lastingCode[$0] != nil } }

  /// Whether only a wait can tell if some work frees an object of one of the types.
  func mayBeCleanUp(_ work: PendingWork, of types: Set<String>) -> Bool {
    types.contains { lastingCode[$0]?.contains(work.code) != true }
  }

  mutating func add(_ types: Set<String>, outlasting work: Set<PendingWork>) {
    for type in types { lastingCode[type, default: []].formUnion(work.map(\.code)) }
  }
}
