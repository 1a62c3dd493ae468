/// Choices for the points on which reports of UIKit's behaviour disagree. Set them on a window.
public struct HeadlessBehavior: Sendable {
  /// Whether a cancelled back swipe ends with `didShow`, as reported from iOS 18 on.
  public var sendsDidShowAfterCancelledSwipe: Bool = true

  /// Whether `setViewControllers` sends `willShow` and `didShow` when the top screen stays.
  public var sendsDidShowWhenTopStays: Bool = true

  /// Whether `didShow` comes twice when a stack is first displayed, as reported for iOS 12.
  public var repeatsFirstDidShow: Bool = false

  /// Whether an animated stack change during a modal transition is dropped. Otherwise it runs afterwards.
  public var dropsStackChangesDuringModalTransitions: Bool = false

  /// Whether a pop of several screens outside a window returns nothing, as up to iOS 13.
  public var omitsPoppedScreensOutsideWindow: Bool = false

  /// Creates the default behaviour.
  public init() {}
}
