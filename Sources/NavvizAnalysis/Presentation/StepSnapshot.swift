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
    /// The children, after those that have left and are kept to be shown again.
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
  package let leaks: [(leak: Leak, count: Int)]
}
