import NavvizHeap
import NavvizTrace

extension Timeline {
  /// Walks the heap from each known object whose surroundings changed, and notes the references that came and went.
  func readReferences(includesTestCase: Bool = false) {
    guard recorder.readsHeap else { return }
    adoptStrays()
    var index = 0
    while index < nodes.count {
      let node = nodes[index]
      index += 1
      guard node.kind != .testCase || includesTestCase, refresh(node) || node.needsResolving else { continue }
      guard shelvedTargetCount(of: node) == node.shelvedTargetCount else {
        unshelveAll()
        noteFreed()
        return readReferences(includesTestCase: includesTestCase)
      }
      node.needsResolving = false
      update(node, to: resolvedReferences(of: node))
    }
  }

  /// Notes the weak references to coordinators that have just been freed. One that was set after the last look would
  /// otherwise never be seen.
  func readLastPointers(to freed: [Node]) {
    guard recorder.readsHeap, !freed.isEmpty else { return }
    for node in nodes where node.kind == .screen && node.handle.object != nil {
      if refresh(node) { node.needsResolving = true }
      for link in node.scan?.links ?? [] where link.strength == .weak {
        guard let target = freed.first(where: { $0.weakKey == link.key }) else { continue }
        let reference = Reference(from: node.id, to: target.id, strength: .weak, path: link.path.map(Hop.init))
        if node.references.updateValue(target, forKey: reference) == nil { changes.append(.reference(reference)) }
      }
    }
  }

  /// Notes what could not be read in the coordinators and screens that outlive the test.
  func noteUnknowns() {
    for node in nodes where node.isCoordinator || node.kind == .screen {
      let paths = Set((node.scan?.unknown ?? []).filter { !$0.isEmpty }.map { $0.map(Hop.init) })
      changes += paths.sorted { ($0.count, "\($0)") < ($1.count, "\($1)") }.prefix(3).map { .unread(node.id, path: $0) }
    }
  }

  /// Walks again unless nothing that the last walk read has changed. Says whether it walked.
  private func refresh(_ node: Node) -> Bool {
    if node.scan?.isCurrent == true { return false }
    let scan = recorder.heap.scan(node.address) { [unowned recorder] in recorder.liveNode(at: $0) != nil }
    node.scan = scan
    if scan.hitLimit, !node.hitLimit, node.timeline != nil {
      node.hitLimit = true
      changes.append(.unread(node.id, path: []))
    }
    return true
  }

  /// Counts the strong references to shelved objects. If that changes, one was taken up or let go.
  private func shelvedTargetCount(of node: Node) -> Int {
    guard !shelf.isEmpty, let references = node.scan?.references else { return 0 }
    var (index, count) = (0, 0)
    while index < references.count {
      if recorder.nodes[references[index].target]?.isShelved == true { count += 1 }
      index += 1
    }
    return count
  }

  private func targets(of node: Node) -> [(node: Node, strength: Reference.Strength, path: [FieldHop])] {
    guard let scan = node.scan else { return [] }
    var found: [(node: Node, strength: Reference.Strength, path: [FieldHop])] = []
    for reference in scan.references {
      if let target = recorder.nodes[reference.target], !target.isShelved {
        found.append((target, .strong, reference.path))
      }
    }
    for link in scan.links {
      // Only a link between a coordinator and a controller says anything about who owns what.
      guard let target = link.strength == .weak ? recorder.nodesByWeakKey[link.key] : recorder.nodes[link.key],
        target !== node, !target.isShelved,
        node.isCoordinator && target.kind != .object || target.isCoordinator && node.kind.isController
      else { continue }
      // From a coordinator, a link adds nothing beside a strong reference, and one through a router's list of screens
      // leads there from every coordinator that shares the router.
      if node.kind == .object,
        scan.references.contains(where: { $0.target == target.address }) || !Self.isClose(link.path)
      {
        continue
      }
      found.append((target, link.strength == .weak ? .weak : .unowned, link.path))
    }
    return found
  }

  private func resolvedReferences(of node: Node) -> [Reference: Node] {
    var references: [Reference: Node] = [:]
    for (target, strength, path) in targets(of: node) where !path.isEmpty {
      if target.timeline == nil, Self.isClose(path) { adopt(target) }
      guard target.timeline === self else { continue }
      if Self.isClose(path) { node.noteLink(to: target) }
      target.noteLink(to: node)
      references[Reference(from: node.id, to: target.id, strength: strength, path: path.map(Hop.init))] = target
    }
    return references
  }

  private func update(_ node: Node, to references: [Reference: Node]) {
    func missing(_ these: [Reference: Node], from those: [Reference: Node]) -> [Reference] {
      // A reference to a freed object ended with it.
      let found = these.filter { $0.value.timeline != nil && those[$0.key] == nil }
      guard found.count > 1 else { return Array(found.keys) }
      return found.map {
        (key: ($0.value.order, $0.key.path.map(\.description).joined() + $0.key.strength.rawValue), reference: $0.key)
      }
      .sorted { $0.key < $1.key }.map(\.reference)
    }
    changes += missing(node.references, from: references).map(Change.dereference)
    changes += missing(references, from: node.references).map(Change.reference)
    node.references = references
  }

  /// Takes in the coordinators that were made where no test could be told, if they point at this test's objects.
  private func adoptStrays() {
    for stray in recorder.liveStrays() {
      _ = refresh(stray)
      if targets(of: stray).contains(where: { $0.node.timeline === self && Self.isClose($0.path) }) { adopt(stray) }
    }
  }

  /// A list behind another object may be one that all tests share.
  private static func isClose(_ path: [FieldHop]) -> Bool { !path.dropFirst().contains { $0.isCollection } }
}

extension Hop {
  fileprivate init(_ hop: FieldHop) {
    self.init(
      hop.type.limitedForTrace, hop.field, declaredIn: hop.declaringType.limitedForTrace,
      isCollection: hop.isCollection, isInline: hop.isInline)
  }
}
