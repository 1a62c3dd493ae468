import NavvizTrace

/// Arranges the screens of a test's routers as UIKit's would be: in windows, stacks, tabs and modals.
///
/// It works from the last reading of each place, and reads no key path.
final class StateLayout {
  /// Every node that is laid out. Nothing else keeps a node alive.
  private(set) var nodes: [StateNode] = []
  /// The nodes that stand for real controllers, by the controllers' addresses.
  private(set) var controllerNodes: [UInt: StateNode] = [:]

  private let index: ObjectIndex
  private var routersByHost: [ObjectIdentifier: StateRouter] = [:]
  private var placedRouters: Set<ObjectIdentifier> = []

  init(index: ObjectIndex) {
    self.index = index
  }

  func update(_ routers: [StateRouter]) {
    let old: [StateNode] = nodes
    nodes = []
    controllerNodes = [:]
    for node in old {
      node.children = []
      node.presented = nil
      node.presentingPlace = nil
    }
    for router in routers {
      router.outermostNode = nil
      if let host = router.hostEntry { routersByHost[ObjectIdentifier(host)] = router }
    }
    for router in routers where router.hasWindow && router.object != nil {
      let window: StateNode = node(&router.windowNode, .window, named: "window", of: router)
      window.children = [layOut(router, host: nil)]
    }
    for router in routers where router.object != nil && !placedRouters.contains(ObjectIdentifier(router)) {
      guard let controller = router.hostController?.handle.object else { continue }
      let host: StateNode = controllerNodes[address(of: controller)] ?? node(for: controller)
      host.children.append(layOut(router, host: nil))
    }
    routersByHost = [:]
    placedRouters = []
    withExtendedLifetime(old) {}
  }

  /// Returns the container or screen that has all of a router's others.
  ///
  /// - Parameter host: The other router's screen that is this router's first screen.
  private func layOut(_ router: StateRouter, host: StateNode?) -> StateNode {
    placedRouters.insert(ObjectIdentifier(router))
    let root: StateNode? = router.places.first { $0.kind == .root }?.entries.first.flatMap(content(of:))
    let tabs: StateNode? = router.places.first { $0.kind == .tabs }.map { self.tabs($0, of: router) }
    let inside: [StateNode] = [root, tabs].compactMap(\.self)
    var outermost: StateNode
    if host == nil, inside.count == 1 {
      outermost = inside[0]
    } else {
      outermost = host ?? node(&router.rootNode, .screen, named: "root", of: router)
      outermost.children += inside
    }
    let stacksInTabs: Set<Int> = Set(tabs?.place?.entries.flatMap(\.stacks) ?? [])
    for (position, place) in router.places.enumerated() where place.kind == .stack && !stacksInTabs.contains(position) {
      outermost = stack(place, above: outermost, of: router)
    }
    var presenter: StateNode = outermost
    for place in router.places where place.isModal {
      for modal in place.shownEntries.compactMap(content(of:)) {
        while let higher = presenter.presented { presenter = higher }
        presenter.presented = modal
        modal.presentingPlace = place
      }
    }
    router.outermostNode = outermost
    return outermost
  }

  private func stack(_ place: StatePlace, above root: StateNode, of router: StateRouter) -> StateNode {
    let stack: StateNode = node(&place.node, .container(.stack), named: "stack", of: router)
    stack.place = place
    stack.children = [root] + place.shownEntries.compactMap(content(of:))
    return stack
  }

  private func tabs(_ place: StatePlace, of router: StateRouter) -> StateNode {
    let tabs: StateNode = node(&place.node, .container(.tabs), named: "tabs", of: router)
    tabs.place = place
    tabs.children = place.entries.compactMap { entry in
      content(of: entry).map { screen in
        entry.stacks.reduce(screen) { stack(router.places[$1], above: $0, of: router) }
      }
    }
    return tabs
  }

  /// An entry's screen, or the stack around it if it is another router's first.
  private func content(of entry: StateEntry) -> StateNode? {
    guard let router = entry.place?.router else { return nil }
    guard !entry.isController else { return content(ofControllerIn: entry) }
    let screen: StateNode = entry.node ?? StateNode(role: .screen, names: entry.names, router: router)
    entry.node = screen
    screen.entry = entry
    nodes.append(screen)
    guard let inner = routersByHost[ObjectIdentifier(entry)], !placedRouters.contains(ObjectIdentifier(inner)) else {
      return screen
    }
    return layOut(inner, host: screen)
  }

  /// A controller can be in only one place, and a spy that passes its calls on has put it into a real one.
  private func content(ofControllerIn entry: StateEntry) -> StateNode? {
    guard let controller = entry.controller, controllerNodes[address(of: controller)] == nil else { return nil }
    if let container = index.liveObject(at: address(of: controller))?.containment.container, !container.isState {
      return nil
    }
    let screen: StateNode = node(for: controller)
    entry.node = screen
    screen.entry = entry
    return screen
  }

  private func node(for controller: AnyObject) -> StateNode {
    let node = StateNode(controller: controller, names: index.names(of: controller))
    controllerNodes[address(of: controller)] = node
    nodes.append(node)
    return node
  }

  /// The node in a slot, which is made if the last layout had none.
  private func node(_ slot: inout StateNode?, _ role: Role, named part: String, of router: StateRouter) -> StateNode {
    let name: String = "\(router.tracked.id.typeName).\(part)"
    let node: StateNode = slot ?? StateNode(role: role, names: .init(plain: name, qualified: name), router: router)
    slot = node
    nodes.append(node)
    return node
  }
}
