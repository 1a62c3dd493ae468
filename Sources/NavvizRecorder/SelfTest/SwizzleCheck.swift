import NavvizTrace
import PortableUIKit

/// Tries whether UIKit's navigation is heard, on a stack that is in no window.
@MainActor
enum SwizzleCheck {
  /// The steps that have been heard. It is nil except during the check.
  private static var heard: [Step.Action]?
  private static var hasFailed: Bool = false

  static func hearsPushAndPop() -> Bool {
    heard = []
    defer { heard = nil }
    autoreleasepool {
      let stack = UINavigationController(rootViewController: UIViewController())
      heard = []
      stack.pushViewController(UIViewController(), animated: false)
      stack.popViewController(animated: false)
    }
    hasFailed = heard != [.push, .pop]
    return !hasFailed
  }

  /// Whether an event is to be kept from the recorder, as the check's own are, and all once it has failed.
  static func takes(_ event: NavigationEvent) -> Bool {
    if case .action(let action) = event { heard?.append(action) }
    return heard != nil || hasFailed
  }
}
