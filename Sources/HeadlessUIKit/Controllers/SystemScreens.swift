/// The style of a list. There are no lists, only screens that would show one.
open class UITableView: UIView {
  /// How a list is grouped.
  public enum Style: Sendable {
    case plain, grouped, insetGrouped
  }
}

/// A screen that would show a list.
open class UITableViewController: UIViewController {
  /// Creates the screen.
  public init(style: UITableView.Style) { super.init(nibName: nil, bundle: nil) }

  /// Creates the screen.
  public override init(nibName nibNameOrNil: String?, bundle nibBundleOrNil: Bundle?) {
    super.init(nibName: nibNameOrNil, bundle: nibBundleOrNil)
  }

  /// Creates the screen. Nothing is decoded.
  public required init?(coder: NSCoder) { super.init(coder: coder) }
}

/// The share sheet, which keeps what it would share.
open class UIActivityViewController: UIViewController {
  private var items: [Any] = []

  /// Creates the sheet.
  public convenience init(activityItems: [Any], applicationActivities: [AnyObject]?) {
    self.init(nibName: nil, bundle: nil)
    items = activityItems
  }
}
