import NavvizTrace

/// An object that has leaked, with the path that explains it. A rule gives the path and the kind, and excuses nothing.
struct Culprit {
  let kind: Leak.Kind
  let state: LifecycleState
  /// The step that should have freed it, or that let go of it too soon. Nil for the end of the test.
  let step: Int?
  var hold: Hold
  /// The references that the hold goes along. Empty if it starts outside the app's objects.
  private(set) var edges: [ReplayedReference] = []
  /// For an object that is named after a timer or an observer, the cycle through that holder's insides.
  var systemCycle: [Hop]?

  init(_ kind: Leak.Kind, _ state: LifecycleState, step: Int?, heldBy path: HoldingPath) {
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
  var outside: OutsideReference? { hold.outside }
  /// The object at which the path starts.
  var holder: ReplayedObject? { edges.first?.source }
  var identity: BugIdentity { BugIdentity(of: self) }
}
