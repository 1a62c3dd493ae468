import NavvizHooks
import PortableUIKit
import TestSupport

/// An app on its own classes, whose flows differ in how they are shown, held and linked to their screens.
@MainActor
class RandomFlow: NSObject, UINavigationControllerDelegate, UIAdaptivePresentationControllerDelegate {
  enum Bug: CaseIterable { case neverRemoved, closureCycle, heldByAStatic, neverHeld }
  enum Holding: CaseIterable { case array, dictionary, property, closure, wrapped }
  enum Link: CaseIterable { case none, delegate, closure, model }
  enum Showing: CaseIterable { case pushed, modalStack, modalScreen, embedded }

  struct Slot { var flow: RandomFlow? }

  static var everyone: [RandomFlow] = []

  /// The stack that it pushes on, or else the stack or screen from which it shows its screen.
  private var host: UIViewController?
  private weak var weakHost: UIViewController?
  var array: [RandomFlow] = []
  var dictionary: [ObjectIdentifier: AnyObject] = [:]
  var property: RandomFlow?
  var closure: (() -> Void)?
  var wrapped = Slot()
  var screen: RandomScreen?
  private var exits: [(screen: WeakScreen, finish: () -> Void)] = []
  private var onDismiss: (() -> Void)?

  required init(host: UIViewController, isWeak: Bool) {
    if isWeak { weakHost = host } else { self.host = host }
    super.init()
    Navviz.track(coordinator: self)
    if let stack = host as? UINavigationController, stack.delegate == nil { stack.delegate = self }
  }

  /// Opens a child flow from a screen, and returns its screen and the field that holds it.
  func open(
    _ type: RandomFlow.Type, bug: Bug?, from front: UIViewController, as showing: Showing, random: inout SeededGenerator
  ) -> (child: RandomFlow, screen: RandomScreen, field: String) {
    let stack = showing == .modalStack ? UINavigationController() : front.navigationController
    // A flow that embeds its screen must know where. One that presents it may go through the stack.
    let knowsStack = showing == .modalScreen ? random.chance() : showing != .embedded
    let host = knowsStack ? stack ?? front : front
    let (child, screen) = (type.init(host: host, isWeak: random.chance()), RandomScreen())
    let holding = random.pick(Holding.allCases)
    if bug != .neverHeld { hold(child, by: holding, isHeld: true) }
    if bug == .heldByAStatic { Self.everyone.append(child) }
    if bug == .closureCycle || random.chance() { child.screen = screen }
    switch bug == .neverHeld ? .delegate : random.pick(Link.allCases) {
    case .none: break
    case .delegate: screen.delegate = child
    case .closure: screen.onTap = { [weak child] in child?.property = nil }
    case .model: screen.model.coordinator = child
    }
    if bug == .closureCycle { screen.onTap = { child.property = nil } }

    let finish = { [weak self, weak child] in
      if bug != .neverRemoved, let child { self?.hold(child, by: holding, isHeld: false) }
    }
    switch showing {
    case .pushed:
      stack?.pushViewController(screen, animated: random.chance())
      (stack?.delegate as? RandomFlow)?.exits.append((WeakScreen(screen: screen), finish))
    case .modalStack, .modalScreen:
      if showing == .modalStack { stack?.pushViewController(screen, animated: random.chance()) }
      let modal = screen.navigationController ?? screen
      onDismiss = finish
      modal.presentationController?.delegate = self
      front.present(modal, animated: random.chance())
    case .embedded:
      onDismiss = finish
      front.addChild(screen)
      screen.didMove(toParent: front)
    }
    return (child, screen, "\(holding)")
  }

  func closeChild() {
    onDismiss?()
    onDismiss = nil
  }

  private func hold(_ child: RandomFlow, by holding: Holding, isHeld: Bool) {
    switch holding {
    case .array: array = array.filter { $0 !== child } + (isHeld ? [child] : [])
    case .dictionary: dictionary[ObjectIdentifier(child)] = isHeld ? child : nil
    case .property: property = isHeld ? child : nil
    case .closure: closure = isHeld ? { [number = array.count] in child.array.reserveCapacity(number) } : nil
    case .wrapped: wrapped.flow = isHeld ? child : nil
    }
  }

  func navigationController(_ stack: UINavigationController, didShow: UIViewController, animated: Bool) {
    let gone = exits.filter { $0.screen.screen.map(stack.viewControllers.contains) != true }
    exits.removeAll { $0.screen.screen.map(stack.viewControllers.contains) != true }
    for exit in gone.reversed() { exit.finish() }
  }

  func presentationControllerDidDismiss(_: UIPresentationController) { closeChild() }
}

final class PlainFlow: RandomFlow {}
final class GenericFlow<Value>: RandomFlow {}
final class BuggyFlow: RandomFlow {}

struct WeakScreen {
  weak var screen: UIViewController?
}

final class RandomScreen: UIViewController {
  final class Model { weak var coordinator: AnyObject? }

  let model = Model()
  weak var delegate: AnyObject?
  var onTap: (() -> Void)?
}
