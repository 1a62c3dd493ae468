import NavvizRecorder

/// Counts the recorded tests of Swift Testing that are running. XCTest runs one test at a time in a process.
enum RunningTests {
  private static let count: Locked<Int> = Locked(0)

  static var isAtMostOne: Bool { count.withLock { $0 <= 1 } }

  static func begin() { count.withLock { $0 += 1 } }
  static func end() { count.withLock { $0 -= 1 } }
}
