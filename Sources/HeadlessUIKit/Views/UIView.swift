/// A view that holds other views and draws nothing.
open class UIView: UIResponder {
  /// How a view follows the size of its superview.
  public struct AutoresizingMask: OptionSet, Sendable {
    /// The bits of the mask.
    public let rawValue: UInt
    /// Creates a mask from its bits.
    public init(rawValue: UInt) { self.rawValue = rawValue }
    /// The width follows.
    public static let flexibleWidth = AutoresizingMask(rawValue: 1 << 1)
    /// The height follows.
    public static let flexibleHeight = AutoresizingMask(rawValue: 1 << 4)
  }

  weak var controller: UIViewController?

  /// The view's place in its superview.
  open var frame: CGRect
  /// The view's own area.
  open var bounds: CGRect { CGRect(origin: .zero, size: frame.size) }
  /// The view's opacity.
  open var alpha: CGFloat = 1
  /// Whether the view is hidden.
  open var isHidden: Bool = false
  /// Whether the view takes touches.
  open var isUserInteractionEnabled: Bool = true
  /// The colour behind the content.
  open var backgroundColor: UIColor?
  /// The colour of controls.
  open var tintColor: UIColor?
  /// Whether the view is light or dark whatever the system is.
  open var overrideUserInterfaceStyle: UIUserInterfaceStyle = .unspecified
  /// How the view follows the size of its superview.
  open var autoresizingMask: AutoresizingMask = []
  /// Whether the mask becomes constraints.
  open var translatesAutoresizingMaskIntoConstraints: Bool = true
  /// The name by which tests find the view.
  open var accessibilityIdentifier: String?
  /// The view that holds this one.
  open private(set) weak var superview: UIView?
  /// The views that this one holds.
  open private(set) var subviews: [UIView] = []
  /// The recognizers that this view holds.
  open private(set) var gestureRecognizers: [UIGestureRecognizer]?

  /// The window that displays this view.
  open var window: UIWindow? {
    guard let controller else { return superview as? UIWindow ?? superview?.window }
    return controller.links.appearance == .disappeared ? nil : controller.hostWindow
  }

  /// The controller whose view this is, or else the superview.
  open override var next: UIResponder? { controller ?? superview }

  /// Creates a view.
  public init(frame: CGRect) {
    self.frame = frame
    super.init()
  }

  /// Creates a view of no size.
  public override convenience init() { self.init(frame: .zero) }

  /// Creates a view of no size. Nothing is decoded.
  public required init?(coder: NSCoder) {
    frame = .zero
    super.init()
  }

  /// Holds a view, taking it from its superview.
  open func addSubview(_ view: UIView) {
    view.removeFromSuperview()
    view.superview = self
    subviews.append(view)
  }

  /// Leaves the superview.
  open func removeFromSuperview() {
    superview?.subviews.removeAll { $0 === self }
    superview = nil
  }

  /// Holds a view. Nothing is drawn, so its position among the others is not kept.
  open func insertSubview(_ view: UIView, at index: Int) { addSubview(view) }

  /// Holds a view. Nothing is drawn, so its position among the others is not kept.
  open func insertSubview(_ view: UIView, belowSubview siblingSubview: UIView) { addSubview(view) }

  /// Does nothing, since nothing is drawn.
  open func bringSubviewToFront(_ view: UIView) {}

  /// Called when the controller's view that holds this one has appeared or disappeared.
  open func didMoveToWindow() {}

  /// Does nothing, since nothing is laid out.
  open func layoutIfNeeded() {}

  /// Returns true, since nothing is edited.
  @discardableResult
  open func endEditing(_ force: Bool) -> Bool { true }

  /// Tells this view and those inside it, but for other controllers' views, which hear from their own.
  func announceWindowChange() {
    didMoveToWindow()
    for view in subviews where view.controller == nil { view.announceWindowChange() }
  }

  /// Holds a recognizer.
  open func addGestureRecognizer(_ gestureRecognizer: UIGestureRecognizer) {
    gestureRecognizer.view = self
    gestureRecognizers = (gestureRecognizers ?? []) + [gestureRecognizer]
  }

  /// Lets go of a recognizer.
  open func removeGestureRecognizer(_ gestureRecognizer: UIGestureRecognizer) {
    gestureRecognizers?.removeAll { $0 === gestureRecognizer }
  }
}
