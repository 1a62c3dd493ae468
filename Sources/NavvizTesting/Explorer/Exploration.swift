import NavvizAnalysis

/// What an explorer found.
public struct Exploration: Sendable, CustomStringConvertible {
  /// One distinct bug, with the shortest way to it.
  public struct Finding: Sendable, CustomStringConvertible {
    let leak: Leak
    let moves: [Move]

    /// The kind, such as `orphaned`.
    public var kind: String { leak.kind.rawValue }
    /// The type of the leaked coordinator or screen.
    public var subject: String { leak.subject }
    /// The name of the bug, as `navviz check` gives it.
    public var fingerprint: String { leak.fingerprint }
    /// The fields that hold the subject.
    public var path: [String] { leak.advice[0].links.map(\.description) }
    /// What to do from the app's start, in words.
    public var steps: [String] { moves.map(\.description) }

    /// Returns a Swift Testing test that fails with this finding.
    ///
    /// - Parameter explorer: An expression that gives the explorer where the test is pasted.
    /// - Returns: The source of one test function.
    public func testCode(explorer: String = "explorer") -> String {
      let statements = ["let app = await \(explorer).start()"] + moves.map(\.code) + ["await app.user.settle()"]
      return """
        @MainActor @Test(.navviz(failOnLeak: true))
        func leak\(fingerprint)() async throws {
        \(statements.map { "  " + $0 }.joined(separator: "\n"))
        }
        """
    }

    /// The finding, its usual fix and the test that shows it.
    public var description: String {
      "\(leak.headline) (\(kind), \(fingerprint))\n\(leak.pathText)\n\(leak.fix)\n\(testCode())"
    }
  }

  /// The findings, shortest first.
  public let findings: [Finding]
  /// How many distinct states were reached.
  public let stateCount: Int
  /// How many runs were made. One that was made again to wait for late clean-up counts once.
  public let runCount: Int
  /// Whether every move was tried in every state. If not, the budget ran out, the app did not repeat itself, or there
  /// was no move to try.
  public let isComplete: Bool
  /// How many of the app's coordinator types were seen in use. With none, there was nothing to judge.
  public let coordinatorTypeCount: Int

  /// Why the search says less than it seems to, each with the next step.
  let warnings: [String]

  /// The counts, and then each finding.
  public var description: String {
    let counts =
      "\(counted(stateCount, "state")) in \(counted(runCount, "run")), \(counted(coordinatorTypeCount, "coordinator type"))"
    let head = "\(isComplete ? "Finished" : "Did not finish"): \(counts), \(counted(findings.count, "finding"))."
    return ([head] + warnings + findings.map(\.description)).joined(separator: "\n\n")
  }
}
