import NavvizTrace

extension [Step] {
  /// For each step that is only bookkeeping, the position of the navigation that it belongs to.
  ///
  /// A coordinator is made and added before its screen is shown, and is removed and freed after that has left.
  package var foldedUnder: [Int?] {
    var heads: [Int?] = [Int?](repeating: nil, count: count)
    var previous: Int?
    var waiting: [Int] = []
    for (position, step) in enumerated() {
      switch step.action {
      case .create, .addChild: waiting.append(position)
      case .removeChild, .free, .update, .wait, .checkpoint:
        let hasSettledSince: Bool = position > 0 && self[position - 1].isSettled
        if previous == nil || !waiting.isEmpty || hasSettledSince && step.action == .removeChild {
          waiting.append(position)
        } else {
          heads[position] = previous
        }
      default:
        for earlier in waiting { heads[earlier] = position }
        waiting = []
        previous = position
      }
      guard step.isSettled, previous != nil else { continue }
      for earlier in waiting { heads[earlier] = previous }
      waiting = []
    }
    return heads
  }
}
