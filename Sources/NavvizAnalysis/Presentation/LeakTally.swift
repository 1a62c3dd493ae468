import NavvizJudge
import NavvizTrace

/// Follows which leaks show as the steps go by.
struct LeakTally {
  private let starts: [Int: [Leak]]
  private let ends: [Int: [Leak]]
  private var order: [String] = []
  private var counts: [String: (leak: Leak, count: Int)] = [:]
  private var repeats: Set<ObjectID> = []
  /// The objects that stand for their bug.
  private(set) var leads: Set<ObjectID> = []

  /// Starts as of a step.
  init(_ leaks: [Leak], at number: Int) {
    starts = Dictionary(grouping: leaks, by: \.shownAt.lowerBound)
    ends = Dictionary(grouping: leaks, by: \.shownAt.upperBound)
    for past in Set(starts.keys).union(ends.keys).sorted() where past <= number { advance(to: past) }
  }

  var current: [(leak: Leak, count: Int)] { order.compactMap { counts[$0] } }

  func isRepeat(_ state: LifecycleState) -> Bool {
    sequence(first: state, next: \.parent).contains { repeats.contains($0.object.id) }
  }

  func isLead(_ state: LifecycleState) -> Bool {
    sequence(first: state, next: \.parent).contains { leads.contains($0.object.id) }
  }

  mutating func advance(to number: Int) {
    for leak in ends[number] ?? [] {
      counts[leak.fingerprint]?.count -= 1
      guard let entry = counts[leak.fingerprint], entry.count == 0 else { continue }
      counts[leak.fingerprint] = nil
      leads.remove(entry.leak.object)
    }
    for leak in starts[number] ?? [] {
      if !order.contains(leak.fingerprint) { order.append(leak.fingerprint) }
      if counts[leak.fingerprint] == nil { leads.insert(leak.object) } else { repeats.insert(leak.object) }
      counts[leak.fingerprint, default: (leak, 0)].count += 1
    }
  }
}
