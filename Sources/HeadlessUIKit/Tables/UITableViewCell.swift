/// A row of a list.
open class UITableViewCell: UIView {
  /// How a cell arranges its labels.
  public enum CellStyle: Sendable {
    case `default`, value1, value2, subtitle
  }

  /// The mark at the end of a row.
  public enum AccessoryType: Sendable {
    case none, disclosureIndicator, detailDisclosureButton, checkmark, detailButton
  }

  /// How a selected row looks.
  public enum SelectionStyle: Sendable {
    case none, blue, gray, `default`
  }

  /// The identifier under which the cell's class is registered.
  open private(set) var reuseIdentifier: String?
  /// The main label.
  open private(set) lazy var textLabel: UILabel? = UILabel()
  /// The second label, which the default style lacks.
  open private(set) var detailTextLabel: UILabel?
  /// The mark at the end of the row.
  open var accessoryType: AccessoryType = .none
  /// How the row looks while it is selected.
  open var selectionStyle: SelectionStyle = .default

  /// The view that holds the cell's own subviews.
  open private(set) lazy var contentView: UIView = {
    let view = UIView()
    addSubview(view)
    return view
  }()

  /// Creates a cell.
  public init(style: CellStyle, reuseIdentifier: String?) {
    self.reuseIdentifier = reuseIdentifier
    detailTextLabel = style == .default ? nil : UILabel()
    super.init(frame: .zero)
  }

  /// Creates a cell of the default style.
  public override convenience init(frame: CGRect) { self.init(style: .default, reuseIdentifier: nil) }

  /// Creates a cell for a list that knows only its class. Subclasses inherit this. Real UIKit has no such initializer.
  public required convenience init(registeredAs identifier: String) {
    self.init(style: .default, reuseIdentifier: identifier)
  }

  /// Creates a cell. Nothing is decoded.
  public required init?(coder: NSCoder) { super.init(coder: coder) }

  /// Never called, since cells are not reused.
  open func prepareForReuse() {}
}
