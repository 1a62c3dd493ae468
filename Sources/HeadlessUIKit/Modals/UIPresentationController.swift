/// Hears when the user swipes a sheet down. A dismissal from code sends nothing.
@MainActor @preconcurrency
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
@MainActor @preconcurrency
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
    /// The name of a height.
    public enum Identifier: Sendable {
      case medium, large
    }

    /// The name of this height.
    public let identifier: Identifier
    /// Half the display.
    public static func medium() -> Detent { Detent(identifier: .medium) }
    /// All of the display.
    public static func large() -> Detent { Detent(identifier: .large) }
  }

  /// The heights at which the sheet rests.
  open var detents: [Detent] = [.large()]
  /// The height at which the sheet rests now.
  open var selectedDetentIdentifier: Detent.Identifier?
  /// The greatest height at which the screen beneath is not dimmed.
  open var largestUndimmedDetentIdentifier: Detent.Identifier?
  /// Whether scrolling makes the sheet taller.
  open var prefersScrollingExpandsWhenScrolledToEdge: Bool = true
  /// Whether the sheet shows a grabber.
  open var prefersGrabberVisible: Bool = false
  /// The radius of the sheet's corners.
  open var preferredCornerRadius: CGFloat?
}

/// The sides on which a popover's arrow may be.
public struct UIPopoverArrowDirection: OptionSet, Sendable {
  /// The bits of the sides.
  public let rawValue: UInt
  /// Creates sides from their bits.
  public init(rawValue: UInt) { self.rawValue = rawValue }
  /// The arrow points up.
  public static let up = UIPopoverArrowDirection(rawValue: 1)
  /// The arrow points down.
  public static let down = UIPopoverArrowDirection(rawValue: 2)
  /// The arrow points anywhere.
  public static let any = UIPopoverArrowDirection(rawValue: 15)
}

/// Manages a popover, which a phone shows as a sheet.
open class UIPopoverPresentationController: UIPresentationController {
  /// The view that the popover points at.
  open weak var sourceView: UIView?
  /// The area that the popover points at.
  open var sourceRect: CGRect = .zero
  /// The sides on which the arrow may be.
  open var permittedArrowDirections: UIPopoverArrowDirection = .any
  /// The bar item that the popover points at.
  open var barButtonItem: UIBarButtonItem?
}
