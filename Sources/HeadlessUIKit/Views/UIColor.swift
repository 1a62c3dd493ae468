/// A colour that is never drawn.
public final class UIColor: NSObject, Sendable {
  /// Creates a colour.
  public override init() {}
  /// Creates the colour of an asset.
  public init?(named name: String) {}
  /// Creates a colour from its parts.
  public init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {}
  /// Creates a grey.
  public init(white: CGFloat, alpha: CGFloat) {}

  /// Returns a colour with another opacity.
  public func withAlphaComponent(_ alpha: CGFloat) -> UIColor { UIColor() }

  // MARK: Fixed colours

  /// No colour.
  public static let clear = UIColor()
  /// White.
  public static let white = UIColor()
  /// Black.
  public static let black = UIColor()
  /// Grey.
  public static let gray = UIColor()
  /// Light grey.
  public static let lightGray = UIColor()
  /// Dark grey.
  public static let darkGray = UIColor()
  /// Red.
  public static let red = UIColor()
  /// Green.
  public static let green = UIColor()
  /// Blue.
  public static let blue = UIColor()
  /// Cyan.
  public static let cyan = UIColor()
  /// Yellow.
  public static let yellow = UIColor()
  /// Magenta.
  public static let magenta = UIColor()
  /// Orange.
  public static let orange = UIColor()
  /// Purple.
  public static let purple = UIColor()
  /// Brown.
  public static let brown = UIColor()

  // MARK: System colours

  /// The system's red.
  public static let systemRed = UIColor()
  /// The system's orange.
  public static let systemOrange = UIColor()
  /// The system's yellow.
  public static let systemYellow = UIColor()
  /// The system's green.
  public static let systemGreen = UIColor()
  /// The system's mint.
  public static let systemMint = UIColor()
  /// The system's teal.
  public static let systemTeal = UIColor()
  /// The system's cyan.
  public static let systemCyan = UIColor()
  /// The system's blue.
  public static let systemBlue = UIColor()
  /// The system's indigo.
  public static let systemIndigo = UIColor()
  /// The system's purple.
  public static let systemPurple = UIColor()
  /// The system's pink.
  public static let systemPink = UIColor()
  /// The system's brown.
  public static let systemBrown = UIColor()
  /// The system's grey.
  public static let systemGray = UIColor()
  /// The system's grey 2.
  public static let systemGray2 = UIColor()
  /// The system's grey 3.
  public static let systemGray3 = UIColor()
  /// The system's grey 4.
  public static let systemGray4 = UIColor()
  /// The system's grey 5.
  public static let systemGray5 = UIColor()
  /// The system's grey 6.
  public static let systemGray6 = UIColor()

  // MARK: Colours named for their use

  /// The colour of text.
  public static let label = UIColor()
  /// The colour of less important text.
  public static let secondaryLabel = UIColor()
  /// The colour of the least important text.
  public static let tertiaryLabel = UIColor()
  /// The colour of an empty field's text.
  public static let placeholderText = UIColor()
  /// The colour of links.
  public static let link = UIColor()
  /// The colour of the line between rows.
  public static let separator = UIColor()
  // swift-format-ignore: DontRepeatTypeInStaticProperties
  /// The colour of controls.
  public static let tintColor = UIColor()
  /// The colour of small shapes.
  public static let systemFill = UIColor()
  /// The colour behind content.
  public static let systemBackground = UIColor()
  /// The colour behind a second layer of content.
  public static let secondarySystemBackground = UIColor()
  /// The colour behind a third layer of content.
  public static let tertiarySystemBackground = UIColor()
  /// The colour behind a grouped list.
  public static let systemGroupedBackground = UIColor()
  /// The colour behind the rows of a grouped list.
  public static let secondarySystemGroupedBackground = UIColor()
}
