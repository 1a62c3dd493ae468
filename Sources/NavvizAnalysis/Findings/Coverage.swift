/// How much of the app the tests exercised, so that a pass cannot be an empty one.
package struct Coverage: Equatable, Sendable {
  /// What to do about a coordinator that never reached a screen.
  static let mockRouterAdvice: String =
    "A mock router is the usual cause: add Navviz.track(mockRouter:showing:) to it, as the manual's page \"Mock routers\" "
    + "shows. A stack that is in no window is another."
  /// How many types a sentence names.
  private static let nameLimit: Int = 12

  package var tracked: Int = 0
  package var inUse: Int = 0
  package var finished: Int = 0
  /// The name to show for each type that never reached a screen, by the type's unique name.
  private var unshownTypes: [String: String] = [:]
  private(set) var checkedTypes: Set<String> = []

  /// The next step, if no coordinator was ever in use.
  package var adviceIfNothingWasChecked: String? {
    guard inUse == 0 else { return nil }
    return tracked == 0
      ? "Subclass NavvizRouting's Coordinator, or call Navviz.track(coordinator: self) in your own base class."
      : "\(counted(tracked, "coordinator")) tracked, but none showed a screen\(namesOfUnshownTypes.map { ": " + $0 } ?? ""). "
        + "\(Self.mockRouterAdvice) Start one in a window, or state its screens with Navviz.assign(screen:to:)."
  }

  /// Names the types of coordinator that no test has shown, if there are any.
  package var warningOfUnshownTypes: String? {
    namesOfUnshownTypes.map {
      "No test brought these to a screen, so they were not checked: \($0). \(Self.mockRouterAdvice)"
    }
  }

  private var namesOfUnshownTypes: String? {
    let names: [String] = unshownTypes.filter { !checkedTypes.contains($0.key) }.values.sorted()
    let rest: String = names.count > Self.nameLimit ? " and \(names.count - Self.nameLimit) more" : ""
    return names.isEmpty ? nil : names.prefix(Self.nameLimit).joined(separator: ", ") + rest
  }

  static func + (lhs: consuming Coverage, rhs: Coverage) -> Coverage {
    lhs.tracked += rhs.tracked
    lhs.inUse += rhs.inUse
    lhs.finished += rhs.finished
    lhs.unshownTypes.merge(rhs.unshownTypes) { first, _ in first }
    lhs.checkedTypes.formUnion(rhs.checkedTypes)
    return lhs
  }
}

extension Coverage {
  init(of coordinator: LifecycleState, isLeaked: Bool) {
    tracked = 1
    inUse = coordinator.wasShown ? 1 : 0
    finished = coordinator.hasEverFinished ? 1 : 0
    if coordinator.wasShown || isLeaked {
      checkedTypes = [coordinator.object.uniqueTypeName]
    } else if !coordinator.object.isReusable {
      unshownTypes = [coordinator.object.uniqueTypeName: coordinator.object.displayName]
    }
  }
}
