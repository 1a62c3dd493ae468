import NavvizTrace

/// Where a window, a container or a screen was when the hierarchy was last read.
final class Containment {
  fileprivate(set) var layout = ContainerState()
  /// The container or presenter.
  fileprivate(set) weak var container: TrackedObject?
  /// The children and the modal.
  fileprivate(set) var contents: [TrackedObject] = []
  fileprivate(set) var wasEverContained: Bool = false
  /// For a window. UIKit makes a window hidden, and many tests leave it so.
  fileprivate(set) var wasVisible: Bool = false

  /// Whether it was in a container, or presented, and no longer is.
  var hasLeftContainer: Bool { wasEverContained && container?.recording == nil }

  /// For a window whose scene has gone.
  var isDisconnected: Bool = false

  func carryOver(_ old: Containment) {
    wasVisible = old.wasVisible
    isDisconnected = old.isDisconnected
  }

  /// A controller that UIKit has refused to present counts as having come and gone.
  func recordRefusal() { wasEverContained = true }

  func unlink() { contents = [] }
}

/// What one reading of the hierarchy found.
struct HierarchyUpdate {
  enum Movement {
    /// An object was put into a container for the first time.
    case arrival(Role)
    case departure
  }

  var changes: [Change] = []
  var movements: [Movement] = []
}

/// Compares what a test's windows, containers and screens hold with what they held before.
struct HierarchyReader {
  let source: any HierarchySource

  @MainActor
  func read(_ registry: ObjectRegistry) -> HierarchyUpdate {
    var update = HierarchyUpdate()
    var position = 0
    // The list grows as new controllers are found.
    while position < registry.objects.count {
      let tracked = registry.objects[position]
      position += 1
      guard tracked.role != .coordinator, tracked.role != .root, let object = tracked.handle.object else { continue }
      var contents: [TrackedObject] = []
      var layout = source.layout(of: object, role: tracked.role) { content in
        let found = registry.trackedObject(for: content)
        contents.append(found)
        return found.id
      }
      if tracked.role == .window {
        if !layout.isHidden { tracked.containment.wasVisible = true }
        layout.wasNeverShown = !tracked.containment.wasVisible
        layout.isHidden = layout.isHidden && tracked.containment.wasVisible
        layout.isDisconnected = tracked.containment.isDisconnected
      }
      guard layout != tracked.containment.layout else { continue }
      update.movements += move(contents, into: tracked)
      tracked.containment.layout = layout
      update.changes += registry.takeChanges() + [.layout(tracked.id, layout)]
    }
    return update
  }

  @MainActor
  func hasPendingCallbacks(in objects: [TrackedObject]) -> Bool {
    objects.contains { $0.role.isController && $0.handle.object.map(source.hasPendingCallbacks) == true }
  }

  private func move(_ contents: [TrackedObject], into container: TrackedObject) -> [HierarchyUpdate.Movement] {
    var movements: [HierarchyUpdate.Movement] = []
    let old = container.containment.contents
    for content in old where content.containment.container === container { content.containment.container = nil }
    for content in contents {
      if !content.containment.wasEverContained { movements.append(.arrival(content.role)) }
      content.containment.container = container
      content.containment.wasEverContained = true
    }
    if old.contains(where: { $0.containment.container == nil }) { movements.append(.departure) }
    container.containment.contents = contents
    return movements
  }
}
