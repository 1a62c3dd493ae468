/// A controller's place in the hierarchy.
///
/// These are the references that real UIKit keeps out of sight. They live in one object so that a reader of the heap
/// can skip them and ask the public API, as it must on iOS.
@MainActor
package final class ControllerLinks {
  enum Appearance { case disappeared, appearing, appeared, disappearing }

  weak var parent: UIViewController?
  weak var window: UIWindow?
  var children: [UIViewController] = []

  // Both directions are strong until dismissal, so an undismissed modal outlives the app's last reference.
  var presented: UIViewController?
  var presenter: UIViewController?
  var presentation: UIPresentationController?

  var appearance: Appearance = .disappeared
  var isMovingToParent: Bool = false
  var isMovingFromParent: Bool = false
  var isBeingPresented: Bool = false
  var isBeingDismissed: Bool = false

  let stackTransitions = TransitionQueue()
  let modalTransitions = TransitionQueue()
  var pendingTurns: Int = 0

  // For a navigation controller: screens whose `didMove` is still due, and the order reported before layout.
  var leavers: [UIViewController] = []
  var arrivals: [UIViewController] = []
  var orderBeforeLayout: [UIViewController]?
  /// The child that a stack or tab controller displays.
  var shown: UIViewController?
  /// What a column-style split view was given. It keeps a column that it does not display.
  var columns: [UISplitViewController.Column: SplitColumn] = [:]
}
