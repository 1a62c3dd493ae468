/// The running transition of a stack or a modal chain, and the calls that wait for it.
@MainActor
final class TransitionQueue {
  var current: Transition?
  private var waiting: [() -> Void] = []
  /// Set while a waiting call starts, so that it does not queue behind those that came after it.
  private var isResuming: Bool = false

  /// The transition that `transitionCoordinator` reports.
  var visible: Transition? { current?.isBlocking == true ? current : nil }

  /// Queues `call` and returns true if it cannot run now.
  func postpones(_ call: @escaping () -> Void) -> Bool {
    let isNext = isResuming || waiting.isEmpty
    isResuming = false
    guard visible != nil || !isNext else { return false }
    waiting.append(call)
    return true
  }

  func finish(_ transition: Transition, then completion: (() -> Void)? = nil) {
    if current === transition { current = nil }
    transition.runCompletions()
    completion?()
    while visible == nil, !waiting.isEmpty {
      let call = waiting.removeFirst()
      isResuming = true
      call()
      isResuming = false
    }
  }
}
