import NavvizTrace

/// Turns what a part of the recorder has seen into steps of one test. A step also samples the hierarchy and the heap,
/// which no single part can do.
protocol StepWriter: AnyObject {
  var isOpen: Bool { get }

  /// Keeps changes for the next step.
  func add(_ changes: [Change])
  /// Writes a step for a write to a router's state.
  func record(stateChange step: Step)
  /// Brings the references up to date, for the next step.
  func readAll()
  /// Writes the changes that wait for a step.
  func flush()
  /// The record of an object that the app has named as an owner, which makes that object a coordinator.
  func coordinator(_ object: AnyObject) -> TrackedObject
}
