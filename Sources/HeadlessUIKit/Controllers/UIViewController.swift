/// A screen, or a container of screens.
open class UIViewController: UIResponder {
  let links = ControllerLinks()
  private var loadedView: UIView?
  /// Made by a read of `presentationController` before presenting. It owns this controller in turn.
  var earlyPresentationController: UIPresentationController?

  /// Creates a controller. Nibs are not loaded.
  public init(nibName nibNameOrNil: String?, bundle nibBundleOrNil: Bundle?) {
    super.init()
    HierarchyEvent.creationObserver?(ObjectIdentifier(self))
  }

  /// Creates a controller with no nib.
  public override convenience init() {
    self.init(nibName: nil, bundle: nil)
  }

  /// Creates a controller. Nothing is decoded.
  public required init?(coder: NSCoder) {
    super.init()
    HierarchyEvent.creationObserver?(ObjectIdentifier(self))
  }

  deinit {
    HierarchyEvent.deallocationObserver?(ObjectIdentifier(self))
  }

  /// The title shown in bars.
  open var title: String? {
    didSet { tabBarItem?.title = title }
  }
  /// The items that a navigation bar shows for this screen.
  open private(set) lazy var navigationItem = UINavigationItem(screen: self)
  /// The item that a tab bar shows for this screen.
  open lazy var tabBarItem: UITabBarItem! = UITabBarItem(title: title, image: nil, tag: 0)
  /// The items that a toolbar shows for this screen.
  open var toolbarItems: [UIBarButtonItem]?
  /// Whether the tab bar is hidden while this screen is in a stack.
  open var hidesBottomBarWhenPushed: Bool = false
  /// How this controller is presented.
  open var modalPresentationStyle: UIModalPresentationStyle = .automatic
  /// How the presentation is animated.
  open var modalTransitionStyle: UIModalTransitionStyle = .coverVertical
  /// Whether swiping the sheet down is refused.
  open var isModalInPresentation: Bool = false
  /// Stored only: the outermost container always presents.
  open var definesPresentationContext: Bool = false
  /// The size that a popover or form sheet should take.
  open var preferredContentSize: CGSize = .zero
  /// Whether the screen is light or dark whatever the system is.
  open var overrideUserInterfaceStyle: UIUserInterfaceStyle = .unspecified
  /// The surroundings of the screen.
  open var traitCollection: UITraitCollection { .current }
  /// The source of custom modal animations.
  open weak var transitioningDelegate: (any UIViewControllerTransitioningDelegate)?

  /// The presenter of a modal, the window of a root, or else the view that holds this controller's view.
  open override var next: UIResponder? {
    // The standard containers do not add their children's views to their own, so the parent's view stands in.
    links.presenter ?? links.window ?? loadedView?.superview ?? links.parent?.view
  }

  // MARK: The view

  /// The controller's view, loaded on first use.
  open var view: UIView! {
    get {
      loadViewIfNeeded()
      return loadedView
    }
    set {
      loadedView = newValue
      newValue?.controller = self
    }
  }

  /// The view, if it has been loaded.
  open var viewIfLoaded: UIView? { loadedView }
  /// Whether the view has been loaded.
  open var isViewLoaded: Bool { loadedView != nil }

  /// Makes the view.
  open func loadView() { view = UIView() }

  /// Loads the view unless it is loaded already.
  open func loadViewIfNeeded() {
    guard loadedView == nil else { return }
    loadView()
    if loadedView == nil { view = UIView() }
    viewDidLoad()
  }

  /// Called once the view is loaded.
  open func viewDidLoad() {}
  /// Called before the view joins a window.
  open func viewWillAppear(_ animated: Bool) {}
  /// Called just after `viewWillAppear`.
  open func viewIsAppearing(_ animated: Bool) {}
  /// Called once the view is in a window.
  open func viewDidAppear(_ animated: Bool) {}
  /// Called before the view leaves its window.
  open func viewWillDisappear(_ animated: Bool) {}
  /// Called once the view has left its window.
  open func viewDidDisappear(_ animated: Bool) {}
  /// Never called, since nothing is laid out.
  open func viewDidLayoutSubviews() {}

  // MARK: Containment

