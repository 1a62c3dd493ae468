import Foundation
import NavvizHooks
import NavvizRouting
import NavvizTesting
import PortableUIKit
import Testing

private let environment = ProcessInfo.processInfo.environment
func setting(_ name: String) -> Int { environment[name].flatMap { Int($0) } ?? 0 }

private final class DetailScreen: UIViewController {
  final class Model {
    var rows = ["one", "two"]
    var onDone: (() -> Void)?
  }

  let model = Model()
}

private final class TabCoordinator: Coordinator {}

private final class DetailCoordinator: Coordinator {
  private let screen = DetailScreen()
  override func toPresentable() -> UIViewController { screen }
  override func start() { screen.model.onDone = { [weak self] in self?.onCompletion?() } }
}

/// Opens TABS tabs with DEPTH flows in each, and then opens and leaves one more ROUNDS times.
@MainActor
func openAndLeave() async throws -> Bool {
  let user = NavigationDriver(window: UIWindow())
  let app = Coordinator(router: Router())
  let tabs = UITabBarController()
  for _ in 0..<setting("TABS") {
    let tab = TabCoordinator(router: Router())
    app.addChild(tab)
    tab.router.setRootModule(DetailScreen())
    for _ in 0..<setting("DEPTH") { tab.pushChild(DetailCoordinator(router: tab.router), animated: false) }
  }
  tabs.viewControllers = app.childCoordinators.map { $0.toPresentable() }
  user.window.rootViewController = tabs
  Navviz.mark("ready")
  let tab = app.childCoordinators[0]
  let leaks = setting("LEAKS") == 1
  for _ in 0..<setting("ROUNDS") {
    let flow = DetailCoordinator(router: tab.router)
    if leaks {
      tab.addChild(flow)
      tab.router.push(flow)
    } else {
      tab.pushChild(flow)
    }
    try await user.tapBack()
  }
  return tab.router.navigationController.viewControllers.count == 1 + setting("DEPTH")
}

@Suite(.navviz, .serialized)
struct Rounds {
  @Test(arguments: 0..<setting("TESTS")) func opensAndLeaves(_: Int) async throws { #expect(try await openAndLeave()) }
}

/// One of fifty screens in a tree, each with buttons that open up to three more, the last of them as a sheet.
private final class NumberedCoordinator: Coordinator {
  private let screen = UIViewController()
  override func toPresentable() -> UIViewController {
    router.rootViewController === screen ? router.toPresentable() : screen
  }

  convenience init(_ number: Int, router: (any RouterType)?) {
    self.init(router: router ?? Router())
    if router == nil { self.router.setRootModule(screen) }
    let links = (1...3).map { 3 * number + $0 }.filter { $0 < 50 }.map { next in
      UIBarButtonItem(title: "Open \(next)", primaryAction: UIAction { [weak self] _ in self?.open(next) })
    }
    screen.navigationItem.rightBarButtonItems =
      links + [UIBarButtonItem(title: "Like \(number)", primaryAction: UIAction { _ in })]
  }

  private func open(_ number: Int) {
    if number % 3 == 0 {
      presentChild(NumberedCoordinator(number, router: nil))
    } else {
      pushChild(NumberedCoordinator(number, router: router))
    }
  }
}

@MainActor @Test(.enabled(if: setting("EXPLORE") == 1))
func explores() async {
  let explorer = NavigationExplorer { window in
    let root = NumberedCoordinator(0, router: nil)
    window.rootViewController = root.toPresentable()
    return root
  }
  let start = Date()
  let found = await explorer.explore(within: .init(repeats: 10))
  #expect(found.isComplete && found.findings.isEmpty && found.stateCount == 50, "\(found)")
  print("explored \(found.stateCount) \(found.runCount) \(Date().timeIntervalSince(start))")
}
