import NavvizHooks
import NavvizRecorder
import NavvizTrace

extension Navviz {
  /// The variables that pass the recording on to an app which a UI test launches, and name that launch after the test.
  /// It is empty outside `navviz record`.
  ///
  /// ```swift
  /// app.launchEnvironment.merge(Navviz.launchEnvironment) { $1 }
  /// ```
  public static var launchEnvironment: [String: String] {
    guard Recorder.shared.configuration.recordsEveryTest else { return [:] }
    var variables: [String: String] = [:]
    for variable in RecordingVariable.allCases { variables[variable.rawValue] = variable.value }
    variables[RecordingVariable.timelineName.rawValue] = Attribution.currentTimeline()?.snapshot.name
    variables[RecordingVariable.preloading] = RecordingVariable.library.value
    return variables
  }
}
