import NavvizHooks
import PortableUIKit

/// A coordinator that its screens keep alive, so that it is freed with the last of them.
///
/// Each screen must hold the coordinator strongly, and the coordinator must hold no screen or stack strongly.
/// This is the pattern of Toby O'Connell's "Coordinators, the back button problem and a simple way to fix it".
@MainActor @preconcurrency
open class ScreenOwnedCoordinator {
  /// The stack on which the flow shows its screens. It is held weakly, because it holds the screens.
  public private(set) weak var navigationController: UINavigationController?

  /// Creates a coordinator. The caller starts it and keeps no reference.
  public init(navigationController: UINavigationController, file: StaticString = #fileID, line: UInt = #line) {
    self.navigationController = navigationController
    Navviz.track(coordinator: self, file: file, line: line)
    Navviz.link(self, to: navigationController)
  }

  deinit {
    Navviz.released(self)
  }

  /// Shows the first screen. The default does nothing.
  open func start() {}

  /// Pushes a screen of this flow.
  public func push(
    _ screen: UIViewController, animated: Bool = true, file: StaticString = #fileID, line: UInt = #line
  ) {
    guard let navigationController,
      Caller.run(file: file, line: line, { navigationController.accepts(screen, isWaiting: false) })
    else { return }
    Navviz.assign(screen: screen, to: self)
    Caller.record(file: file, line: line) { navigationController.pushViewController(screen, animated: animated) }
  }

  /// Presents a screen of this flow, or the stack of another flow.
  public func present(
    _ screen: UIViewController, animated: Bool = true, file: StaticString = #fileID, line: UInt = #line
  ) {
    guard let navigationController, Caller.run(file: file, line: line, { navigationController.canPresent(screen) })
    else { return }
    if !(screen is UINavigationController) { Navviz.assign(screen: screen, to: self) }
    Caller.record(file: file, line: line) { navigationController.present(screen, animated: animated) }
  }
}
