/// A search bar with its results.
///
/// UIKit presents an active search within the screen that has the bar, so that the stack can still push. Only the
/// outermost container presents here, so the search is a child of that screen instead.
open class UISearchController: UIViewController {
  /// The screen whose navigation item holds this search or its bar.
  weak var barOwner: UIViewController?
  private var isSearching: Bool = false

  /// The screen that shows the results, if the searched screen does not do so itself.
  public let searchResultsController: UIViewController?
  /// The object that fills in the results.
  open weak var searchResultsUpdater: (any UISearchResultsUpdating)?
  /// The object that hears when the search starts and ends.
  open weak var delegate: (any UISearchControllerDelegate)?
  /// Whether the searched screen is dimmed.
  open var obscuresBackgroundDuringPresentation: Bool = false
  /// Stored only: the navigation bar stays.
  open var hidesNavigationBarDuringPresentation: Bool = true

  /// The bar to put in a navigation item or a view.
  open private(set) lazy var searchBar: UISearchBar = {
    let bar = UISearchBar()
    bar.searchController = self
    return bar
  }()

  /// Whether the search is on screen.
  open var isActive: Bool {
    get { isSearching }
    set { if newValue { activate() } else { deactivate(completion: nil) } }
  }

  /// The searched screen, while the search is active.
  open override var presentingViewController: UIViewController? {
    isSearching ? links.parent : super.presentingViewController
  }

  /// Creates a search that keeps its results screen.
  public init(searchResultsController: UIViewController?) {
    self.searchResultsController = searchResultsController
    super.init(nibName: nil, bundle: nil)
  }

  /// Creates a search with no results screen.
  public override init(nibName nibNameOrNil: String?, bundle nibBundleOrNil: Bundle?) {
    searchResultsController = nil
    super.init(nibName: nibNameOrNil, bundle: nibBundleOrNil)
  }

  /// Creates a search with no results screen. Nothing is decoded.
  public required init?(coder: NSCoder) {
    searchResultsController = nil
    super.init(coder: coder)
  }

  func textDidChange() {
    if isSearching { searchResultsUpdater?.updateSearchResults(for: self) }
  }

  func deactivate(completion: (() -> Void)?) {
    guard isSearching else { return }
    delegate?.willDismissSearchController(self)
    isSearching = false
    searchBar.text = ""
    willMove(toParent: nil)
    let screen: UIViewController? = links.parent
    removeFromParent()
    searchResultsUpdater?.updateSearchResults(for: self)
    // The searched screen waits for the callback, since the search is no longer in the hierarchy.
    (screen ?? self).later { [self] in
      delegate?.didDismissSearchController(self)
      completion?()
    }
  }

  private func activate() {
    guard !isSearching else { return }
    let responders: [UIResponder] = Array(sequence(first: searchBar, next: \.next))
    guard let screen = barOwner ?? responders.compactMap({ $0 as? UIViewController }).first else {
      return warn("cannot start a search whose bar is in no screen")
    }
    delegate?.willPresentSearchController(self)
    isSearching = true
    if let searchResultsController { replaceChildren(with: [searchResultsController]) }
    screen.embed(self)
    didMove(toParent: screen)
    searchResultsUpdater?.updateSearchResults(for: self)
    later { [self] in delegate?.didPresentSearchController(self) }
  }
}

extension UIViewController {
  /// The active search that this controller is or lies in, which `dismiss` ends.
  var enclosingSearch: UISearchController? {
    let search: UISearchController? = self as? UISearchController ?? ancestor()
    return search?.isActive == true ? search : nil
  }
}
