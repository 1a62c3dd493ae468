/// Why a person could not have made a gesture.
public struct GestureError: Error, Equatable, CustomStringConvertible {
  /// What stood in the way.
  public struct Reason: Hashable, Sendable {
    private let name: String

    /// The window is empty, or the control or screen is not there.
    public static let notFound = Reason(name: "notFound")
    /// The screen is a root, or its back button is hidden or replaced.
    public static let noBackButton = Reason(name: "noBackButton")
    /// The swipe is turned off, or the control is disabled.
    public static let disabled = Reason(name: "disabled")
    /// The sheet refused to be dismissed, or the modal is no sheet.
    public static let notDismissible = Reason(name: "notDismissible")
    /// A modal covers the control.
    public static let covered = Reason(name: "covered")
    /// The gesture cannot be made on this platform.
    public static let unsupported = Reason(name: "unsupported")
  }

  /// What stood in the way.
  public let reason: Reason
  /// The reason in a sentence.
  public let description: String

  init(_ reason: Reason, _ description: String) {
    self.reason = reason
    self.description = description
  }
}
