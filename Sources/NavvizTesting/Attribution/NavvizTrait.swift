import Foundation
import NavvizRecorder
import NavvizTrace
import Testing

/// The options of a Swift Testing test or suite. A recorded test needs no trait otherwise.
public struct NavvizTrait: TestTrait, SuiteTrait, TestScoping {
  /// What the traits of one test share: it may have one of its own and inherit others.
  private struct Scope {
    var failsOnLeak: Bool = false
    var backsOut: Bool?
    var hasFailed: Bool = false
    var timeline: Timeline?
  }

  @TaskLocal private static var scope: Locked<Scope>?

  /// Nil leaves that to the suite.
  fileprivate var failsOnLeak: Bool?
  fileprivate var backsOut: Bool?
  fileprivate var coordinators: [String] = []

  /// A suite passes the trait on to each of its tests.
  public var isRecursive: Bool { true }

  /// Runs one test case in a timeline of its own.
  public func provideScope(
    for test: Test, testCase: Test.Case?, performing function: @Sendable () async throws -> Void
  ) async throws {
    let recorder = Recorder.shared
    guard let testCase else { return try await function() }
    let scope = Self.scope ?? Locked(Scope())
    // A suite's trait is applied before its test's, so the innermost has the last word.
    scope.withLock { scope in
      scope.failsOnLeak = failsOnLeak ?? scope.failsOnLeak
      scope.backsOut = backsOut ?? scope.backsOut
      if let backsOut { scope.timeline?.setBacksOut(backsOut) }
    }
    if !coordinators.isEmpty { Discovery.shared.add(patterns: coordinators) }
    let isRecorded: Bool = failsOnLeak == true || backsOut == true || recorder.configuration.recordsEveryTest
    guard isRecorded, scope.withLock({ $0.timeline == nil }) else {
      return try await Self.$scope.withValue(scope, operation: function)
    }

    Recorder.start()
    guard let timeline = recorder.beginTimeline(named: TestCaseIdentity.name(of: testCase, in: test)) else {
      return try await function()
    }
    RunningTests.begin()
    defer { RunningTests.end() }
    scope.withLock { $0.timeline = timeline }
    if let backsOut = scope.withLock(\.backsOut) { timeline.setBacksOut(backsOut) }
    let issues = IssueHandlingTrait.filterIssues { issue in
      scope.withLock { $0.hasFailed = $0.hasFailed || issue.isFailure }
      return true
    }
    try await Self.$scope.withValue(scope) {
      try await Attribution.$scoped.withValue(timeline) {
        var thrown: (any Error)?
        do {
          try await issues.provideScope(for: test, testCase: testCase, performing: function)
        } catch {
          thrown = error
        }
        timeline.recordBodyEnd()
        let wasCancelled = thrown.map { $0 is CancellationError || "\(type(of: $0))" == "SkipInfo" } ?? Task.isCancelled
        let failsOnLeak = scope.withLock { $0.failsOnLeak }
        let hasFailed = scope.withLock { $0.hasFailed } || thrown != nil && !wasCancelled
        await finish(
          timeline, of: test, failsOnLeak: failsOnLeak, outcome: hasFailed ? .failed : wasCancelled ? .skipped : .passed
        )
        if let thrown { throw thrown }
      }
    }
  }

  private func finish(_ timeline: Timeline, of test: Test, failsOnLeak: Bool, outcome: TestRecord.Outcome) async {
    let failsInPlace: Bool = failsOnLeak && outcome != .skipped
    // A test that has nothing to do with navigation must not wait for the main thread.
    guard failsInPlace || !timeline.isEmpty else { return timeline.finish(outcome: outcome) }
    if outcome == .failed, timeline.isBodyUndisturbed { timeline.add(.finalFailure) }
    await TestEnding.endBody(of: timeline, waiter: failsInPlace ? .forOneTest() : .shared)
    let lateLeaks: LateLeaks? = await TestEnding.recordEnd(of: [timeline]).first
    guard failsInPlace else {
      timeline.finish(outcome: outcome)
      lateLeaks?.waitInBackground()
      return
    }
    await lateLeaks?.wait()
    let location = test.sourceLocation
    let report = InPlaceReport(of: timeline.snapshot, sourceFile: location.filePath)
    for message in report.failures { Issue.record(Comment(rawValue: message), sourceLocation: location) }
    for message in report.warnings {
      Issue.record(Comment(rawValue: message), severity: .warning, sourceLocation: location)
    }
    if !report.failures.isEmpty { timeline.add(.finalFailure) }
    timeline.finish(outcome: report.failures.isEmpty ? outcome : .failed)
  }
}

extension Trait where Self == NavvizTrait {
  /// Does what `navviz record` does for every test by itself. It is needed only if a report says so.
  public static var navviz: Self { NavvizTrait() }

  /// Sets navviz's options for a test or a suite. A test's value overrides its suite's.
  ///
  /// ```swift
  /// @MainActor @Suite(.navviz(failOnLeak: true, backOut: true))
  /// struct ProfileTests {
  ///   @Test func opensProfile() async throws { … }
  ///   @Test(.navviz(failOnLeak: false)) func hasAKnownLeak() async throws { … }
  /// }
  /// ```
  ///
  /// - Parameters:
  ///   - failOnLeak: Makes a test fail if it leaks, with or without `navviz record`.
  ///   - backOut: Leaves the test's screens when its body ends, with or without the tool. `false` keeps
  ///     `navviz record --back-out` away from a test that checks what is freed or shown.
  ///   - coordinators: Patterns as for `navviz record --coordinators`. They hold for the rest of the process.
  public static func navviz(failOnLeak: Bool? = nil, backOut: Bool? = nil, coordinators: [String] = []) -> Self {
    NavvizTrait(failsOnLeak: failOnLeak, backsOut: backOut, coordinators: coordinators)
  }
}
