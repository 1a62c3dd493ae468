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
