import PortableUIKit

/// Shows modules on one navigation controller, and says when they have left.
///
/// Each requirement has a twin in an extension, which supplies the defaults and the call site. The requirements are
/// disfavoured so that a call with every argument also passes through its twin.
@MainActor @preconcurrency
public protocol RouterType: AnyObject, Presentable {
  /// The stack that this router drives.
  var navigationController: UINavigationController { get }
  /// The first screen of the stack.
  var rootViewController: UIViewController? { get }

  /// Pushes a module. The completion runs once, when its screen leaves the stack.
  @_disfavoredOverload func push(_ module: any Presentable, animated: Bool, completion: (() -> Void)?)
  /// Pops the top screen.
  @_disfavoredOverload func popModule(animated: Bool)
  /// Pops every screen above the root.
  @_disfavoredOverload func popToRootModule(animated: Bool)
  /// Replaces the stack with one module.
  @_disfavoredOverload func setRootModule(_ module: any Presentable, hideBar: Bool)
  /// Presents a module. `onDismiss` runs once, when it has gone.
  @_disfavoredOverload func present(_ module: any Presentable, animated: Bool, onDismiss: (() -> Void)?)
  /// Dismisses the modals above this stack, or else the modal that contains it.
  @_disfavoredOverload func dismissModule(animated: Bool, completion: (() -> Void)?)
}

// The compound names below pick the requirement, where a plain call would pick the twin again.
extension RouterType {
  /// Returns the navigation controller.
  public func toPresentable() -> UIViewController { navigationController }

  /// Pushes a module. The completion runs once, when its screen leaves the stack.
  public func push(
    _ module: any Presentable, animated: Bool = true, file: StaticString = #fileID, line: UInt = #line,
    completion: (() -> Void)? = nil
  ) {
    let call = push(_:animated:completion:)
    Caller.record(file: file, line: line) { call(module, animated, completion) }
  }

  /// Pops the top screen.
  public func popModule(animated: Bool = true, file: StaticString = #fileID, line: UInt = #line) {
    let call = popModule(animated:)
    Caller.record(file: file, line: line) { call(animated) }
  }

  /// Pops every screen above the root.
  public func popToRootModule(animated: Bool = true, file: StaticString = #fileID, line: UInt = #line) {
    let call = popToRootModule(animated:)
    Caller.record(file: file, line: line) { call(animated) }
  }

  /// Replaces the stack with one module.
  public func setRootModule(
    _ module: any Presentable, hideBar: Bool = false, file: StaticString = #fileID, line: UInt = #line
  ) {
    let call = setRootModule(_:hideBar:)
    Caller.record(file: file, line: line) { call(module, hideBar) }
  }

  /// Presents a module. `onDismiss` runs once, when it has gone.
  public func present(
    _ module: any Presentable, animated: Bool = true, file: StaticString = #fileID, line: UInt = #line,
    onDismiss: (() -> Void)? = nil
  ) {
    let call = present(_:animated:onDismiss:)
    Caller.record(file: file, line: line) { call(module, animated, onDismiss) }
  }

  /// Dismisses the modals above this stack, or else the modal that contains it.
  public func dismissModule(
    animated: Bool = true, file: StaticString = #fileID, line: UInt = #line, completion: (() -> Void)? = nil
  ) {
    let call = dismissModule(animated:completion:)
    Caller.record(file: file, line: line) { call(animated, completion) }
  }
}
