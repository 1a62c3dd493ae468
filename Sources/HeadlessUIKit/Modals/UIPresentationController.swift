/// Hears when the user swipes a sheet down. A dismissal from code sends nothing.
@MainActor
public protocol UIAdaptivePresentationControllerDelegate: NSObjectProtocol {
  /// Asks whether the swipe may dismiss the sheet.
  func presentationControllerShouldDismiss(_ presentationController: UIPresentationController) -> Bool
  /// Called as the swipe starts, also for one that is then cancelled.
  func presentationControllerWillDismiss(_ presentationController: UIPresentationController)
  /// Called once the swipe has dismissed the sheet.
  func presentationControllerDidDismiss(_ presentationController: UIPresentationController)
  /// Called when the swipe was refused.
  func presentationControllerDidAttemptToDismiss(_ presentationController: UIPresentationController)
}

extension UIAdaptivePresentationControllerDelegate {
  /// Allows the dismissal.
  public func presentationControllerShouldDismiss(_ presentationController: UIPresentationController) -> Bool { true }
  /// Does nothing.
  public func presentationControllerWillDismiss(_ presentationController: UIPresentationController) {}
  /// Does nothing.
  public func presentationControllerDidDismiss(_ presentationController: UIPresentationController) {}
  /// Does nothing.
  public func presentationControllerDidAttemptToDismiss(_ presentationController: UIPresentationController) {}
}

/// Hears about a sheet.
public protocol UISheetPresentationControllerDelegate: UIAdaptivePresentationControllerDelegate {}

/// Hears about a popover.
public protocol UIPopoverPresentationControllerDelegate: UIAdaptivePresentationControllerDelegate {}

/// Manages one presentation, and owns the presented controller.
@MainActor
open class UIPresentationController: NSObject {
  weak var presenter: UIViewController?

  /// The modal.
  public let presentedViewController: UIViewController
  /// The controller beneath the modal, or the modal itself while there is none.
  open var presentingViewController: UIViewController { presenter ?? presentedViewController }
  /// The style that the modal had when this object was made.
  open private(set) var presentationStyle: UIModalPresentationStyle
  /// The object that hears about swipes.
  open weak var delegate: (any UIAdaptivePresentationControllerDelegate)?

  /// Creates the manager of a modal.
  public init(presentedViewController: UIViewController, presenting presentingViewController: UIViewController?) {
    self.presentedViewController = presentedViewController
    presenter = presentingViewController
    let style = presentedViewController.modalPresentationStyle
    presentationStyle = style == .automatic ? .pageSheet : style
  }
}

/// Manages a sheet.
open class UISheetPresentationController: UIPresentationController {
  /// A height at which a sheet rests.
  public struct Detent: Equatable, Sendable {
    private let isLarge: Bool
    /// Half the display.
    public static func medium() -> Detent { Detent(isLarge: false) }
    /// All of the display.
    public static func large() -> Detent { Detent(isLarge: true) }
  }

  /// The heights at which the sheet rests.
  open var detents: [Detent] = [.large()]
  /// Whether the sheet shows a grabber.
  open var prefersGrabberVisible: Bool = false
  /// The radius of the sheet's corners.
  open var preferredCornerRadius: CGFloat?
}

/// Manages a popover, which a phone shows as a sheet.
open class UIPopoverPresentationController: UIPresentationController {
  /// The view that the popover points at.
  open weak var sourceView: UIView?
  /// The area that the popover points at.
  open var sourceRect: CGRect = .zero
  /// The bar item that the popover points at.
  open var barButtonItem: UIBarButtonItem?
}
