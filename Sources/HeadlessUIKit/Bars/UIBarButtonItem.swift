#if !canImport(ObjectiveC)
  /// The name of a method. It cannot be called without Objective-C, so use `UIAction`.
  public struct Selector: Equatable, Sendable {
    private let name: String
    /// Creates a selector that nothing answers.
    public init(_ name: String) { self.name = name }
  }
#endif

/// The handler of a `UIAction`.
public typealias UIActionHandler = (UIAction) -> Void

/// A closure that a control runs.
@MainActor
open class UIAction: NSObject {
  let handler: UIActionHandler
  /// The action's text.
  open var title: String
  /// The action's image.
  open var image: UIImage?

  /// Creates an action that keeps its handler, and with it the handler's captures.
  public init(title: String = "", image: UIImage? = nil, handler: @escaping UIActionHandler) {
    self.title = title
    self.image = image
    self.handler = handler
  }
}

/// Something shown in a bar.
@MainActor
open class UIBarItem: NSObject {
  /// The item's text.
  open var title: String?
  /// The item's image.
  open var image: UIImage?
  /// Whether the item can be tapped.
  open var isEnabled: Bool = true
  /// A number of the app's choice.
  open var tag: Int = 0
  /// The name by which tests find the item.
  open var accessibilityIdentifier: String?
  /// The name that VoiceOver reads.
  open var accessibilityLabel: String?
}

/// A button in a navigation bar or toolbar.
open class UIBarButtonItem: UIBarItem {
  /// How a button looks.
  public enum Style: Sendable {
    case plain, done
  }

  /// A button that the system names.
  public enum SystemItem: String, Sendable {
    case done, cancel, edit, save, add, flexibleSpace, fixedSpace, compose, reply, action, organize, bookmarks
    case search, refresh, stop, camera, trash, play, pause, rewind, fastForward, undo, redo, close
  }

  /// How the button looks.
  open var style: Style = .plain
  /// What a tap runs. The target and action are ignored while this is set.
  open var primaryAction: UIAction?
  /// The receiver of `action`.
  open weak var target: AnyObject?
  /// The method that a tap would call on iOS.
  open var action: Selector?
  /// A view shown in place of the button.
  open var customView: UIView?
  /// The button's colour.
  open var tintColor: UIColor?

  /// Creates a button that runs a closure.
  public convenience init(title: String? = nil, image: UIImage? = nil, primaryAction: UIAction? = nil) {
    self.init()
    self.title = title ?? primaryAction.flatMap { $0.title.isEmpty ? nil : $0.title }
    self.image = image ?? primaryAction?.image
    self.primaryAction = primaryAction
  }

  /// Creates a system button that runs a closure.
  public convenience init(systemItem: SystemItem, primaryAction: UIAction? = nil) {
    self.init()
    self.primaryAction = primaryAction
    accessibilityLabel = systemItem.rawValue.capitalized
  }

  /// Creates a button with a title and a target.
  public convenience init(title: String?, style: Style, target: Any?, action: Selector?) {
    self.init(image: nil, style: style, target: target, action: action)
    self.title = title
  }

  /// Creates a button with an image and a target.
  public convenience init(image: UIImage?, style: Style, target: Any?, action: Selector?) {
    self.init()
    self.image = image
    self.style = style
    self.target = target.map { $0 as AnyObject }
    self.action = action
  }

  /// Creates a system button with a target.
  public convenience init(barButtonSystemItem systemItem: SystemItem, target: Any?, action: Selector?) {
    self.init(image: nil, style: .plain, target: target, action: action)
    accessibilityLabel = systemItem.rawValue.capitalized
  }

  /// Creates an item that shows a view.
  public convenience init(customView: UIView) {
    self.init()
    self.customView = customView
  }
}

/// A tab in a tab bar.
open class UITabBarItem: UIBarItem {
  /// A tab that the system names.
  public enum SystemItem: String, Sendable {
    case more, favorites, featured, topRated, recents, contacts, history, bookmarks, search, downloads
  }

  /// The image shown while the tab is selected.
  open var selectedImage: UIImage?
  /// The text of the tab's badge.
  open var badgeValue: String?

  /// Creates a tab with a tag.
  public convenience init(title: String?, image: UIImage?, tag: Int) {
    self.init(title: title, image: image, selectedImage: nil)
    self.tag = tag
  }

  /// Creates a system tab.
  public convenience init(tabBarSystemItem systemItem: SystemItem, tag: Int) {
    self.init(title: systemItem.rawValue.capitalized, image: nil, tag: tag)
  }

  /// Creates a tab with two images.
  public convenience init(title: String?, image: UIImage?, selectedImage: UIImage?) {
    self.init()
    self.title = title
    self.image = image
    self.selectedImage = selectedImage
  }
}
