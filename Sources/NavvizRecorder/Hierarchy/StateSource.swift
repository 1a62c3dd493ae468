import NavvizTrace

/// Reads the hierarchy that routers keep as state, and adds it to the hierarchy of controllers.
struct StateSource: HierarchySource {
  let state: StateLayout
  let controllers: any HierarchySource

  func hasPendingCallbacks(_ controller: AnyObject) -> Bool {
    type(of: controller) != StateNode.self && controllers.hasPendingCallbacks(controller)
  }

  func layout(of object: AnyObject, role: Role, id: (AnyObject) -> ObjectID) -> ContainerState {
    if type(of: object) == StateNode.self {
      return adding(unsafeDowncast(object, to: StateNode.self), to: ContainerState(), id: id)
    }
    let layout: ContainerState = controllers.layout(of: object, role: role, id: id)
    return state.controllerNodes[address(of: object)].map { adding($0, to: layout, id: id) } ?? layout
  }

  private func adding(_ node: StateNode, to base: ContainerState, id: (AnyObject) -> ObjectID) -> ContainerState {
    var layout: ContainerState = base
    layout.children += node.children.compactMap(\.object).map(id)
    layout.visible += node.visibleChildren.compactMap(\.object).map(id)
    if layout.presented == nil, let modal = node.presented, let object = modal.object {
      layout.presented = id(object)
      layout.isSheet = modal.presentingPlace?.kind == .sheet && modal.presentingPlace?.isLocked == false
    }
    if node.role == .container(.stack) { layout.hidesBack = node.children.count > 1 && node.place?.isLocked == true }
    if node.role == .container(.tabs) { layout.titles = node.place?.entries.map(\.title) ?? [] }
    return layout
  }
}
