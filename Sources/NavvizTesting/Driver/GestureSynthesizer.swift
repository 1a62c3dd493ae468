import PortableUIKit

/// Makes a gesture that the driver has found possible.
///
/// UIKit has no public way to make a gesture, so there its calls and callbacks are replayed through public API.
/// HeadlessUIKit plays a swipe out itself, unless it is emulating UIKit.
@MainActor
enum GestureSynthesizer {
  /// Swipes back, and returns the replay if there is one.
  static func swipeBack(in stack: UINavigationController, cancelled: Bool) -> BackSwipeReplay? {
    if let simulator = nativeSimulator {
      simulator.swipeBack(stack, cancelled)
      return nil
    }
    let replay = BackSwipeReplay(stack: stack, cancelled: cancelled)
    replay.start()
    return replay
  }

  /// Asks a sheet's delegate whether it may be swiped down, and tells the delegate of a refused attempt.
  static func mayDismiss(_ sheet: UIViewController, isModalInPresentation: Bool) -> Bool {
    guard let presentation = presentationController(of: sheet) else { return false }
    if !isModalInPresentation, presentation.askDelegateShouldDismiss() { return true }
    presentation.sendDidAttemptToDismiss()
    return false
  }

  static func swipeDown(_ sheet: UIViewController, cancelled: Bool) {
    if let simulator = nativeSimulator { return simulator.swipeDown(sheet, cancelled) }
    guard let presentation = presentationController(of: sheet) else { return }
    presentation.sendWillDismiss()
    // UIKit owns a sheet's interactive dismissal, so a cancelled one is replayed as its delegate calls alone.
    guard !cancelled else { return }
    sheet.dismiss(animated: true) { presentation.sendDidDismiss() }
  }

  /// Selects a tab if the delegate agrees. A tap on the selected tab pops its stack to the root.
  static func tap(_ tab: UIViewController, in tabs: UITabBarController) {
    let isRetap: Bool = tab === tabs.selectedViewController
    guard tabs.askDelegateShouldSelect(tab) else { return }
    tabs.selectedViewController = tab
    if isRetap { (tab as? UINavigationController)?.popToRootViewController(animated: true) }
    tabs.sendDidSelect(tab)
  }

  /// Returns what a tap on a bar item does, or nil if that cannot be done here.
  static func tapAction(for item: UIBarButtonItem) -> (() -> Void)? {
    if let action = item.primaryAction { return { send(action) } }
    if let control = item.customControl { return { tap(control) } }
    return targetAction(of: item)
  }

  /// Returns what a tap on an alert's button does, or nil on UIKit, which does not expose the button's handler.
  static func tapAction(for action: UIAlertAction, in alert: UIAlertController) -> (() -> Void)? {
    guard let simulator = nativeSimulator else { return nil }
    return { simulator.tapAlertAction(action, alert) }
  }

  /// A real tap on a button sends both events, and an app may listen for either.
  static func tap(_ control: UIControl) { control.sendActions(for: [.touchUpInside, .primaryActionTriggered]) }
}

/// The gestures that HeadlessUIKit plays out itself.
struct NativeGestureSimulator {
  let swipeBack: @MainActor (UINavigationController, _ cancelled: Bool) -> Void
  let swipeDown: @MainActor (UIViewController, _ cancelled: Bool) -> Void
  let tapAlertAction: @MainActor (UIAlertAction, UIAlertController) -> Void
}
