import NavvizTrace

/// A page or a home-made tab that has made way for another, and that the app keeps to show again. It is hidden, and
/// still in the hierarchy.
package struct KeptChild {
  package let object: ReplayedObject
  let reference: ReplayedReference

  /// Succeeds if the app holds the child just as it holds the child that took its place.
  init?(_ child: ReplayedObject, replacedIn container: ReplayedObject, replay: Replay) {
    func holders(of object: ReplayedObject) -> [ReplayedReference] {
      object.incoming.filter {
        $0.strength == .strong && $0.source.role != .root && !$0.path.contains(where: \.isClosure)
      }
    }
    let successors = container.children.flatMap(holders)
    let entryStep = replay[child].whereabouts.containerEntryStep
    let found = holders(of: child).first { reference in
      successors.contains { successor in
        let hasSameFields = reference.path.map(\.declaration) == successor.path.map(\.declaration)
        guard reference.source === successor.source else {
          // Each has a flow of its own. A flow that is made only once another has run replaces the earlier flow for
          // good.
          let areFlows = reference.source.isCoordinator && successor.source.isCoordinator
          return areFlows && hasSameFields && replay[successor.source].milestones.trackedStep <= entryStep
        }
        let areInOwnProperties = reference.isPlainProperty && successor.isPlainProperty
        return hasSameFields || areInOwnProperties && successor.target.wasPrepared
      }
    }
    guard let found else { return nil }
    object = child
    reference = found
  }

  var isStillHeld: Bool { object.incoming.contains(reference) }
}
