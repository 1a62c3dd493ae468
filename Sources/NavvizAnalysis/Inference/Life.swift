import NavvizTrace

/// What a replay has worked out about one object.
final class Life {
  /// How a screen left the stage, or a coordinator lost its last screen.
  struct Exit {
    let step: Int
    let wasUnderStandIn: Bool
    /// The whole window went, as it does when a test ends.
    let wasDropped: Bool
    let delegateChange: DelegateChange?
  }

  let entity: Entity
  let firstStep: Int
  var freedStep: Int?

  /// On stage, for a controller. In use, for a coordinator.
  var isActive: Bool = false
  var isOnStage: Bool = false
  var activeSince: Int?
  var firstActiveInWindow: Int?
  var exit: Exit?
  /// Whether a settled state saw it finished and alive.
  var wasSeenFinished: Bool = false
  var cameBack: Bool = false
  /// Whether it came back with a type of screen that it had shown before. If not, it may only have paused.
  var startedOver: Bool = false
  var shownTypes: Set<String> = []

  var owner: Life?
  /// The owner that was freed while the screen stayed.
  var formerOwner: Life?
  /// The stage's root above a controller, when it was last on stage.
  var root: Entity?
  var lastHost: Entity?
  /// Its place among the children of that host.
  var position: Int = 0
  var wasPresented: Bool = false
  var delegateChange: DelegateChange?

  var trackedStep: Int = 0
  var trackedOrder: Int = 0
  var parent: Life? {
    didSet { lastParent = parent ?? lastParent }
  }
  /// The parent, also after it has let go.
  var lastParent: Life?
  /// The owner of the screen from which a coordinator was opened.
  var opener: Life?
  /// Where it was added to its parent, or else pushed or presented.
  var site: SourceSite?
  var mark: Int = 0

  init(_ entity: Entity, firstStep: Int) {
    self.entity = entity
    self.firstStep = firstStep
  }

  var wasEverActive: Bool { activeSince != nil }
  var isFinished: Bool { exit != nil && !isActive }
  /// Whether it can be the subject of a finding.
  var isSubject: Bool { entity.isCoordinator || entity.kind == .screen }
  /// Whether it is meant to outlive its screens.
  var isKeptOnPurpose: Bool { entity.isReusable || cameBack }
  var mayHavePaused: Bool { entity.isCoordinator && cameBack && !startedOver && !entity.isReusable }
  /// The nearest coordinator above this one that is still alive, by holding or else by opening.
  var survivingElder: Life? {
    sequence(first: self) { $0.lastParent ?? $0.opener }.prefix(TraceLimits.nesting).dropFirst().first(
      where: \.entity.isAlive)
  }
  var ancestors: some Sequence<Life> { sequence(first: self, next: \.parent).dropFirst() }

  func descends(from other: Life) -> Bool { ancestors.contains { $0 === other } }
}

extension Life: Hashable {
  static func == (lhs: Life, rhs: Life) -> Bool { lhs === rhs }
  func hash(into hasher: inout Hasher) { hasher.combine(entity.index) }
}

/// A stack's delegate was replaced.
package struct DelegateChange: Equatable, Sendable {
  package let step: Int
  package let from: String
  package let to: String?
}
