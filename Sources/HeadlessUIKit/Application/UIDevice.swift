/// The display, for code that sizes a window by it.
@MainActor @preconcurrency
public final class UIScreen: NSObject {
  /// The only display.
  public static let main = UIScreen()
  /// The size of a phone.
  public let bounds = CGRect(x: 0, y: 0, width: 390, height: 844)
}

/// A kind of device.
public enum UIUserInterfaceIdiom: Sendable {
  case unspecified, phone, pad, tv, carPlay, mac, vision
}

/// The device, which is a phone.
@MainActor @preconcurrency
public final class UIDevice: NSObject {
  /// The only device.
  public static let current = UIDevice()
  /// The kind of device.
  public let userInterfaceIdiom: UIUserInterfaceIdiom = .phone
}

/// How much room there is in one direction.
public enum UIUserInterfaceSizeClass: Sendable {
  case unspecified, compact, regular
}

/// Light or dark.
public enum UIUserInterfaceStyle: Sendable {
  case unspecified, light, dark
}

/// The surroundings of a view.
public final class UITraitCollection: NSObject, Sendable {
  /// The surroundings of an upright phone.
  public static let current = UITraitCollection()
  /// The room across.
  public let horizontalSizeClass: UIUserInterfaceSizeClass
  /// The room down.
  public let verticalSizeClass: UIUserInterfaceSizeClass = .regular
  /// The kind of device.
  public let userInterfaceIdiom: UIUserInterfaceIdiom = .phone

  /// Creates the surroundings of an upright phone.
  public override convenience init() { self.init(horizontalSizeClass: .compact) }

  /// Creates surroundings with some room across.
  public init(horizontalSizeClass: UIUserInterfaceSizeClass) { self.horizontalSizeClass = horizontalSizeClass }
}
