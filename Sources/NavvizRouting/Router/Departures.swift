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
    for listener in listeners(in: controller) { listener.controllerDidDepart() }
  }

  /// Announces those of some modals that are no longer presented.
  static func announceDismissed(_ modals: [UIViewController]) {
    for modal in modals where modal.presentingViewController == nil { announce(modal) }
  }

  private static func listeners(in controller: UIViewController) -> [any DepartureListener] {
    let own = registrations[ObjectIdentifier(controller)]?.filter { $0.controller === controller } ?? []
    return controller.children.reversed().flatMap(listeners(in:)) + own.compactMap(\.listener)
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
    // A parent often lets go of a flow as it dismisses it, and that flow's router still has completions to run.
    let waiting = candidates.flatMap(listeners(in:))
    controller.dismiss(animated: animated) {
      withExtendedLifetime(waiting) { announceDismissed(candidates) }
      completion?()
    }
  }
}
