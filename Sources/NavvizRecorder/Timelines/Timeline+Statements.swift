import NavvizTrace

// What the app states through the hooks.
extension Timeline {
  enum Statement { case owner, link }

  func track(_ object: AnyObject, as description: Node.Description, site: SourceSite?) {
    noteFreed()
    let node = node(for: object)
    guard node.description != description else { return }
    let isNew = node.description == nil
    node.description = description
    firstCoordinator = firstCoordinator ?? node.order
    changes.append(.track(node.id, name: description.name, isReusable: description.isReusable))
    for other in nodes where other.scan?.mentions(node.address, weakKey: node.weakKey) == true {
      other.needsResolving = true
    }
    node.needsResolving = true
    guard isNew else { return stir() }
    settling.noteCoordinator()
    record(Step(.create, site: site), subject: object)
  }

  /// Notes a fact, which is written with the next step.
  func state(_ statement: Statement, between coordinator: AnyObject, and other: AnyObject) {
    if !node(for: coordinator).isCoordinator {
      track(coordinator, as: Node.Description(name: nil, isReusable: false), site: nil)
    }
    let (coordinator, other) = (node(for: coordinator), node(for: other))
    if statement == .owner { coordinator.noteLink(to: other) }
    changes.append(statement == .owner ? .owner(other.id, coordinator.id) : .link(coordinator.id, container: other.id))
    stir()
  }

  func expect(_ screen: AnyObject, in container: AnyObject, site: SourceSite?) {
    unshelveIfChanged()
    let (screen, container) = (node(for: screen), node(for: container))
    screen.pendingSite = site
    changes.append(.expect(screen.id, container: container.id))
    // Written now, since which coordinators exist at this moment decides who will own the screen.
    look()
    write(Step(.update), amends: !isLastStepSettled)
    stir()
  }

  func state(children: UnsafeBufferPointer<UInt>, of object: AnyObject, site: SourceSite?) {
    noteFreed()
    let parent = node(for: object)
    let old = parent.statedChildren.removeDifferences(from: children)
    if !shelf.isEmpty, old.contains(where: { $0.isShelved }) {
      unshelveAll()
      noteFreed()
    }
    var new: [Node] = []
    while parent.statedChildren.nodes.count < children.count,
      let pointer = UnsafeRawPointer(bitPattern: children[parent.statedChildren.nodes.count])
    {
      let child = node(for: Unmanaged<AnyObject>.fromOpaque(pointer).takeUnretainedValue())
      parent.statedChildren.append(child)
      new.append(child)
    }
    for child in old
    where child.timeline === self && child.statedParent === parent && !new.contains(where: { $0 === child }) {
      restate(child, in: parent, isChild: false, site: site)
    }
    for child in new where !old.contains(where: { $0 === child }) {
      // A coordinator that adopts its own ancestor has made a cycle, which the heap shows. It is no tree.
      guard !sequence(first: parent, next: \.statedParent).contains(where: { $0 === child }) else { continue }
      restate(child, in: parent, isChild: true, site: site)
    }
  }

  private func restate(_ child: Node, in parent: Node, isChild: Bool, site: SourceSite?) {
    child.statedParent = isChild ? parent : nil
    changes.append(.parent(child.id, child.statedParent?.id))
    if !recorder.readsHeap {
      let hop = Hop(parent.id.typeName, "childCoordinators", declaredIn: "Coordinator", isCollection: true)
      let reference = Reference(from: parent.id, to: child.id, path: [hop])
      changes.append(isChild ? .reference(reference) : .dereference(reference))
    }
    record(Step(isChild ? .addChild : .removeChild, site: site), subject: child.handle.object)
  }
}
