import NavvizTrace

// Tests may share a window or a whole app. What an earlier test left behind is then part of this one, and older than it.
extension Timeline {
  /// Carries over what was known of a screen or a coordinator, along with the other coordinators of its test.
  func inherit(from old: Node, as new: Node) {
    guard let earlier = old.timeline, !earlier.isOpen, old.kind == .screen || old.isCoordinator else { return }
    func heir(_ old: Node?) -> Node? { old?.handle.object.map { node(for: $0) } }
    if !predecessors.contains(where: { $0.timeline === earlier }) {
      predecessors.append((earlier, recorder.inferOwners?(earlier.record) ?? [:]))
      for old in earlier.nodes where old.isCoordinator {
        guard let coordinator = heir(old), let parent = heir(old.statedParent) else { continue }
        coordinator.statedParent = parent
        parent.statedChildren.append(coordinator)
        changes.append(.parent(coordinator.id, parent.id))
      }
    }
    let ownerID = predecessors.first { $0.timeline === earlier }?.owners[old.id]
    if let owner = heir(earlier.nodes.first { $0.id == ownerID }) { changes.append(.owner(new.id, owner.id)) }
  }
}
