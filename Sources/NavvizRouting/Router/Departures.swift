import PortableUIKit

/// Something that acts when a controller leaves along with everything around it.
@MainActor
protocol DepartureListener: AnyObject {
  func controllerDidDepart()
}

/// Tells routers that their stack or modal has left. UIKit says nothing to the children of a container that leaves.
@MainActor
enum Departures {
  private struct Registration {
    weak var controller: UIViewController?
    weak var listener: (any DepartureListener)?
  }

  private static var registrations: [ObjectIdentifier: [Registration]] = [:]
  private static var pruneThreshold: Int = 64

  static func register(_ listener: any DepartureListener, for controller: UIViewController) {
    if registrations.count > pruneThreshold {
      registrations = registrations.filter { $0.value.contains { $0.listener != nil } }
      pruneThreshold = max(64, registrations.count * 2)
    }
    let live = registrations[ObjectIdentifier(controller)]?.filter { $0.listener != nil } ?? []
    registrations[ObjectIdentifier(controller)] = live + [Registration(controller: controller, listener: listener)]
  }

  /// Tells the listeners of a controller and of everything inside it, innermost first.
  static func announce(_ controller: UIViewController) {
    for child in controller.children.reversed() { announce(child) }
    for registration in registrations[ObjectIdentifier(controller)] ?? [] where registration.controller === controller {
      registration.listener?.controllerDidDepart()
    }
  }

  /// The modal that contains a controller, if any, and the modals above it, topmost first.
  static func modals(around controller: UIViewController) -> [UIViewController] {
    let outermost = Array(sequence(first: controller, next: \.parent)).last ?? controller
    return sequence(first: outermost, next: \.presentedViewController)
      .filter { $0.presentingViewController != nil }.reversed()
  }

  /// Dismisses from a controller, and then announces each modal that went.
  static func dismiss(from controller: UIViewController, animated: Bool, completion: (() -> Void)?) {
    let candidates = modals(around: controller)
    controller.dismiss(animated: animated) {
      for modal in candidates where modal.presentingViewController == nil { announce(modal) }
      completion?()
    }
  }
}
