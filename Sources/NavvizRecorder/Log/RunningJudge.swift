import NavvizJudge
import NavvizTrace

/// Gives a test's steps to a `Judge` as they are written, so that the recorder asks what the tool will ask.
final class RunningJudge {
  /// The judge as of the last time that it was brought up to date. Nil once the steps have proved beyond its limits.
  private(set) var lastKnown: Judge?
  private var unjudged: [Step] = []

  init(of test: TestRecord) {
    lastKnown = Judge(of: test)
  }

  /// The judge, with every step so far.
  var current: Judge? {
    do {
      for step in unjudged { try lastKnown?.advance(step) }
    } catch {
      lastKnown = nil
    }
    unjudged.removeAll(keepingCapacity: true)
    return lastKnown
  }

  func add(_ step: Step, amendsLastStep: Bool) {
    guard amendsLastStep, !unjudged.isEmpty else { return unjudged.append(step) }
    unjudged[unjudged.count - 1].amend(with: step)
  }
}
