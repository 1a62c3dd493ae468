import PortableUIKit

/// Swaps the root of a window, and finishes everything that was under the old root.
@MainActor @preconcurrency
public final class WindowRouter {
  /// The window that this router drives.
  public let window: UIWindow

  private var completion: (() -> Void)?

  /// Creates a router that keeps its window.
  public init(window: UIWindow) {
    self.window = window
  }

  /// Makes a module the root and shows the window. The completion runs once, when another module replaces it.
  ///
  /// Modals above the old root are dismissed first, since UIKit would leave them up and leak what is under them.
  public func setRootModule(
    _ module: any Presentable, file: StaticString = #fileID, line: UInt = #line, completion: (() -> Void)? = nil
  ) {
    let old: UIViewController? = window.rootViewController
    let new: UIViewController = module.controllerToShow()
    guard old !== new else {
      return Caller.run(file: file, line: line) { refuse("\(type(of: new)) is the root already.") }
    }
    let modals = old.map(Departures.modals(around:)) ?? []
    let oldCompletion = self.completion
    self.completion = completion
    Caller.record(file: file, line: line) {
      if !modals.isEmpty { old?.dismiss(animated: false) }
      window.rootViewController = new
    }
    window.makeKeyAndVisible()
    for controller in modals + [old].compactMap(\.self) { Departures.announce(controller) }
    oldCompletion?()
  }
}
