import NavvizJudge

/// How much of the app the tests exercised, so that a pass cannot be empty.
package struct Coverage: Equatable, Sendable {
  /// What to do about a coordinator that never reached a screen.
  static let mockRouterAdvice: String =
    "A mock router is the usual cause: add Navviz.track(mockRouter:showing:) to it, as the manual's page \"SwiftUI routers and mock routers\" "
    + "shows. A stack that is in no window is another."
  private static let statedReason: String = "Navviz.track"
  /// How many types a sentence names.
  private static let nameLimit: Int = 12

  package var tracked: Int = 0
  package var inUse: Int = 0
  package var finished: Int = 0
  /// Why each class counts as a coordinator, by its name.
  package private(set) var reasons: [String: String] = [:]
  /// The classes that made and showed screens, and did not count.
  package var uncountedTypes: Set<String> = []
  /// The name to show for each type that never reached a screen, by the type's unique name.
  private var unshownTypes: [String: String] = [:]
  private(set) var checkedTypes: Set<String> = []

  /// The next step, if no coordinator was ever in use.
  package var adviceIfNothingWasChecked: String? {
    guard inUse == 0 else { return nil }
    return tracked == 0
      ? (remarkOnUncountedTypes ?? "No class counted as a coordinator. Name yours with --coordinators PATTERN.")
        + " A SwiftUI router needs its places stated, as the manual's page \"SwiftUI routers and mock routers\" shows."
      : "\(counted(tracked, "coordinator")) tracked, but none showed a screen\(namesOfUnshownTypes.map { ": " + $0 } ?? ""). "
        + "\(Self.mockRouterAdvice) Start one in a window, or state its screens with Navviz.assign(screen:to:)."
  }

  /// Says which classes navviz has found by itself, and why.
  package var remarkOnCountedTypes: String? {
    let groups: [String] = Dictionary(grouping: reasons.keys) { reasons[$0] ?? "" }.filter {
      $0.key != Self.statedReason
    }
    .sorted { $0.key < $1.key }.compactMap { reason, names in
      Self.list(names).map { "\($0) (\(names.count > 1 ? "each " : "")by \(reason))" }
    }
    return Self.list(groups, separator: "; ").map { "Counted as coordinators: \($0)." }
  }

  package var remarkOnUncountedTypes: String? {
    Self.list(uncountedTypes.subtracting(reasons.keys)).map {
      "These made and showed screens, and did not count as coordinators: \($0). If one is, pass --coordinators with its name."
    }
  }

  /// Names the types of coordinator that no test has shown, if there are any.
  package var warningOfUnshownTypes: String? {
    namesOfUnshownTypes.map {
      "No test brought these to a screen, so they were not checked: \($0). \(Self.mockRouterAdvice)"
    }
  }

  private var namesOfUnshownTypes: String? {
    Self.list(unshownTypes.filter { !checkedTypes.contains($0.key) }.values)
  }

  private static func list(_ names: some Collection<String>, separator: String = ", ") -> String? {
    let rest: String = names.count > nameLimit ? " and \(names.count - nameLimit) more" : ""
    return names.isEmpty ? nil : names.sorted().prefix(nameLimit).joined(separator: separator) + rest
  }

  static func + (lhs: consuming Coverage, rhs: Coverage) -> Coverage {
    lhs.tracked += rhs.tracked
    lhs.inUse += rhs.inUse
    lhs.finished += rhs.finished
    lhs.unshownTypes.merge(rhs.unshownTypes) { first, _ in first }
    lhs.checkedTypes.formUnion(rhs.checkedTypes)
    lhs.reasons.merge(rhs.reasons) { min($0, $1) }
    lhs.uncountedTypes.formUnion(rhs.uncountedTypes)
    return lhs
  }
}

extension Coverage {
  init(of coordinator: LifecycleState, isLeaked: Bool) {
    tracked = 1
    reasons = [coordinator.object.displayName: coordinator.object.discoveryReason ?? Self.statedReason]
    inUse = coordinator.wasShown ? 1 : 0
    finished = coordinator.hasEverFinished ? 1 : 0
    if coordinator.wasShown || isLeaked {
      checkedTypes = [coordinator.object.uniqueTypeName]
    } else if !coordinator.object.isReusable {
      unshownTypes = [coordinator.object.uniqueTypeName: coordinator.object.displayName]
    }
  }
}
