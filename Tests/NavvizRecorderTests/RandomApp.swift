import NavvizHooks
import PortableUIKit

@testable import TestSupport

/// How one child flow is made, held, linked to its screen and shown.
struct FlowPlan {
  enum Bug: CaseIterable { case neverRemoved, closureCycle, heldByAStatic, neverHeld }
  enum Holding: CaseIterable { case array, dictionary, property, closure, wrapped, services }
  enum Link: CaseIterable { case none, delegate, onTap, model, parentIsDelegate }
  enum Showing: CaseIterable { case pushed, modalStack, modalScreen, embedded }
  /// Whose method makes the screen, and whose shows it.
  enum Work: CaseIterable { case byChild, byParent, childMakesParentShows }

  let bug: Bug?
  let holding: Holding
  let link: Link
  let showing: Showing
  let work: Work
  let knowsStack: Bool
  let holdsHostWeakly: Bool
  let keepsScreen: Bool
  let isAnimated: Bool
  let isServicesDelegate: Bool

  init(bug: Bug?, canPush: Bool, mustPush: Bool, random: inout SeededGenerator) {
    self.bug = bug
    holding = random.pick(Holding.allCases)
    link = random.pick(Link.allCases)
    showing = mustPush ? .pushed : random.pick(Showing.allCases.filter { canPush || $0 != .pushed })
    work = random.pick(Work.allCases)
    knowsStack = random.chance()
    holdsHostWeakly = random.chance()
    keepsScreen = bug == .closureCycle || random.chance()
    isAnimated = random.chance()
    isServicesDelegate = random.chance(3)
  }
}

/// What every flow and screen of an app shares.
final class RandomServices {
  final class Model {}
  final class Registry { var flows: [ObjectIdentifier: AnyObject] = [:] }

  weak var delegate: AnyObject?
  let registry = Registry()
  let models = (0..<100).map { _ in Model() }
}

/// An app on its own classes, whose flows differ in how they are shown, held and linked to their screens.
@MainActor
class RandomFlow: NSObject, UINavigationControllerDelegate, UIAdaptivePresentationControllerDelegate {
  struct Slot { var flow: RandomFlow? }

  static var everyone: [RandomFlow] = []

  let services: RandomServices
  /// The stack or the screen from which it shows its screen.
  private var host: UIViewController?
  private weak var weakHost: UIViewController?
  var array: [RandomFlow] = []
  var dictionary: [ObjectIdentifier: AnyObject] = [:]
  var property: RandomFlow?
  var closure: (() -> Void)?
  var wrapped = Slot()
  var screen: RandomScreen?
  var service: AnyObject?
  /// A flow that was made before it is needed.
  private(set) var prepared: RandomFlow?
  private var exits: [(screen: WeakScreen, finish: () -> Void)] = []
  private var onDismiss: (() -> Void)?

  required init(services: RandomServices, host: UIViewController?, isWeak: Bool) {
    self.services = services
    if isWeak { weakHost = host } else { self.host = host }
    super.init()
    Navviz.track(coordinator: self)
  }

  /// Makes a first screen, which has no link to this flow.
  func start(in stack: UINavigationController) {
    stack.delegate = self
    stack.viewControllers = [makeScreen()]
  }

  func prepare(_ type: RandomFlow.Type, on stack: UINavigationController?) {
    prepared = type.init(services: services, host: stack, isWeak: false)
  }

  /// Pushes a further screen of its own, which has no link to it.
  func pushOwnScreen(on stack: UINavigationController) -> RandomScreen {
    let screen = makeScreen()
    stack.pushViewController(screen, animated: true)
    return screen
  }

