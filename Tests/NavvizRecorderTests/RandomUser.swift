import NavvizTesting
import PortableUIKit

@testable import TestSupport

/// Builds a random app with one stack or several tabs, and opens and leaves its flows.
@MainActor
final class RandomUser {
  /// A screen that is open, with what opened it.
  private struct Open {
    weak var flow: RandomFlow?
    weak var screen: UIViewController?
    weak var stack: UINavigationController?
    var showing = FlowPlan.Showing.pushed
  }

  /// Flows hold the services, whose registry holds flows. A sound app ends that cycle when it goes.
  private final class Session {
    let services = RandomServices()
    deinit { services.registry.flows = [:] }
  }

  private var random: SeededGenerator
  /// How many flows have had a screen.
  private(set) var shownFlowCount = 0
  private let user = NavigationDriver(window: UIWindow())
  private let session = Session()
  let root: RandomFlow
  /// What is open in each tab.
  private var paths: [[Open]] = []
  private var tab = 0
  private var isPushRunning = false

  init(random: SeededGenerator) async {
    self.random = random
    let services = session.services
    root = PlainFlow(services: services, host: nil, isWeak: false)
    let stacks = (0...self.random.below(3)).map { _ in UINavigationController() }
    for stack in stacks {
      let flow = stacks.count == 1 ? root : PlainFlow(services: services, host: stack, isWeak: false)
      if flow !== root { root.array.append(flow) }
      flow.start(in: stack)
      paths.append([Open(flow: flow, screen: stack.topViewController, stack: stack)])
    }
    let tabs = UITabBarController()
    if stacks.count > 1 { tabs.viewControllers = stacks }
    user.window.rootViewController = stacks.count > 1 ? tabs : stacks[0]
    shownFlowCount = 1 + root.array.count
    await user.settle()
  }

  private var front: Open { paths[tab][paths[tab].count - 1] }

  var frontFlow: RandomFlow? { front.flow }

  func wander() async throws {
    for _ in 0..<random.below(6) {
      let isModalUp = paths[tab].contains { [.modalStack, .modalScreen].contains($0.showing) }
      if paths[tab].count > 1, random.chance(3) {
        try await leave()
      } else if paths.count > 1, !isModalUp, random.chance(3) {
        await settle()
        tab = (tab + 1) % paths.count
        try await user.tapTab(tab)
      } else {
        await open(random.chance() ? PlainFlow.self : GenericFlow<Int>.self, bug: nil)
      }
    }
    await settle()
  }

  @discardableResult
  func open(_ type: RandomFlow.Type, bug: FlowPlan.Bug?) async -> FlowPlan {
    if random.chance(3) { await prepare(type) }
    let plan = FlowPlan(bug: bug, canPush: front.stack != nil, mustPush: isPushRunning, random: &random)
    if let screen = front.screen, let opened = front.flow?.open(type, from: screen, in: front.stack, plan: plan) {
      paths[tab].append(Open(flow: opened.child, screen: opened.screen, stack: opened.stack, showing: plan.showing))
      shownFlowCount += 1
    }
    isPushRunning = plan.showing == .pushed && random.chance(3)
    if !isPushRunning { await settle() }
    return plan
  }

  func leave() async throws {
    await settle()
    let last = paths[tab].removeLast()
    guard last.showing != .embedded else {
      last.screen?.removeFromParent()
      front.flow?.closeChild()
      return await settle()
    }
    let isModal = last.showing != .pushed
    if random.chance(3) { try await isModal ? user.swipeDown(cancelled: true) : user.swipeBack(cancelled: true) }
    try await isModal ? user.swipeDown() : random.chance() ? user.tapBack() : user.swipeBack()
  }

  /// Makes a flow ahead of its use. Its parent may then show a screen of its own on the same stack.
  private func prepare(_ type: RandomFlow.Type) async {
    front.flow?.prepare(type, on: front.stack)
    if random.chance(), let flow = front.flow, let stack = front.stack {
      paths[tab].append(Open(flow: flow, screen: flow.pushOwnScreen(on: stack), stack: stack))
    }
    await settle()
  }

  private func settle() async {
    await user.settle()
    isPushRunning = false
  }
}