  /// The containing controller.
  open var parent: UIViewController? { links.parent }
  /// The contained controllers.
  open var children: [UIViewController] { links.children }
  /// The nearest navigation controller above this one.
  open var navigationController: UINavigationController? { ancestor() }
  /// The nearest tab controller above this one.
  open var tabBarController: UITabBarController? { ancestor() }
  /// The nearest split view controller above this one.
  open var splitViewController: UISplitViewController? { ancestor() }
  /// Whether this controller is being added to a container.
  open var isMovingToParent: Bool { links.isMovingToParent }
  /// Whether this controller is being removed from its container.
  open var isMovingFromParent: Bool { links.isMovingFromParent }

  /// Embeds a controller. The caller sends `didMove(toParent:)`.
  open func addChild(_ childController: UIViewController) { embed(childController) }
  /// Leaves the container. The caller sends `willMove(toParent:)` first.
  open func removeFromParent() { links.parent?.unembed(self) }
  /// Called before this controller is added to or removed from a container.
  open func willMove(toParent parent: UIViewController?) {}
  /// Called after this controller was added to or removed from a container.
  open func didMove(toParent parent: UIViewController?) {}

  /// Takes in the secondary controller of a split view that collapses onto this one. The default drops it.
  open func collapseSecondaryViewController(
    _ secondaryViewController: UIViewController, for splitViewController: UISplitViewController
  ) {}

  /// Gives up the secondary controller for a split view that expands. The default has none.
  open func separateSecondaryViewController(for splitViewController: UISplitViewController) -> UIViewController? { nil }

  /// The children that appear and disappear with this controller.
  var displayedChildren: [UIViewController] { links.children }
  func willBeginAppearing() {}
  func willEndAppearing(animated: Bool) {}
  func didEndAppearing(animated: Bool) {}

  // MARK: Presentation

  /// The modal that this controller or one of its ancestors presents.
  open var presentedViewController: UIViewController? { outermost.links.presented }
  /// The controller that presented this one or one of its ancestors.
  open var presentingViewController: UIViewController? { links.parent?.presentingViewController ?? links.presenter }
  /// Whether this controller is being presented.
  open var isBeingPresented: Bool { links.isBeingPresented }
  /// Whether this controller is being dismissed.
  open var isBeingDismissed: Bool { links.isBeingDismissed }

  /// The object that manages the presentation. Reading it on a controller that is never presented leaks both.
  open var presentationController: UIPresentationController? { currentPresentationController() }

  /// The presentation controller, if the style is a sheet.
  open var sheetPresentationController: UISheetPresentationController? {
    modalPresentationStyle.isSheet ? presentationController as? UISheetPresentationController : nil
  }

  /// The presentation controller, if the style is a popover.
  open var popoverPresentationController: UIPopoverPresentationController? {
    modalPresentationStyle == .popover ? presentationController as? UIPopoverPresentationController : nil
  }

  /// The running transition that involves this controller or one of its ancestors.
  open var transitionCoordinator: (any UIViewControllerTransitionCoordinator)? {
    links.stackTransitions.visible ?? links.parent?.transitionCoordinator ?? modalTransitions.visible
  }

  /// Presents a modal. The completion follows its `viewDidAppear`.
  open func present(_ viewControllerToPresent: UIViewController, animated flag: Bool, completion: (() -> Void)? = nil) {
    outermost.presentModal(viewControllerToPresent, animated: flag, completion: completion)
  }

  /// Dismisses every modal above this controller, or else the modal that contains it.
  open func dismiss(animated flag: Bool, completion: (() -> Void)? = nil) {
    if presentedViewController == nil, let search = enclosingSearch {
      search.deactivate(completion: completion)
    } else {
      outermost.dismissModal(animated: flag, completion: completion)
    }
  }

  /// Pushes a controller if there is a stack, or else passes it to the split view, or else presents it.
  open func show(_ vc: UIViewController, sender: Any?) {
    if let stack = self as? UINavigationController ?? navigationController, !(vc is UINavigationController) {
      stack.pushViewController(vc, animated: true)
    } else if let splitViewController {
      splitViewController.show(vc, sender: sender)
    } else {
      present(vc, animated: true)
    }
  }

  /// Passes a controller to the split view, or presents it if there is none.
  open func showDetailViewController(_ vc: UIViewController, sender: Any?) {
    guard let splitViewController else { return present(vc, animated: true) }
    splitViewController.showDetailViewController(vc, sender: sender)
  }

  /// Starts an appearance transition, for a container that forwards them by hand.
  open func beginAppearanceTransition(_ isAppearing: Bool, animated: Bool) {
    beginAppearance(isAppearing, animated: animated)
  }

  /// Ends the appearance transition that was started by hand.
  open func endAppearanceTransition() { endAppearance(animated: false) }
}
