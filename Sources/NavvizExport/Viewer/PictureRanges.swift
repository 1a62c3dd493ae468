import NavvizAnalysis

/// Chooses the steps of a timeline that get pictures.
package enum PictureRanges {
  /// A timeline with more steps than this is not drawn whole.
  package static let longTimeline: Int = 2_000
  private static let newestCount: Int = 100
  private static let countBeforeLeak: Int = 20
  private static let countAfterLeak: Int = 5

  /// All the steps, or in a long timeline the newest and those around the first leak of each bug.
  package static func standard(stepCount: Int, leaks: [Leak]) -> [ClosedRange<Int>] {
    guard stepCount > longTimeline else { return joined([1...Int.max], stepCount: stepCount) }
    return joined(around(leaks) + [stepCount - newestCount + 1...stepCount], stepCount: stepCount)
  }

  static func around(_ leaks: [Leak]) -> [ClosedRange<Int>] {
    var bugs: Set<String> = []
    return leaks.filter { bugs.insert($0.fingerprint).inserted }.map {
      $0.step - countBeforeLeak...$0.step + countAfterLeak
    }
  }

  /// The parts of some ranges that a timeline has, in order and with no step twice.
  package static func joined(_ ranges: [ClosedRange<Int>], stepCount: Int) -> [ClosedRange<Int>] {
    var joined: [ClosedRange<Int>] = []
    for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) {
      let (first, last): (Int, Int) = (max(1, range.lowerBound), min(stepCount, range.upperBound))
      guard first <= last else { continue }
      if let previous = joined.last, previous.upperBound + 1 >= first {
        joined[joined.count - 1] = previous.lowerBound...max(previous.upperBound, last)
      } else {
        joined.append(first...last)
      }
    }
    return joined
  }
}
