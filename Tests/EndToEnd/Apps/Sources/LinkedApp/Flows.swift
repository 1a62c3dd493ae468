import Foundation
import PortableUIKit

/// What becomes of one visit's flow.
enum Visit: String {
  case sound
  /// A request holds the flow for 0.1 s, or for 1.5 s.
  case request, slowRequest
  case orphan, cycle, task, global
  /// A global holds the screen's view model.
  case model
  /// The flow is freed while its screen stays.
  case early
  /// The flow stays open, and holds its parent strongly.
  case open
}

@MainActor
enum Registry { static var listeners: [() -> Void] = [] }

final class PageModel {}

final class Page: UIViewController {
  let model = PageModel()
  weak var flow: AnyObject?
  var onLeave: (() -> Void)?

  override func viewDidDisappear(_ animated: Bool) {
    super.viewDidDisappear(animated)
    if isMovingFromParent { onLeave?() }
  }
}

@MainActor
final class DetailCoordinator {
  let stack: UINavigationController
  var parent: HomeCoordinator?
  var onDone: (() -> Void)?

  init(stack: UINavigationController) { self.stack = stack }

  func start(_ visit: Visit, onLeave: @escaping () -> Void) {
    let page = Page()
    page.flow = self
    page.onLeave = onLeave
    switch visit {
    case .request: Task { await finish(after: 0.1) }
    case .slowRequest: Task { await finish(after: 1.5) }
    case .cycle: onDone = { _ = self }
    case .task: Task { await finish(after: 3_600) }
    case .global: Registry.listeners.append { _ = self }
    case .model: Registry.listeners.append { [model = page.model] in _ = model }
    case .sound, .orphan, .early, .open: break
    }
    stack.pushViewController(page, animated: true)
  }

  private func finish(after seconds: Double) async {
    try? await Task.sleep(for: .seconds(seconds))
    onDone?()
  }
}

final class Record { var next: Record? }

@MainActor
final class HomeCoordinator {
  let stack = UINavigationController()
  var children: [DetailCoordinator] = []
  var records: [Record] = []

  func start() { stack.setViewControllers([Page()], animated: false) }

  func open(_ visit: Visit) {
    let child = DetailCoordinator(stack: stack)
    if visit != .early { children.append(child) }
    if visit == .open { child.parent = self }
    child.start(visit) { [weak self, weak child] in
      if visit != .orphan { self?.children.removeAll { $0 === child } }
    }
  }
}
