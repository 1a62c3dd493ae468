/// A view that runs actions.
open class UIControl: UIView {
  /// What makes a control run an action.
  public struct Event: OptionSet, Sendable {
    /// The bits of the events.
    public let rawValue: UInt
    /// Creates events from their bits.
    public init(rawValue: UInt) { self.rawValue = rawValue }
    /// A tap.
    public static let touchUpInside = Event(rawValue: 1 << 6)
    /// A new value.
    public static let valueChanged = Event(rawValue: 1 << 12)
    /// The control's main use.
    public static let primaryActionTriggered = Event(rawValue: 1 << 13)
  }

  /// A state in which a control can have its own title.
  public enum State: Sendable {
    case normal, highlighted, disabled, selected
  }

  private var actions: [(action: UIAction, events: Event)] = []

  /// Whether the control takes input.
  open var isEnabled: Bool = true

  /// The events for which the control has an action.
  open var allControlEvents: Event { actions.reduce([]) { $0.union($1.events) } }

  /// Keeps an action to run for some events.
  open func addAction(_ action: UIAction, for controlEvents: Event) { actions.append((action, controlEvents)) }

  /// Does nothing, since a selector cannot be called. Use `addAction(_:for:)`.
  open func addTarget(_ target: Any?, action: Selector, for controlEvents: Event) {}

  /// Runs the actions of some events.
  open func sendActions(for controlEvents: Event) {
    for (action, events) in actions where !events.isDisjoint(with: controlEvents) { action.handler(action) }
  }
}

/// A button.
open class UIButton: UIControl {
  /// How a button looks.
  public enum ButtonType: Sendable {
    case custom, system, close
  }

  private var titles: [State: String] = [:]

  /// Creates a button that runs an action when tapped.
  public convenience init(type buttonType: ButtonType = .system, primaryAction: UIAction?) {
    self.init(frame: .zero)
    titles[.normal] = primaryAction?.title
    if let primaryAction { addAction(primaryAction, for: [.touchUpInside, .primaryActionTriggered]) }
  }

  /// Creates a button with no action.
  public convenience init(type buttonType: ButtonType) { self.init(frame: .zero) }

  /// Sets the text for a state.
  open func setTitle(_ title: String?, for state: State) { titles[state] = title }
  /// Returns the text for a state.
  open func title(for state: State) -> String? { titles[state] ?? titles[.normal] }
}

/// A control that is on or off.
open class UISwitch: UIControl {
  /// Whether the switch is on.
  open var isOn: Bool = false

  /// Turns the switch on or off.
  open func setOn(_ on: Bool, animated: Bool) { isOn = on }
}

/// A field for one line of text.
open class UITextField: UIControl {
  /// What was typed.
  open var text: String?
  /// What an empty field shows.
  open var placeholder: String?
  /// Whether the text is hidden.
  open var isSecureTextEntry: Bool = false
}
