import NavvizRecorder
import PortableUIKit

/// One run of an explorer's app, in a window of its own or as a router with none. The app lives for as long as the
/// session does.
@MainActor
public final class NavigationSession {
  /// Makes gestures in the app.
  public let user: NavigationDriver

  /// How many sections of a list are tried, and how many rows of each. A long list's rows mostly do the same.
  private static let rowLimit: Int = 8

  private let app: AnyObject
  private let actions: [NavigationAction]

  init(build: (UIWindow) -> AnyObject, actions: [NavigationAction]) {
    let window = UIWindow(frame: UIScreen.main.bounds)
    // The driver gives the window the host's scene, so the app is built in a window that can present.
    let windowDriver = NavigationDriver(window: window)
    app = build(window)
    self.actions = actions
    let isRouter: Bool = window.rootViewController == nil && Recorder.shared.isOrHoldsRouter(app)
    user = isRouter ? NavigationDriver(root: app) : windowDriver
    if isRouter { TestWindows.discard(window) } else { window.makeKeyAndVisible() }
  }

  /// Performs one of the explorer's named actions, and settles.
  public func perform(_ name: String, file: StaticString = #filePath, line: UInt = #line) async throws {
    try await user.perform(file: file, line: line) {
      guard let action = actions.lazy.filter({ $0.name == name }).compactMap(body).first else {
        let screen: String = user.state?.name ?? NavvizTesting.name(user.hierarchy.visible.last)
        throw GestureError(.notFound, "The action \"\(name)\" is not offered on \(screen).")
      }
      return NavigationDriver.Touch(.tap, label: name, action)
    }
  }

  /// Returns a screen of the front stack, counted from the root at zero.
  public func screen(at position: Int) throws -> UIViewController {
    let screens = try user.hierarchy.frontStack().viewControllers
    guard screens.indices.contains(position) else {
      throw GestureError(
        .notFound, "There is no screen \(position): the stack has \(screens.count), counted from zero.")
    }
    return screens[position]
  }

  /// The action's body, bound to the innermost visible object that offers it, or else to the app.
  private func body(of action: NavigationAction) -> (() -> Void)? { targets.lazy.compactMap(action.bind).first }

  /// The visible routers, owners of their screens, and controllers, innermost first, and then the app.
  private var targets: [AnyObject] { ([app] + user.hierarchy.visible + (user.state?.objects ?? [])).reversed() }

  func make(_ move: Move) async throws {
    switch move {
    case .action(let name): try await perform(name)
    case .barItem(let index, _): try await user.tapBarItem(at: index)
    case .button(let index, _): try await user.tapButton(at: index)
    case .row(let row, let section): try await user.tapRow(row, section: section)
    case .swipePage(let isForward): try await user.swipePage(isForward ? .forward : .reverse)
    case .alertButton(let title): try await user.tapAlertAction(title)
    case .back: try await user.tapBack()
    case .swipeBack(let cancelled): try await user.swipeBack(cancelled: cancelled)
    case .longPressBack(let position): try await user.longPressBack(to: screen(at: position))
    case .longPressBackBy(let count): try await user.longPressBack(by: count)
    case .swipeDown(let cancelled): try await user.swipeDown(cancelled: cancelled)
    case .tab(let index): try await user.tapTab(index)
    }
  }

  /// What a person sees and can do now.
  var state: NavigationState {
    let hierarchy = user.hierarchy
    let lines = hierarchy.layers.flatMap(VisibleHierarchy.displayed).map { controller -> [String] in
      func name(_ controller: UIViewController) -> String { _typeName(type(of: controller)) }
      if let stack = controller as? UINavigationController { return stack.viewControllers.dropLast().map(name) }
      return [name(controller) + ((controller as? UITabBarController).map { " \($0.selectedIndex)" } ?? "")]
    }
    let routers: VisibleState? = user.state
    return NavigationState(
      controllers: lines.joined() + (routers?.screens ?? []),
      layerCount: hierarchy.layers.count + (routers?.modalCount ?? 0), moves: moves(with: routers))
  }

  private func moves(with routers: VisibleState?) -> [Move] {
    let targets: [AnyObject] = targets
    let offered: [NavigationAction] = actions.filter { action in targets.contains { action.bind($0) != nil } }
    let all: [Move] =
      offered.map { .action($0.name) } + (routers.map(Self.exits) ?? [])
      + (routers?.modal == nil ? controllerMoves : [])
    var seen: Set<Move> = []
    return all.filter { seen.insert($0).inserted }
  }

  /// A swipe back is the same write as the back button, and a cancelled swipe is none.
  private static func exits(from state: VisibleState) -> [Move] {
    var moves: [Move] = []
    if let stack = state.stack, !stack.isLocked, stack.doubt == nil {
      moves += [.back] + (1...stack.depth).dropFirst().map(Move.longPressBackBy)
    }
    if let modal = state.modal, !state.isCover, !modal.isLocked, modal.doubt == nil {
      moves.append(.swipeDown(cancelled: false))
    }
    return moves + (0..<(state.tabs?.count ?? 0)).map(Move.tab)
  }

  private var controllerMoves: [Move] {
    let hierarchy = user.hierarchy
    var moves: [Move] = []
    let items = hierarchy.barItems
    for (index, item) in items.enumerated() where item.acceptsTaps && GestureSynthesizer.tapAction(for: item) != nil {
      let uniqueName = item.names.first { name in items.count { $0.names.contains(name) } == 1 }
      moves.append(.barItem(index: index, name: uniqueName))
    }
    moves += contentMoves
    moves += (hierarchy.layers.last as? UIAlertController)?.actions.compactMap { $0.title.map(Move.alertButton) } ?? []
    if let depth = (try? hierarchy.frontStack())?.viewControllers.count, depth > 1 {
      moves += [.back, .swipeBack(cancelled: false), .swipeBack(cancelled: true)]
      moves += (0..<depth - 1).reversed().map(Move.longPressBack)
    }
    if (try? hierarchy.frontSheet()) != nil { moves += [.swipeDown(cancelled: false), .swipeDown(cancelled: true)] }
    return moves + ((try? hierarchy.frontTabs())?.viewControllers ?? []).indices.map(Move.tab)
  }

  private var contentMoves: [Move] {
    let hierarchy = user.hierarchy
    let buttons = hierarchy.buttons
    var moves: [Move] = buttons.enumerated().filter(\.element.isEnabled).map { index, button in
      .button(index: index, name: button.names.first { name in buttons.count { $0.names.contains(name) } == 1 })
    }
    if let list = hierarchy.frontList {
      for section in 0..<min(list.numberOfSections, Self.rowLimit) {
        moves += (0..<min(list.numberOfRows(inSection: section), Self.rowLimit)).map { .row($0, section: section) }
      }
    }
    if hierarchy.frontPages != nil { moves += [.swipePage(isForward: true), .swipePage(isForward: false)] }
    return moves
  }
}

/// A state as the explorer recognises it: the displayed stacks by their screens' types, and the moves on offer.
///
/// What the other tabs hold is left out, or the states of all tabs would multiply.
struct NavigationState: Hashable {
  let controllers: [String]
  let layerCount: Int
  let moves: [Move]
}
