import NavvizTrace

/// The rule that an object has broken.
package enum LeakKind: String, Sendable {
  case releasedEarly = "released-early"
  case orphaned, retained, accumulating
}

/// An object that has leaked, with the path that explains it. A rule gives the path and the kind, and excuses nothing.
package struct Culprit {
  package let kind: LeakKind
  package let state: LifecycleState
  /// The step that should have freed it, or that let go of it too soon. Nil for the end of the test.
  package let step: Int?
  package var hold: Hold
  /// The references that the hold goes along. Empty if it starts outside the app's objects.
  package private(set) var edges: [ReplayedReference] = []
  /// For an object that is named after a timer or an observer, the cycle through that holder's insides.
  var systemCycle: [Hop]?

  init(_ kind: LeakKind, _ state: LifecycleState, step: Int?, heldBy path: HoldingPath) {
    self.kind = kind
    self.state = state
    self.step = step
    edges = path.edges
    hold = Hold(along: edges)
  }

  init(_ state: LifecycleState, step: Int?, heldFrom outside: OutsideReference?) {
    kind = .retained
    self.state = state
    self.step = step
    hold = Hold(from: outside)
  }

  /// Empty if its holder is not known.
  var path: [Hop] { hold.path }
  package var outside: OutsideReference? { hold.outside }
  /// The object at which the path starts.
  package var holder: ReplayedObject? { edges.first?.source }
  package var identity: BugIdentity { BugIdentity(of: self) }
}
