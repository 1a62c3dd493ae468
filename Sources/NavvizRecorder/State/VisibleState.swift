import NavvizHooks

/// What a person sees of some routers' screens, and the writes by which they could leave them.
///
/// It holds the routers, so a driver drops it before it waits.
package struct VisibleState {
  /// The screens of a stack above its root, or the front modal.
  package struct Exit {
    /// How many screens can leave.
    package let depth: Int
    package let isLocked: Bool
    /// Removes some screens, as the view would. Nil if the place is read-only.
    package let remove: ((_ count: Int) -> Void)?
    /// The place, as in `Router.path`.
    package let name: String
    /// Why the place cannot be written, where that is so.
    package let obstacle: String
    /// Why a mock router's front screen cannot be left as it would be from the real router, if that is so.
    package let doubt: String?
  }

  package struct Tabs {
    package let count: Int
    package let selected: Int?
    /// The tabs that have something to go back from.
    package let withOpenScreens: [(position: Int, identity: ObjectIdentifier)]
    package let select: (Int) -> Void
  }

  /// The front screen.
  package let name: String
  /// The names of the screens in the displayed stacks of every layer.
  package let screens: [String]
  package let modalCount: Int
  /// The innermost stack in front that has something to go back to.
  package let stack: Exit?
  package let modal: Exit?
  package let isCover: Bool
  package let tabs: Tabs?
  /// Whether a modal covers a stack that has something to go back to.
  package let hasCoveredStack: Bool
  /// The routers, the screens' owners and the controllers in front, outermost first.
  package let objects: [AnyObject]

  init?(_ roots: [StateNode]) {
    guard !roots.isEmpty else { return nil }
    var layers: [[StateNode]] = [roots.flatMap(\.displayed)]
    while let modal = layers.last?.lazy.compactMap(\.presented).first { layers.append(modal.displayed) }
    let front: [StateNode] = layers[layers.count - 1]
    let modalPlace: StatePlace? = layers.count > 1 ? front[0].presentingPlace : nil

    name = front.last?.names.plain ?? ""
    screens = layers.joined().flatMap(Self.names(in:))
    modalCount = layers.count - 1
    stack = front.last(where: \.hasScreenToPop)?.place.map(Exit.init)
    modal = modalPlace.map(Exit.init)
    isCover = modalPlace?.kind == .cover
    tabs = front.last { $0.role == .container(.tabs) }.flatMap(Tabs.init)
    hasCoveredStack = layers.dropLast().joined().contains(where: \.hasScreenToPop)
    objects = front.flatMap { [$0.router?.object, $0.entry?.flow?.coordinator.handle.object, $0.controller] }
      .compactMap(\.self)
  }

  private static func names(in node: StateNode) -> [String] {
    switch node.role {
    case .container(.stack):
      node.children.dropLast().flatMap { $0.role == .screen ? [$0.names.qualified] : $0.displayed.flatMap(names) }
    case .container(.tabs): ["\(node.names.qualified) \(node.place?.selectedTab ?? 0)"]
    default: [node.names.qualified]
    }
  }
}

extension StateNode {
  fileprivate var hasScreenToPop: Bool { role == .container(.stack) && children.count > 1 }
}

extension VisibleState.Exit {
  fileprivate init(_ place: StatePlace) {
    let shown: [StateEntry] = place.shownEntries
    let description: PlaceDescription = place.description
    let router: AnyObject? = place.router?.object
    // A mock also lists the screens whose completions have run, and such screens go with the screens beneath them.
    let countsToRemove: [Int] = place.entries.indices.reversed().filter { place.entries[$0].isShown }
      .map { place.entries.count - $0 }
    let completions: [WatchedCompletion?] = shown.reversed().map(\.completion.watched)
    // A screen that a mock lets go of must last until its exit has been read, as it would through a transition.
    let controllers: [AnyObject] = shown.compactMap(\.controller)
    depth = shown.count
    isLocked = place.isLocked
    name = place.name
    obstacle = description.refusal ?? "\(name) is read-only. Give its .stack a `pop` closure."
    remove = description.removeLast.map { removeLast in
      { count in
        if let router { removeLast(router, countsToRemove[count - 1]) }
        for completion in completions.prefix(count) { completion?.runAndRelease() }
        withExtendedLifetime(controllers) {}
      }
    }
    if place.router?.isMock != true || description.cleanUp != nil || shown.last?.completion.isPlayable == true {
      doubt = nil
    } else if description.completions == nil {
      doubt = "Name the completions that the mock router saves for \(name), with .completions(_:)."
    } else {
      doubt = "The mock router no longer has the completion of its front screen in \(name), or it cannot be told which."
    }
  }
}

extension VisibleState.Tabs {
  fileprivate init?(_ node: StateNode) {
    guard let place = node.place, let router = place.router?.object, let selectTab = place.description.selectTab else {
      return nil
    }
    count = node.children.count
    selected = place.selectedTab
    withOpenScreens = node.children.enumerated().compactMap { position, tab in
      let isOpen: Bool = tab.displayed.contains { $0.hasScreenToPop || $0.presented != nil }
      return isOpen ? (position, ObjectIdentifier(tab)) : nil
    }
    select = { selectTab(router, $0) }
  }
}
