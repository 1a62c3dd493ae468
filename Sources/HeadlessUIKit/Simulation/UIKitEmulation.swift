/// A way in which UIKit is expected to differ from the headless default.
///
/// `NAVVIZ_EMULATE=windows,gestures` turns modes on for a process, so that tests can check that no verdict depends on
/// the difference.
package enum UIKitEmulation: String, CaseIterable, Sendable {
  /// A window starts hidden, displays its root only once it is shown in a scene, and is kept while it is visible.
  case keptWindows = "windows"
  /// The controllers that the recorder reads stay alive until an autorelease pool drains.
  case autorelease = "autorelease"
  /// The recorder is not told of deallocations, embedding, new tabs or cancelled swipes.
  case fewerSignals = "signals"
  /// The driver replays gestures through public API, as it must on UIKit.
  case replayedGestures = "gestures"
  /// A weak reference no longer says what it pointed at once that object is freed, as in Objective-C.
  case zeroedWeakReferences = "zeroing"
  /// The heap reader cannot see into views, bar items and actions, which are Objective-C objects in UIKit.
  case opaqueViews = "opaque"
  /// An alert with a text field has a private child, and the system keeps the last such child.
  case systemObjects = "system"

  private static let variable: String = "NAVVIZ_EMULATE"

  private static let enabledModes: [UIKitEmulation] = {
    let names: [Substring] = getenv(variable).map { String(cString: $0) }?.split(separator: ",") ?? []
    return names.compactMap { name in
      if let mode = UIKitEmulation(rawValue: String(name)) { return mode }
      let known: String = allCases.map(\.rawValue).joined(separator: ", ")
      warn("\(variable) has no mode \"\(name)\". The modes are: \(known)")
      return nil
    }
  }()

  /// Whether this process runs in the mode.
  package var isEnabled: Bool { Self.enabledModes.contains(self) }
}
