import Foundation
import NavvizTrace

/// What a recorder is asked to do.
package struct RecorderConfiguration: Sendable {
  /// Where the journal goes. Without it, only the tests that ask for it are recorded, and only in memory.
  package var journalFolder: String?
  package var readsHeap: Bool = true
  package var backsOut: Bool = false
  package var coordinatorPatterns: [String] = []
  /// The hooks that a team does without, should a new toolchain break them.
  package var disabledHooks: Set<Mechanism> = []
  /// Whether `navviz doctor` is running.
  package var checksEverything: Bool = false
  /// The seconds for which an object that a task or a timer holds may outlive its test.
  package var grace: Double = 2
  /// Whether the app was built with optimisation. If this is nil, the app's symbols tell.
  package var isOptimised: Bool?
  /// The name of the timeline of an app that has no test framework in its process.
  package var appTimelineName: String = ProcessInfo.processInfo.processName

  /// A longer time would overflow a deadline.
  private static let longestGrace: Double = 86_400

  package init() {}

  /// The configuration that `navviz record` has put in the environment.
  static var fromEnvironment: RecorderConfiguration {
    var configuration = RecorderConfiguration()
    configuration.journalFolder = RecordingVariable.journal.value
    configuration.readsHeap = RecordingVariable.noHeap.value == nil
    configuration.backsOut = RecordingVariable.backOut.value != nil
    configuration.coordinatorPatterns = RecordingVariable.coordinators.list
    configuration.disabledHooks = Set(RecordingVariable.disabledHooks.list.compactMap(Mechanism.init))
    configuration.checksEverything = RecordingVariable.doctor.value != nil
    configuration.isOptimised = RecordingVariable.optimised.value.map { $0 != "0" }
    if let grace = RecordingVariable.grace.value.flatMap(Double.init), grace.isFinite, grace >= 0 {
      configuration.grace = min(grace, longestGrace)
    }
    if let name = RecordingVariable.timelineName.value { configuration.appTimelineName = name }
    return configuration
  }

  /// Whether `navviz record` is running.
  package var recordsEveryTest: Bool { journalFolder != nil }
}
