import NavvizJudge
import NavvizTrace

/// What there is to show of one step: the coordinator tree, the hierarchy and the leaks.
package struct StepSnapshot: Sendable {
  package struct Flow: Sendable {
    package let id: ObjectID
    /// The name that the app gave it, or else its type.
    package let name: String
    package let parent: ObjectID?
    /// Whether the parent only opened it, and does not hold it.
    package let isParentInferredFromOpener: Bool
    /// The rule that gave it a parent that holds it, and the evidence in words.
    package let parentEvidence: (rule: ParentRule, text: String)?
    package let isInUse: Bool
    package let isNew: Bool
    /// Whether this step freed it.
    package let isFreed: Bool
  }

  package struct Controller: Sendable {
    package let id: ObjectID
    package let role: Role
    package let owner: ObjectID?
    /// The rule that gave a screen its owner, and the evidence in words.
    package let ownerEvidence: (rule: OwnerRule, text: String)?
    package let isNew: Bool
    /// Whether it is a page or an embedded screen that is out of sight.
    package let isHidden: Bool
    /// The children, after the screens that have left and are kept to be shown again.
    package let children: [Controller]
    package let selected: Int?
    package let titles: [String]
    /// The modal above it, if there is one.
    package let presented: [Controller]
  }

  package let number: Int
  package let step: Step
  /// Oldest first. Of the leaks of one bug only the first is here.
  package internal(set) var flows: [Flow]
  package let roots: [Controller]
  /// The screen that a person sees.
  package let front: ObjectID?
  /// The screens that left in this step.
  package let departed: [ObjectID]
  /// The first leak of each bug that shows at this step, and how many there are by now.
  package internal(set) var leaks: [(leak: Leak, count: Int)]
}

extension StepSnapshot {
  init(of replay: Replay, flows: [LifecycleState], leaks: [(leak: Leak, count: Int)]) {
    let arrived = Set(replay.arrived)
    let members = Set(flows)
    func controller(_ object: ReplayedObject) -> Controller {
      let container = replay[object].whereabouts.container
      let canHide = !object.isPresented && (container?.role == .screen || container?.role == .container(.page))
      let children = replay[object].whereabouts.keptChildren.map(\.object) + object.children
      return Controller(
        id: object.id, role: object.role, owner: replay[object].owner?.object.id,
        ownerEvidence: replay[object].ownership.decision.map { ($0.rule, $0.explanation(for: object)) },
        isNew: arrived.contains(replay[object]),
        isHidden: canHide && container?.contents.visible.contains(object.id) == false,
        children: children.map(controller), selected: object.contents.selectedTab,
        titles: object.contents.titles, presented: object.presented.map { [controller($0)] } ?? [])
    }
    let roots = replay.graph.roots.filter { !$0.children.isEmpty && !$0.contents.isClosed }
    self.init(
      number: replay.number, step: replay.step,
      flows: flows.map { state in
        let parent = [state.parent, state.opener].compactMap(\.self).first(where: members.contains)
        return Flow(
          id: state.object.id, name: state.object.name ?? state.object.type, parent: parent?.object.id,
          isParentInferredFromOpener: parent !== state.parent,
          parentEvidence: state.parentage.decision.map { ($0.rule, $0.explanation) }, isInUse: state.isActive,
          isNew: state.milestones.trackedStep == replay.number,
          isFreed: !state.object.isAlive)
      },
      roots: roots.map { controller($0) },
      front: roots.last { $0.role == .window }.map { replay.frontScreen(of: $0).id },
      departed: replay.departed.filter { $0.object.role == .screen && $0.use.exit?.wasDropped == false }.map(
        \.object.id),
      leaks: leaks)
  }
}
