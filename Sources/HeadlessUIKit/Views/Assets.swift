/// An image that has a name and no pixels.
public final class UIImage: NSObject, Sendable {
  /// Creates the image of a system symbol.
  public init?(systemName name: String) {}
  /// Creates the image of an asset.
  public init?(named name: String) {}
  /// Creates an empty image.
  public override init() {}
}

/// A colour that is never drawn.
public final class UIColor: NSObject, Sendable {
  /// No colour.
  public static let clear: UIColor = UIColor()
  /// White.
  public static let white: UIColor = UIColor()
  /// Black.
  public static let black: UIColor = UIColor()
  /// Grey.
  public static let gray: UIColor = UIColor()
  /// Red.
  public static let red: UIColor = UIColor()
  /// The colour of text.
  public static let label: UIColor = UIColor()
  /// The colour behind content.
  public static let systemBackground: UIColor = UIColor()
  /// The system's blue.
  public static let systemBlue: UIColor = UIColor()
  /// The system's red.
  public static let systemRed: UIColor = UIColor()
  /// The system's grey.
  public static let systemGray: UIColor = UIColor()

  /// Creates a colour.
  public override init() {}
  /// Creates the colour of an asset.
  public init?(named name: String) {}
  /// Creates a colour from its parts.
  public init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {}
}
