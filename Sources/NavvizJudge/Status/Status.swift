/// What navviz makes of a coordinator, a screen or a view model that is alive.
package enum Status: Equatable, Sendable {
  /// It has a named reason to be alive.
  case expected(Exemption)
  /// Its screens left at a step, and nothing excuses it. It is a leak unless it goes by itself within the grace period.
  case overdue(since: Int)
  /// navviz cannot tell, for a named reason.
  case unknown(Doubt)

  package var isOverdue: Bool { if case .overdue = self { true } else { false } }
  var isExpected: Bool { if case .expected = self { true } else { false } }

  /// The status and its reason, for a person to read.
  package var text: String {
    switch self {
    case .expected(let exemption): "expected: \(exemption.reason)"
    case .overdue(let step): "overdue since step \(step): nothing excuses it"
    case .unknown(let doubt): "unknown: \(doubt.reason)"
    }
  }
}