  /// Opens a child flow from a screen: the prepared one if there is one, or else a new one.
  func open(
    _ type: RandomFlow.Type, from front: UIViewController, in frontStack: UINavigationController?, plan: FlowPlan
  )
    -> (child: RandomFlow, screen: RandomScreen, stack: UINavigationController?)
  {
    let stack = plan.showing == .modalStack ? UINavigationController() : frontStack
    let wasPrepared = prepared != nil
    let child =
      prepared ?? type.init(services: services, host: plan.knowsStack ? stack : front, isWeak: plan.holdsHostWeakly)
    prepared = nil
    // A screen is a flow's if something ties the two: the flow's code, a reference, or their being made together.
    let isTiedWithoutCode = !wasPrepared || plan.keepsScreen || [.delegate, .onTap, .model].contains(plan.link)
    let screen = plan.work == .byParent && isTiedWithoutCode ? makeScreen() : child.makeScreen()
    connect(child, to: screen, plan: plan)

    let finish = { [weak self, weak child] in
      if plan.bug != .neverRemoved, let child { self?.hold(child, by: plan.holding, isHeld: false) }
    }
    if plan.showing == .modalStack { stack?.delegate = child }
    if plan.showing == .pushed {
      (stack?.delegate as? RandomFlow)?.exits.append((WeakScreen(screen: screen), finish))
    } else {
      onDismiss = finish
    }
    (plan.work == .byChild ? child : self).show(screen, from: front, in: stack, dismissalDelegate: self, plan: plan)
    return (child, screen, [.pushed, .modalStack].contains(plan.showing) ? stack : nil)
  }

  func closeChild() {
    onDismiss?()
    onDismiss = nil
  }

  private func makeScreen() -> RandomScreen { RandomScreen(services: services) }

  private func connect(_ child: RandomFlow, to screen: RandomScreen, plan: FlowPlan) {
    if plan.bug != .neverHeld { hold(child, by: plan.holding, isHeld: true) }
    if plan.bug == .heldByAStatic { Self.everyone.append(child) }
    if plan.keepsScreen { child.screen = screen }
    if plan.isServicesDelegate { services.delegate = child }
    switch plan.link {
    case .none: break
    case .delegate: screen.delegate = child
    case .onTap: screen.onTap = { [weak child] in child?.property = nil }
    case .model: screen.model.coordinator = child
    case .parentIsDelegate: screen.delegate = self
    }
    if plan.bug == .closureCycle { screen.onTap = { child.property = nil } }
  }

  private func show(
    _ screen: RandomScreen, from front: UIViewController, in stack: UINavigationController?,
    dismissalDelegate: RandomFlow, plan: FlowPlan
  ) {
    switch plan.showing {
    case .pushed:
      stack?.pushViewController(screen, animated: plan.isAnimated)
    case .modalStack, .modalScreen:
      if plan.showing == .modalStack { stack?.pushViewController(screen, animated: plan.isAnimated) }
      let modal = screen.navigationController ?? screen
      modal.presentationController?.delegate = dismissalDelegate
      front.present(modal, animated: plan.isAnimated)
    case .embedded:
      front.addChild(screen)
      screen.didMove(toParent: front)
    }
  }

  private func hold(_ child: RandomFlow, by holding: FlowPlan.Holding, isHeld: Bool) {
    switch holding {
    case .array: array = array.filter { $0 !== child } + (isHeld ? [child] : [])
    case .dictionary: dictionary[ObjectIdentifier(child)] = isHeld ? child : nil
    case .property: property = isHeld ? child : nil
    case .closure: closure = isHeld ? { [number = array.count] in child.array.reserveCapacity(number) } : nil
    case .wrapped: wrapped.flow = isHeld ? child : nil
    case .services: services.registry.flows[ObjectIdentifier(child)] = isHeld ? child : nil
    }
  }

  func navigationController(_ stack: UINavigationController, didShow: UIViewController, animated: Bool) {
    func hasLeft(_ screen: RandomScreen?) -> Bool {
      screen.map { $0.hasArrived && !stack.viewControllers.contains($0) } ?? true
    }
    let gone = exits.filter { hasLeft($0.screen.screen) }
    exits.removeAll { hasLeft($0.screen.screen) }
    for exit in gone.reversed() { exit.finish() }
  }

  func presentationControllerDidDismiss(_: UIPresentationController) { closeChild() }
}

final class PlainFlow: RandomFlow {}
final class GenericFlow<Value>: RandomFlow {}
final class BuggyFlow: RandomFlow {}

struct WeakScreen {
  weak var screen: RandomScreen?
}

final class RandomScreen: UIViewController {
  final class Model { weak var coordinator: AnyObject? }

  let model = Model()
  let services: RandomServices
  weak var delegate: AnyObject?
  var onTap: (() -> Void)?
  private(set) var hasArrived = false

  init(services: RandomServices) {
    self.services = services
    super.init(nibName: nil, bundle: nil)
  }

  required init?(coder: NSCoder) { nil }

  override func willMove(toParent parent: UIViewController?) {
    super.willMove(toParent: parent)
    if parent != nil { hasArrived = true }
  }
}
