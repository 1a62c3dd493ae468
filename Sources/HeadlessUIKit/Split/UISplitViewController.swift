/// A container that shows a primary controller beside a secondary one, or one at a time where there is no room.
///
/// The device is an upright phone, so a split view collapses when it is first displayed. Set ``headlessSizeClass`` to
/// give it the room of an iPad.
open class UISplitViewController: UIViewController {
  /// How many columns there are. A classic split view has the style `unspecified`.
  public enum Style: Sendable {
    case unspecified, doubleColumn, tripleColumn
  }

  /// A place in a column-style split view.
  public enum Column: Sendable {
    case primary, supplementary, secondary, compact
  }

  /// How the columns are arranged.
  public enum DisplayMode: Sendable {
    case automatic, secondaryOnly, oneBesideSecondary, oneOverSecondary
    case twoBesideSecondary, twoOverSecondary, twoDisplaceSecondary

    /// The older name of `secondaryOnly`.
    public static let primaryHidden: DisplayMode = .secondaryOnly
    /// The older name of `oneBesideSecondary`.
    public static let allVisible: DisplayMode = .oneBesideSecondary
    /// The older name of `oneOverSecondary`.
    public static let primaryOverlay: DisplayMode = .oneOverSecondary
  }

  /// How the secondary column makes room for the others.
  public enum SplitBehavior: Sendable {
    case automatic, tile, overlay, displace
  }

  /// How many columns there are.
  public let style: Style
  /// The object that steers collapsing and expanding.
  open weak var delegate: (any UISplitViewControllerDelegate)?
  /// Whether only one child is displayed.
  open private(set) var isCollapsed: Bool = false
  /// Stored only: an expanded split view displays every column.
  open var preferredDisplayMode: DisplayMode = .automatic
  /// Stored only: an expanded split view displays every column.
  open var preferredSplitBehavior: SplitBehavior = .automatic
  /// Whether a swipe shows the primary column.
  open var presentsWithGesture: Bool = true
  /// The button that would show the primary column.
  open private(set) lazy var displayModeButtonItem = UIBarButtonItem()

  /// The room across. A change collapses or expands a displayed split view. Real UIKit has no such property.
  public var headlessSizeClass: UIUserInterfaceSizeClass = .compact {
    didSet { if isInWindow { adaptToSizeClass() } }
  }

  /// Creates a column-style split view.
  public init(style: Style) {
    self.style = style
    super.init(nibName: nil, bundle: nil)
  }

  /// Creates a classic split view.
  public override init(nibName nibNameOrNil: String?, bundle nibBundleOrNil: Bundle?) {
    style = .unspecified
    super.init(nibName: nibNameOrNil, bundle: nibBundleOrNil)
  }

  /// Creates a classic split view. Nothing is decoded.
  public required init?(coder: NSCoder) {
    style = .unspecified
    super.init(coder: coder)
  }

  /// The surroundings, with the room that ``headlessSizeClass`` gives.
  open override var traitCollection: UITraitCollection { UITraitCollection(horizontalSizeClass: headlessSizeClass) }

  /// The controllers of the columns, primary first. A collapsed split view has only one.
  open var viewControllers: [UIViewController] {
    get { isCollapsed ? links.children : layout.expandedControllers }
    set { layout.setControllers(newValue) }
  }

  /// Puts a controller in a column, inside a new navigation controller unless it is one or the column is `compact`.
  open func setViewController(_ vc: UIViewController?, for column: Column) { columnLayout.set(vc, for: column) }

  /// Returns the controller that was put in a column.
  open func viewController(for column: Column) -> UIViewController? { columnLayout.controller(for: column) }

  /// Pushes or pops to a column, if the split view is collapsed.
  open func show(_ column: Column) { columnLayout.show(column) }

  /// Pops a column, if the split view is collapsed.
  open func hide(_ column: Column) { columnLayout.hide(column) }

  /// Replaces the primary controller, or presents a controller if the split view is collapsed.
  open override func show(_ vc: UIViewController, sender: Any?) {
    let isHandled: Bool = isClassic && delegate?.splitViewController(self, show: vc, sender: sender) == true
    if isHandled { return }
    if isCollapsed { present(vc, animated: true) } else { layout.showPrimary(vc) }
  }

  /// Replaces the secondary controller. A collapsed split view pushes it, or presents it if there is no stack.
  open override func showDetailViewController(_ vc: UIViewController, sender: Any?) {
    let isHandled: Bool = isClassic && delegate?.splitViewController(self, showDetail: vc, sender: sender) == true
    if !isHandled { layout.showDetail(vc) }
  }

  override func willBeginAppearing() { adaptToSizeClass() }

  private var isClassic: Bool { style == .unspecified }
  private var layout: any SplitLayout { isClassic ? ClassicSplitLayout(split: self) : columnLayout }

  private var columnLayout: ColumnSplitLayout {
    if isClassic { raiseException("a split view has columns only if it was made with init(style:)") }
    return ColumnSplitLayout(split: self)
  }

  private func adaptToSizeClass() {
    let shouldCollapse: Bool = headlessSizeClass != .regular
    guard shouldCollapse != isCollapsed else { return }
    isCollapsed = shouldCollapse
    if shouldCollapse { layout.collapse() } else { layout.expand() }
  }
}

/// How one style of split view arranges its children.
@MainActor
protocol SplitLayout {
  var expandedControllers: [UIViewController] { get }
  func setControllers(_ controllers: [UIViewController])
  func showPrimary(_ controller: UIViewController)
  func showDetail(_ controller: UIViewController)
  func collapse()
  func expand()
}
