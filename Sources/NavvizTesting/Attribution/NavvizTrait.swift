import Foundation
import NavvizRecorder
import NavvizTrace
import Testing

/// Tells navviz when a Swift Testing test ends and how, and can fail a test that leaks.
public struct NavvizTrait: TestTrait, SuiteTrait, TestScoping {
  /// What the traits of one test share: it may have one of its own and inherit others.
  private struct Scope {
    var failsOnLeak: Bool = false
    var hasFailed: Bool = false
    var timeline: Timeline?
  }

  @TaskLocal private static var scope: Locked<Scope>?

  /// Nil leaves that to the suite.
  fileprivate var failsOnLeak: Bool?
  fileprivate var backsOut: Bool = true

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
      if !backsOut { scope.timeline?.skipBackOut() }
    }
    guard Self.scope == nil, failsOnLeak == true || recorder.configuration.recordsEveryTest else {
      return try await function()
    }

    Recorder.start()
    guard let timeline = recorder.beginTimeline(named: TestCaseIdentity.name(of: testCase, in: test)) else {
      return try await function()
    }
    scope.withLock { $0.timeline = timeline }
    if !backsOut { timeline.skipBackOut() }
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
  /// Gives a recorded test an end and an outcome. Outside `navviz record` it does nothing.
  public static var navviz: Self { NavvizTrait() }

  /// Also makes a test fail if it leaks, with or without `navviz record`. A test's value overrides its suite's.
  ///
  /// ```swift
  /// @MainActor @Suite(.navviz(failOnLeak: true))
  /// struct ProfileTests {
  ///   @Test func goesBack() async throws { … }
  ///   @Test(.navviz(failOnLeak: false)) func hasAKnownLeak() async throws { … }
  /// }
  /// ```
  public static func navviz(failOnLeak: Bool) -> Self { NavvizTrait(failsOnLeak: failOnLeak) }

  /// With `false`, keeps `navviz record --back-out` away from a test that checks what is freed or shown.
  public static func navviz(backOut: Bool) -> Self { NavvizTrait(backsOut: backOut) }
}
