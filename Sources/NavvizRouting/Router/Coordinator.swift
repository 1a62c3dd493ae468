import NavvizHooks
import PortableUIKit

/// Owns one flow and the coordinators of the flows that it opens. A subclass is recorded with no code of its own.
///
/// A pushed flow shares its parent's router and overrides ``toPresentable()`` to return its first screen.
/// A presented flow has a router of its own.
///
/// ```swift
/// final class HomeCoordinator: Coordinator {
///   override func start() { router.setRootModule(HomeScreen()) }
///   func showProfile() { pushChild(ProfileCoordinator(router: router)) }
///   func signIn() { presentChild(SignInCoordinator(router: Router())) }
/// }
/// ```
@MainActor @preconcurrency
open class Coordinator: NSObject, Presentable {
  // With the underscore, the path of a leak calls this `router`.
  private let _router: any RouterType

  /// The router on which this flow shows its screens.
  public final var router: any RouterType {
    Navviz.acts(self)
    return _router
  }

  /// The coordinators that this one keeps alive.
  public var childCoordinators: [Coordinator] = [] {
    didSet { Navviz.children(of: self, are: childCoordinators) }
  }

  /// What the flow calls when it has done its job. The parent sets it.
  open var onCompletion: (() -> Void)?

  /// Creates a coordinator.
  public init(router: any RouterType) {
    _router = router
    super.init()
    Navviz.created(self)
    Navviz.link(self, to: router.navigationController)
  }

  deinit {
    Navviz.released(self)
  }

  /// Starts the flow. The default does nothing.
  open func start() {}

  /// Returns the controller that stands for this flow: by default, the router's navigation controller.
  open func toPresentable() -> UIViewController { router.toPresentable() }

  /// Keeps a child alive. A child that was added already is not added again.
  @_disfavoredOverload
  open func addChild(_ child: Coordinator) {
    if !childCoordinators.contains(where: { $0 === child }) { childCoordinators.append(child) }
  }

  /// Lets go of a child.
  @_disfavoredOverload
  open func removeChild(_ child: Coordinator?) {
    if let index = childCoordinators.lastIndex(where: { $0 === child }) { childCoordinators.remove(at: index) }
  }

  /// Keeps a child alive, and gives a recording the call site.
  public final func addChild(_ child: Coordinator, file: StaticString = #fileID, line: UInt = #line) {
    let call = addChild(_:)
    Caller.record(file: file, line: line) { call(child) }
  }

  /// Lets go of a child, and gives a recording the call site.
  public final func removeChild(_ child: Coordinator?, file: StaticString = #fileID, line: UInt = #line) {
    let call = removeChild(_:)
    Caller.record(file: file, line: line) { call(child) }
  }

  /// Adds a child, pushes it and starts it. When its first screen leaves, the child is removed and `completion` runs.
  public final func pushChild(
    _ child: Coordinator, animated: Bool = true, file: StaticString = #fileID, line: UInt = #line,
    completion: (() -> Void)? = nil
  ) {
    let stack: UINavigationController = router.navigationController
    let screen: UIViewController? = screenToCheck(of: child)
    guard Caller.run(file: file, line: line, { screen.map { stack.accepts($0, isWaiting: false) } ?? true }) else {
      return
    }
    addChild(child, file: file, line: line)
    BuiltScreen.use(screen, for: child) {
      router.push(child, animated: animated, file: file, line: line, completion: removal(of: child, then: completion))
    }
    child.start()
  }

  /// Adds a child, starts it and presents it. When it has gone, the child is removed and `onDismiss` runs.
  public final func presentChild(
    _ child: Coordinator, animated: Bool = true, file: StaticString = #fileID, line: UInt = #line,
    onDismiss: (() -> Void)? = nil
  ) {
    let stack: UINavigationController = router.navigationController
    func canPresent(_ screen: UIViewController?) -> Bool {
      Caller.run(file: file, line: line) { screen.map(stack.canPresent) ?? stack.isFreeToPresent(type(of: child)) }
    }
    // A child that shares this stack would change it in `start()`, so it has to be refused before that.
    let early: UIViewController? = child._router.navigationController === stack ? screenToCheck(of: child) : nil
    guard canPresent(early) else { return }
    addChild(child, file: file, line: line)
    child.start()
    let screen: UIViewController? = early ?? screenToCheck(of: child)
    let isShownElsewhere: Bool = screen?.parent != nil || screen?.presentingViewController != nil
    guard !isShownElsewhere || canPresent(screen) else { return removeChild(child, file: file, line: line) }
    BuiltScreen.use(screen, for: child) {
      router.present(child, animated: animated, file: file, line: line, onDismiss: removal(of: child, then: onDismiss))
    }
  }

  /// Nil for a router of the app's own, which asks the child for its screen itself.
  private func screenToCheck(of child: Coordinator) -> UIViewController? {
    _router is Router ? child.toPresentable() : nil
  }

  private func removal(of child: Coordinator, then completion: (() -> Void)?) -> () -> Void {
    { [weak self, weak child] in
      let remove = self?.removeChild(_:)
      remove?(child)
      completion?()
    }
  }
}
