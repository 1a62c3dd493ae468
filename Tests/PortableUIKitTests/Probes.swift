// These tests use nothing but UIKit's API and the driver, so the same files can be added to a hosted iOS test target.
import NavvizTesting
import PortableUIKit

/// Collects callbacks in the order in which they come.
@MainActor
final class Log: NSObject, UINavigationControllerDelegate, UIAdaptivePresentationControllerDelegate {
  private var entries: [String] = []
  var allowsDismissal = true
  var onWillShow: ((UINavigationController) -> Void)?
  var onDidShow: ((UINavigationController) -> Void)?

  func add(_ entry: String) { entries.append(entry) }

  /// Returns the entries that contain one of some words, and forgets all.
  @discardableResult
  func take(_ words: String...) -> [String] {
    defer { entries = [] }
    return entries.filter { entry in words.isEmpty || words.contains(where: entry.contains) }
  }

  func navigationController(_ stack: UINavigationController, willShow screen: UIViewController, animated: Bool) {
    add("willShow \(screen.title ?? "")")
    onWillShow?(stack)
  }

  func navigationController(_ stack: UINavigationController, didShow screen: UIViewController, animated: Bool) {
    add("didShow \(screen.title ?? "")")
    onDidShow?(stack)
  }

  func presentationControllerShouldDismiss(_: UIPresentationController) -> Bool {
    add("sheet shouldDismiss")
    return allowsDismissal
  }

  func presentationControllerWillDismiss(_: UIPresentationController) { add("sheet willDismiss") }
  func presentationControllerDidDismiss(_: UIPresentationController) { add("sheet didDismiss") }
  func presentationControllerDidAttemptToDismiss(_: UIPresentationController) { add("sheet didAttempt") }
}

final class Probe: UIViewController {
  private weak var log: Log?
  private(set) var flagsWhenLeaving: (isMoving: Bool, isDismissed: Bool)?
  var onWillAppear: (() -> Void)?

  convenience init(_ title: String, _ log: Log? = nil) {
    self.init(nibName: nil, bundle: nil)
    (self.title, self.log) = (title, log)
  }

  private func note(_ event: String) { log?.add("\(title ?? "") \(event)") }

  override func viewWillAppear(_ animated: Bool) {
    super.viewWillAppear(animated)
    note("willAppear")
    onWillAppear?()
  }

  override func viewDidAppear(_ animated: Bool) {
    super.viewDidAppear(animated)
    note("didAppear")
  }

  override func viewWillDisappear(_ animated: Bool) {
    super.viewWillDisappear(animated)
    flagsWhenLeaving = (isMovingFromParent, isBeingDismissed)
    note("willDisappear")
  }

  override func viewDidDisappear(_ animated: Bool) {
    super.viewDidDisappear(animated)
    note("didDisappear")
  }

  override func willMove(toParent parent: UIViewController?) {
    super.willMove(toParent: parent)
    note(parent == nil ? "willMove(nil)" : "willMove")
  }

  override func didMove(toParent parent: UIViewController?) {
    super.didMove(toParent: parent)
    note(parent == nil ? "didMove(nil)" : "didMove")
  }
}

/// A stack of probes in a visible window.
@MainActor
struct Rig {
  let log = Log()
  let stack = UINavigationController()
  let user = NavigationDriver(window: UIWindow(frame: UIScreen.main.bounds))

  init(_ titles: String...) async {
    stack.delegate = log
    stack.viewControllers = titles.map { Probe($0, log) }
    user.window.rootViewController = stack
    user.window.makeKeyAndVisible()
    await user.settle()
    log.take()
  }

  var titles: [String] { stack.viewControllers.compactMap(\.title) }

  @discardableResult
  func present<Modal: UIViewController>(_ modal: Modal, from presenter: UIViewController? = nil) async -> Modal {
    (presenter ?? stack).present(modal, animated: true)
    await user.settle()
    return modal
  }
}

final class WeakBox {
  weak var object: AnyObject?
  init(_ object: AnyObject? = nil) { self.object = object }
}
