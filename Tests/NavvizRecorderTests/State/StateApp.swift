import NavvizAnalysis
import NavvizHooks
import NavvizTesting
import Observation
import TestSupport

/// A child flow or a view model, with no screens of its own.
@MainActor
class ChildModel: Hashable {
  var onDone: (() -> Void)?
  var parent: AnyObject?
  var updates: Task<Void, Never>?

  init() { Navviz.track(coordinator: self) }

  func refresh() {}

  nonisolated static func == (lhs: ChildModel, rhs: ChildModel) -> Bool { lhs === rhs }
  nonisolated func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

enum Route: Hashable {
  case item(Int)
  case account(String)
  case child(ChildModel)

  var child: ChildModel? { if case .child(let child) = self { child } else { nil } }
}

/// A router as SwiftUI apps write one. A test gives it the clean-up that it is meant to have.
@available(iOS 17, macOS 14, *)
@MainActor @Observable
class PathRouter: ChildModel {
  var path: [Route] = [] { didSet { onPathChange?(self, oldValue) } }
  var sheet: Route?
  var isEditing = false
  var children: [ChildModel] = []
  var editor: ChildModel?
  var cache: [Route: ChildModel] = [:]
  @ObservationIgnored var onPathChange: ((PathRouter, _ old: [Route]) -> Void)?

  init(showing places: [Navviz.Place<PathRouter>] = [.stack(\.path), .sheet(\.sheet), .sheet(\.isEditing)]) {
    super.init()
    Navviz.track(coordinator: self, showing: places)
  }

  func pushListedChild() {
    let child = ChildModel()
    children.append(child)
    path.append(.child(child))
  }

  func edit() {
    editor = ChildModel()
    isEditing = true
  }

  func model(for route: Route) -> ChildModel {
    let model = cache[route] ?? ChildModel()
    cache[route] = model
    return model
  }

  func pushWithModel(_ route: Route) {
    _ = model(for: route)
    path.append(route)
  }

  func dropChildrenThatLeft() { children.removeAll { !path.contains(.child($0)) } }
}

/// Records a test of one router, which a driver keeps.
@MainActor
func verdict<Root: AnyObject & Sendable>(
  of make: @autoclosure @MainActor () -> Root, _ body: @MainActor (Root, NavigationDriver) async throws -> Void
) async throws -> Verdict {
  try await Verdict(
    record {
      let root = make()
      let user = NavigationDriver(root: root)
      await user.settle()
      try await body(root, user)
      await user.settle()
    })
}
