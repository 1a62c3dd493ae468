import Foundation
import Testing

@testable import NavvizTesting

struct BriefWaitsTests {
  private static func time(_ seconds: Double) -> Date { Date(timeIntervalSinceReferenceDate: seconds) }

  /// Runs tests one after another, and returns how many were given a wait of 0.1 s.
  private func waitCount(tests: Int, each seconds: Double) -> Int {
    var waits = BriefWaits(grace: 2, now: Self.time(0))
    var now = 0.0
    return (0..<tests).count { _ in
      now += seconds
      guard waits.begin(now: Self.time(now)) else { return false }
      now += 0.1
      waits.end(now: Self.time(now))
      return true
    }
  }

  @Test func quickTestsShareOneGracePeriodAndAQuarterOfTheirTime() {
    #expect((20...26).contains(waitCount(tests: 200, each: 0.01)))
  }

  @Test func slowTestsAllWait() { #expect(waitCount(tests: 200, each: 0.5) == 200) }

  @Test func waitsThatOverlapAreCountedOnce() {
    var waits = BriefWaits(grace: 2, now: Self.time(0))
    let granted = (0..<200).count { _ in waits.begin(now: Self.time(0)) }
    for _ in 0..<granted { waits.end(now: Self.time(0.1)) }
    let isNextGranted = waits.begin(now: Self.time(0.1))
    #expect(granted == 200 && isNextGranted)
  }
}
