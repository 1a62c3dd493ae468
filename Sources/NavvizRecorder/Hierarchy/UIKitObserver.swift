import Foundation
import PortableUIKit

/// Tells the recorder that the hierarchy changed: by swizzling UIKit while recording, or from HeadlessUIKit's events.
package enum UIKitObserver {
  @MainActor
  static func report(_ event: NavigationEvent, in container: UIResponder, subject: UIViewController?) {
    guard !SwizzleCheck.takes(event) else { return }
    if pacesTurns { TurnPacer.shared.recordActivity() }
    Recorder.shared.handle(event, in: container, subject: subject)
  }

  /// Runs `work` on the main thread, after everything that is queued there.
  package static func afterTurn(_ work: @escaping @Sendable () -> Void) {
    guard pacesTurns else { return DispatchQueue.main.async(execute: work) }
    TurnPacer.shared.schedule(work)
  }

  /// Runs `body` in an autorelease pool. UIKit's getters autorelease what they return, which keeps it alive.
  package static func withAutoreleasePool<Result>(_ body: () -> Result) -> Result { autoreleasepool(invoking: body) }
}

#if canImport(UIKit)
  extension UIKitObserver {
    static let skippedTypes: [Any.Type] = []
    static func clearsWeakReferences(to object: AnyObject) -> Bool { type(of: object) is NSObject.Type }
    private static let pacesTurns: Bool = true

    static func install() {
      Swizzles.install()
      TurnPacer.shared.enableFastTurns()
    }

    @MainActor
    static func emulateAutorelease(of controllers: [UIViewController]) {}
  }

  extension UIViewController {
    package var hasPendingCallbacks: Bool { transitionCoordinator != nil }
    var hostWindow: UIWindow? { viewIfLoaded?.window }
    var laidOutChildren: [UIViewController] {
      (self as? UINavigationController)?.viewControllers ?? (self as? UITabBarController)?.viewControllers ?? children
    }
  }

  extension UIWindow {
    /// Whether UIKit made this window for itself, as it does for the keyboard.
    var isSystemWindow: Bool {
      type(of: self) != UIWindow.self && Bundle(for: type(of: self)) == Bundle(for: UIWindow.self)
    }
  }
#else
  extension UIKitObserver {
    /// UIKit's own references are read through its public API, on both platforms alike.
    static let skippedTypes: [Any.Type] =
      [ControllerLinks.self] + (UIKitEmulation.opaqueViews.isEnabled ? viewTypes : [])
    static func clearsWeakReferences(to _: AnyObject) -> Bool { UIKitEmulation.zeroedWeakReferences.isEnabled }
    private static let pacesTurns: Bool = UIKitEmulation.fewerSignals.isEnabled

    private static let emulatesAutorelease: Bool = UIKitEmulation.autorelease.isEnabled
    private static let viewTypes: [Any.Type] = [
      UIAction.self, UIBarButtonItem.self, UINavigationItem.self, UIView.self, UIButton.self,
    ]

    static func install() {
      HierarchyEvent.creationObserver = { Recorder.shared.handleCreation(of: UInt(bitPattern: $0)) }
      guard !UIKitEmulation.fewerSignals.isEnabled else { return installFewerSignals() }
      HierarchyEvent.observer = report
      HierarchyEvent.deallocationObserver = { Recorder.shared.handleRelease(of: UInt(bitPattern: $0)) }
    }

    @MainActor
    static func emulateAutorelease(of controllers: [UIViewController]) {
      if emulatesAutorelease { EmulatedAutoreleasePool.autorelease(controllers) }
    }

    /// The swizzles see no deallocation. They also miss these changes if UIKit makes them through private methods.
    private static func installFewerSignals() {
      HierarchyEvent.observer = { change in
        let isMissed: Bool = [.setTabs, .embed, .unembed, .restore].contains(change.kind)
        if !isMissed { report(change) }
      }
      TurnPacer.shared.enableFastTurns()
    }

    @MainActor
    private static func report(_ change: HierarchyEvent) {
      report(event(for: change.kind), in: change.container, subject: change.subject)
    }

    private static func event(for kind: HierarchyEvent.Kind) -> NavigationEvent {
      switch kind {
      case .push: .action(.push)
      case .pop: .action(.pop)
      case .setStack: .action(.setStack)
      case .present: .action(.present)
      case .dismiss: .action(.dismiss)
      case .selectTab: .action(.selectTab)
      case .setTabs: .action(.setTabs)
      case .setRoot: .action(.setRoot)
      case .embed: .action(.embed)
      case .unembed: .action(.unembed)
      case .restore: .action(.cancel)
      case .queue: .queue
      case .refusal: .refusal
      case .progress: .progress
      }
    }
  }

  extension UIWindow {
    var isSystemWindow: Bool { false }
  }
#endif
