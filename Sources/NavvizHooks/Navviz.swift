import CNavvizHooks

/// The calls by which an app tells navviz where to look.
///
/// They can be made from any isolation, keep nothing alive, and do nothing unless a test is being recorded.
public enum Navviz {
  /// How long a coordinator is meant to live.
  public enum Lifetime: Sendable {
    /// It is freed when its last screen leaves.
    case flow
    /// It is kept on purpose between showings.
    case reusable
  }

  /// Makes an object known as a coordinator. Call it once, in the initializer of your base class.
  ///
  /// A second call for the same object changes its name and lifetime.
  ///
  /// ```swift
  /// class BaseCoordinator {
  ///   init() { Navviz.track(coordinator: self) }
  /// }
  /// ```
  public static func track(
    coordinator: AnyObject, name: String? = nil, lifetime: Lifetime = .flow,
    file: StaticString = #fileID, line: UInt = #line
  ) {
    guard isRecording else { return }
    send(lifetime == .reusable ? .trackReusable : .track, coordinator, text: name, file: file, line: line)
  }

  /// States which coordinator owns a screen, for the cases in which navviz infers the wrong one.
  public static func assign(
    screen: AnyObject, to coordinator: AnyObject, file: StaticString = #fileID, line: UInt = #line
  ) {
    guard isRecording else { return }
    send(.assign, coordinator, other: screen, file: file, line: line)
  }

  /// Adds a named step to the timeline.
  public static func mark(_ name: String, file: StaticString = #fileID, line: UInt = #line) {
    guard isRecording else { return }
    send(.mark, nil, text: name, file: file, line: line)
  }
}
