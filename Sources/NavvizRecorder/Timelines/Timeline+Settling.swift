import NavvizTrace

/// How far a timeline is from a settled state.
struct Settling {
  /// Whether something happened since the last settled look.
  var isStirred: Bool = false
  var isWatching: Bool = false
  var quietTurns: Int = 0
  /// How many calls of `settle()` are waiting, which then take the look themselves.
  var waiters: Int = 0
}

extension Timeline {
  private static let quietTurnsNeeded: Int = 3

  /// Notes that something is going on, and sees to a look once it is over. A test need not call `settle()`.
  func stir() {
    (settling.isStirred, settling.quietTurns) = (true, 0)
    guard isOpen, !settling.isWatching, settling.waiters == 0 else { return }
    settling.isWatching = true
    watchNextTurn()
  }

  private func watchNextTurn() {
    HierarchySignal.afterTurn { [self] in
      recorder.exclusively {
        MainThread.ifCurrent { settling.quietTurns = hasPendingCallbacks ? 0 : settling.quietTurns + 1 }
        if isOpen, settling.isStirred, settling.waiters == 0 {
          guard settling.quietTurns >= Self.quietTurnsNeeded else { return watchNextTurn() }
          settle(wasAwaited: false)
        }
        settling.isWatching = false
      }
    }
  }

  private func settle(wasAwaited: Bool) {
    settling.isStirred = false
    refresh(isSettled: true, wasAwaited: wasAwaited)
    shelveMassLeaks()
  }

  /// Whether a look is still due.
  package var isStirred: Bool {
    var isStirred = false
    recorder.exclusively { isStirred = isOpen && settling.isStirred }
    return isStirred
  }

  /// Takes the settled look once `wait` has returned.
  @MainActor
  package func settle(after wait: () async -> Void) async {
    recorder.exclusively { settling.waiters += 1 }
    await wait()
    recorder.exclusively {
      settling.waiters -= 1
      recorder.nextActor = nil
      if hasPendingCallbacks { stir() } else { settle(wasAwaited: true) }
    }
  }
}
