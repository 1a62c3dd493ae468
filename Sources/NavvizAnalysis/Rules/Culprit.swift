import NavvizTrace

/// An object that has leaked, with the path that explains it. A rule gives the path and the kind, and excuses nothing.
struct Culprit {
  let kind: Leak.Kind
  let state: LifecycleState
  /// The step that should have freed it, or that let go of it too soon. Nil for the end of the test.
  let step: Int?
  /// Empty if its holder is not known.
  var path: [Hop] = []
  /// The object at which the path starts.
  var holder: ReplayedObject?
  var outside: OutsideReference?
  /// For an object that is named after a timer or an observer, the cycle through that holder's insides.
  var systemCycle: [Hop]?
  /// The position in the path of a property of an object that is no coordinator, screen or view model.
  var helperHops: Set<Int> = []

  init(_ kind: Leak.Kind, _ state: LifecycleState, step: Int?, heldBy hold: HoldingPath? = nil) {
    self.kind = kind
    self.state = state
    self.step = step
    path = hold?.hops ?? []
    holder = hold?.holder
    var start: Int = 0
    for edge in hold?.edges ?? [] {
      helperHops.formUnion(edge.path.indices.dropFirst().map { start + $0 })
      start += edge.path.count
    }
  }

  init(_ state: LifecycleState, step: Int?, heldFrom outside: OutsideReference?) {
    self.init(.retained, state, step: step)
    self.outside = outside
    path = outside?.path ?? []
    helperHops = Set(path.indices.dropFirst())
  }

  var identity: BugIdentity { BugIdentity(of: self) }
}
