import NavvizJudge
import NavvizTrace

// What a leak is, in words, so that the terminal, the pictures and a failing test agree.

extension Leak {
  /// The path from the holder to the subject.
  package var pathText: String { pathText(of: advice[0]) }

  package func pathText(of advice: Advice) -> String {
    advice.links.isEmpty ? "held from outside" : (advice.links.map(\.label) + [displayName]).joined(separator: " → ")
  }

  package var headline: String {
    var named: Set<String> = [holderName(in: advice[0])]
    let others: [String] = advice.dropFirst().map(holderName(in:)).filter { named.insert($0).inserted }
    return ([firstClause] + others).joined(separator: ", and by ")
  }

  private var firstClause: String {
    let holder: String = holderName(in: advice[0])
    if let outside { return "\(displayName) \(outside.isCertain ? "is" : "may be") held by \(holder)" }
    return switch kind {
    case .releasedEarly: "\(displayName) was freed while \(path[0].type) still points to it"
    case .accumulating: "\(displayName) piles up in \(holder)"
    case .retained where path.isEmpty:
      "\(displayName) is held from outside after its \(isAtTestEnd ? "test" : "screen has left")"
    case .retained where isCycle: "\(displayName) is kept alive by \(holder)"
    case .orphaned, .retained: "\(displayName) is still held by \(holder)"
    }
  }

  private func holderName(in advice: Advice) -> String {
    let keeper: PathLink? = advice.links.prefix((advice.suspect?.link ?? -1) + 1).last {
      $0.isForeign || !$0.hops[0].isClosure
    }
    let isCapture: Bool = advice.suspect?.kind == .capture && kind != .accumulating
    let place: String = keeper?.holderName ?? "a closure"
    guard let outside = advice.hold.outside else {
      return advice.hold.isCycle
        ? "a cycle through \(place)" : isCapture && keeper != nil ? "a closure in \(place)" : place
    }
    let name: String =
      switch outside.kind {
      case .sleepingTask: "a sleeping task"
      case .system: place
      case .cycle where keeper?.foldedName != nil: (isCapture ? "a closure in " : "") + place
      case .cycle: "closures or objects that hold one another"
      default: KnownHolder(start: outside.kind)?.row.name("") ?? advice.links[0].holderName
      }
    return outside.property.map { "\(name), in its property `\($0)`" } ?? name
  }

  /// What happened, and at which step.
  package var explanation: String {
    let at = "step \(step) (\(action)\(isBackOut ? ", added by --back-out" : ""))"
    let departure =
      formerHolder.map { "It was \($0)'s, which ended" } ?? (isCoordinator ? "Its last screen left" : "It left")
    var text =
      switch kind {
      case .releasedEarly: "Nothing held it after \(at)."
      case .accumulating: "One more came at \(at), and the earlier ones stayed."
      case .retained where isAtTestEnd: "It was still alive when the test ended, at step \(step)."
      case .orphaned, .retained: "\(departure) at \(at)."
      }
    if let change = delegateChange {
      text += " The stack's delegate changed from \(change.from) to \(change.to ?? "nil") at step \(change.step)."
    }
    if !unreadPaths.isEmpty {
      let places = unreadPaths.prefix(3).map { $0.map(\.description).joined(separator: " → ") }
      text += " Unknown, because it cannot be read: \(places.joined(separator: "; "))."
    }
    return text
  }
}

extension PathLink {
  /// What to call it in a sentence.
  var holderName: String { knownHolder == nil ? foldedName.map { "something \($0)" } ?? description : description }
}
