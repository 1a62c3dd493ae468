/// A button of an alert.
@MainActor @preconcurrency
open class UIAlertAction: NSObject {
  /// How a button looks.
  public enum Style: Sendable {
    case `default`, cancel, destructive
  }

  let handler: ((UIAlertAction) -> Void)?
  /// The button's text.
  public let title: String?
  /// How the button looks.
  public let style: Style
  /// Whether the button can be tapped.
  open var isEnabled: Bool = true

  /// Creates a button that keeps its handler.
  public init(title: String?, style: Style, handler: ((UIAlertAction) -> Void)? = nil) {
    self.title = title
    self.style = style
    self.handler = handler
  }
}

/// An alert or an action sheet.
open class UIAlertController: UIViewController {
  /// Where an alert is shown.
  public enum Style: Sendable {
    case actionSheet, alert
  }

  /// The text under the title.
  open var message: String?
  /// Where the alert is shown.
  open private(set) var preferredStyle: Style = .alert
  /// The buttons, in the order they were added.
  open private(set) var actions: [UIAlertAction] = []
  /// The highlighted button.
  open var preferredAction: UIAlertAction?

  /// The text fields, in the order they were added.
  open private(set) var textFields: [UITextField]?

  /// Creates an alert with no buttons.
  public convenience init(title: String?, message: String?, preferredStyle: Style) {
    self.init(nibName: nil, bundle: nil)
    self.title = title
    self.message = message
    self.preferredStyle = preferredStyle
    modalPresentationStyle = .custom
  }

  /// Adds a button.
  open func addAction(_ action: UIAlertAction) { actions.append(action) }

  /// Adds a text field.
  open func addTextField(configurationHandler: ((UITextField) -> Void)? = nil) {
    let field = UITextField()
    textFields = (textFields ?? []) + [field]
    if UIKitEmulation.systemObjects.isEnabled { addChild(_UITextFieldHost.makeAndKeep()) }
    configurationHandler?(field)
  }
}
