import NavvizTrace

/// Tells a failure that backing out caused from one that a test has for a reason of its own.
///
/// Leaving an app's screens can upset a teardown that checks them, or a later test that shares the app. Such a failure
/// goes in a run without backing out, and comes back in a run with it. Only that kind is excused: never a crash, and
/// never a failure that came before backing out or that navviz itself recorded.
struct BackOutRuns {
  private static let nameLimit: Int = 10

  let command: RecordedCommand

  /// Runs the command up to three times, and returns the status and the tests to report.
  func result() throws -> CommandRun {
    var first: CommandRun = try command.run(backsOut: true)
    guard Subprocess.interruption == 0 else {
      // The user's signal is no crash of the app.
      for index in first.tests.indices { first.tests[index].steps.removeAll { $0.action == .crash } }
      return first
    }
    let areAllFailuresFinal: Bool = !first.failures.isEmpty && first.failures == first.finalFailures
    guard first.status != 0, !first.tests.isEmpty, !areAllFailuresFinal else { return first }

    Console.warn(
      "the command failed under --back-out. Running it again without, so that each test keeps its own outcome.")
    guard let plain = rerun(backsOut: false) else { return first }
    guard plain.status == 0 else {
      return first.merging(plain, excusing: first.failures.subtracting(first.finalFailures), status: plain.status)
    }

    let excusable: Set<String> = excusableFailures(of: first, given: plain)
    let isStatusExplained: Bool = excusable.isEmpty && !first.failures.isEmpty
    guard !isStatusExplained else { return first.merging(plain, excusing: [], status: first.status) }
    Console.warn("the command passed without --back-out. Running it with again, to see whether the failure repeats.")
    guard let third = rerun(backsOut: true) else { return first.merging(plain, excusing: [], status: first.status) }
    return judge(first, plain: plain, third: third)
  }

  /// Returns nil if the run proves nothing, because it was cut short or never came to a test.
  private func rerun(backsOut: Bool) -> CommandRun? {
    do {
      let run: CommandRun = try command.run(backsOut: backsOut, isRerun: true)
      guard Subprocess.interruption == 0 else { return nil }
      if !run.tests.isEmpty { return run }
      Console.warn("that run ended with status \(run.status) and recorded no test. The first run's results stand.")
    } catch {
      Console.warn("that run failed: \(error) The first run's results stand.")
    }
    return nil
  }

  /// The tests that failed an assertion under backing out, and ran through without.
  private func excusableFailures(of first: CommandRun, given plain: CommandRun) -> Set<String> {
    first.names { $0.outcome == .failed && !$0.isFailureFinal }.intersection(plain.names { _ in true })
  }

  private func judge(_ first: CommandRun, plain: CommandRun, third: CommandRun) -> CommandRun {
    let excusable: Set<String> = excusableFailures(of: first, given: plain)
    let repeated: Set<String> = third.status == 0 ? [] : excusable.intersection(third.failures)
    // With no recorded test to name, a failure has repeated if the third run has none to name either.
    let failedAlike: Bool = third.status != 0 && first.failures.isEmpty == third.failures.isEmpty
    var result: CommandRun = first.merging(plain, excusing: repeated, status: first.status)
    let isWhole: Bool = !result.tests.contains { $0.gaps.contains(.lostBackOut) }
    let isExcused: Bool = failedAlike && isWhole && first.failures.subtracting(plain.failures).isSubset(of: repeated)
    if isExcused { result.status = 0 }

    if isExcused || !repeated.isEmpty {
      Console.warn(
        "\(Self.list(repeated)) failed only under --back-out, both times\(isExcused ? ", which fails nothing" : ""). Such "
          + "a test can opt out with the trait .navviz(backOut: false) or, in XCTest, skipBackOut().")
    }
    if !failedAlike || excusable != repeated {
      Console.complain(
        Failure(
          "\(Self.list(excusable.subtracting(repeated))) failed in the first run, and that failure did not repeat under "
            + "--back-out. Backing out is not the cause, so the first run's status of \(first.status) stands."))
    }
    return result
  }

  private static func list(_ names: Set<String>) -> String {
    guard !names.isEmpty else { return "the command" }
    let rest: String = names.count > nameLimit ? " and \(names.count - nameLimit) more" : ""
    return names.sorted().prefix(nameLimit).joined(separator: ", ") + rest
  }
}

extension CommandRun {
  /// The tests that failed or crashed.
  fileprivate var failures: Set<String> { names { $0.outcome == .failed || $0.outcome == .crashed } }
  fileprivate var finalFailures: Set<String> { names(where: \.isFailureFinal) }

  fileprivate func names(where predicate: (TestRecord) -> Bool) -> Set<String> {
    Set(tests.filter(predicate).map(\.name))
  }

  /// Joins this run, which backed out, with one that did not. No test of either run is dropped.
  ///
  /// - Parameter excused: The failed tests that take their outcome from the plain run.
  fileprivate func merging(_ plain: CommandRun, excusing excused: Set<String>, status: Int32) -> CommandRun {
    var unpaired: [String: [TestRecord]] = Dictionary(grouping: tests, by: \.name)
    var merged: CommandRun = self
    merged.status = status
    merged.checksums.merge(checksums: plain.checksums)
    merged.tests = plain.tests.map { test in
      Self.merge(unpaired[test.name]?.popLast(), with: test, isExcused: excused.contains(test.name))
    }
    merged.tests += unpaired.values.joined()
    return merged
  }

  private static func merge(_ backedOut: TestRecord?, with plain: TestRecord, isExcused: Bool) -> TestRecord {
    if let backedOut, backedOut.steps.last?.action == .crash, plain.outcome != .crashed { return backedOut }
    guard var test = backedOut, test.outcome != .crashed else {
      var test: TestRecord = plain
      if plain.outcome != .crashed { test.gaps.append(.lostBackOut) }
      return test
    }
    let keepsFailure: Bool = test.outcome == .failed && !isExcused
    guard test.outcome != plain.outcome, !keepsFailure else { return test }
    test.notes.append("This test \(test.outcome.rawValue) under --back-out. Its outcome is from a run without.")
    test.outcome = plain.outcome
    return test
  }
}
