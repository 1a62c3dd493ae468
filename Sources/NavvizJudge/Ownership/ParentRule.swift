import NavvizTrace

/// The ways in which a coordinator gets its parent, in the order in which they are tried.
package enum ParentRule: String, CaseIterable, Sendable {
  /// `addChild` stated the parent.
  case stated
  /// The parent has the child in a property or a collection of its own.
  case property
  /// The parent holds the child through a closure or a type eraser.
  case closure
  /// An older coordinator holds the child through other objects.
  case indirect

  func decide(for child: LifecycleState, replay: Replay) -> ParentDecision? {
    guard self != .stated else {
      guard let stated = child.object.statedParent, stated.isAlive, stated.isCoordinator else { return nil }
      return ParentDecision(coordinator: replay[stated], rule: self, path: nil)
    }
    func rank(_ reference: ReplayedReference) -> (Int, Int, Int) {
      let holder = replay[reference.source]
      let familiarity = [holder === child.parent, holder === child.opener, holder.isActive].firstIndex(of: true) ?? 3
      return (reference.path.count, familiarity, holder.trackedOrder)
    }
    let references = child.object.incoming.filter { reference in
      reference.strength == .strong && reference.source.isCoordinator && Self(holdingBy: reference.path) == self
        && canBeParent(replay[reference.source], of: child)
    }
    return references.min { rank($0) < rank($1) }
      .map { ParentDecision(coordinator: replay[$0.source], rule: self, path: $0.path) }
  }

  private init(holdingBy path: [Hop]) {
    let rest = path.dropFirst()
    if rest.allSatisfy(\.isInline) {
      self = .property
    } else {
      self = rest.allSatisfy { $0.isInline || $0.isClosure || $0.isInTypeEraser } ? .closure : .indirect
    }
  }

  private func canBeParent(_ holder: LifecycleState, of child: LifecycleState) -> Bool {
    guard holder !== child else { return false }
    guard holder.trackedOrder < child.trackedOrder else {
      return self != .indirect && !Self.pointsBackAtParent(holder, to: child) && !holder.descends(from: child)
    }
    // Of two that hold each other the older is the parent, though the younger was seen to hold first.
    let wasTakenForChild = holder.parent === child && holder.object.statedParent !== child.object
    return wasTakenForChild || !holder.descends(from: child)
  }

  /// A parent can be tracked after its children, when it is given them or makes them before `super.init`. This tells
  /// such a parent from a child that holds its own.
  private static func pointsBackAtParent(_ younger: LifecycleState, to older: LifecycleState) -> Bool {
    let wasMadeByOlder = younger.object.involvements[.madeBy] == [older.object]
    let wasOlderShownFirst = older.use.firstStepInWindow.map { $0 < younger.milestones.trackedStep } ?? false
    let isHeldByOlder = younger.object.incoming.contains {
      $0.source === older.object && $0.strength == .strong && Self(holdingBy: $0.path) == .property
    }
    return wasMadeByOlder || wasOlderShownFirst || younger.opener === older || isHeldByOlder
  }
}

/// A coordinator's parent, with the evidence for it.
package struct ParentDecision {
  let coordinator: LifecycleState
  package let rule: ParentRule
  /// The reference from the parent, unless it was stated.
  let path: [Hop]?

  package var explanation: String {
    path.map { "held by " + $0.map(\.description).joined(separator: " → ") } ?? "stated by the app"
  }
}
