import NavvizTrace

/// Decides which coordinator owns each screen that arrives.
struct OwnerInference {
  /// A decision that rests on no link to the screen. A link that shows before the stage settles overrules it.
  private struct Guess {
    let screen: Life
    /// The coordinators tracked after this one did not exist when the screen arrived.
    let newest: Int
    var root: Entity?
  }

  /// The coordinators tracked, and the screens that left, since the last settled state.
  private var fresh: [Life] = []
  private var justLeft: [Life] = []
  private var guesses: [Guess] = []
  private var newest: Int = 0
  /// For a screen whose arrival was put off, the newest coordinator at the time of the call.
  private var expected: [Entity: Int] = [:]

  mutating func settle() { (fresh, justLeft, guesses, expected) = ([], [], [], [:]) }

  /// Decides for the last step's arrivals, and says whether any owner changed.
  mutating func update(_ replay: Replay) -> Bool {
    let effects = replay.effects
    for entity in effects.tracked {
      fresh.append(replay[entity])
      newest = replay[entity].trackedOrder
    }
    for (screen, _) in effects.expected { expected[screen] = newest }
    var isChanged = false
    func give(_ screen: Life, to owner: Life?) {
      guard screen.owner !== owner else { return }
      screen.owner = owner
      isChanged = true
    }

    justLeft += replay.departed.filter { $0.owner != nil }
    var search = OwnerSearch(replay: replay, fresh: fresh, justLeft: justLeft)
    guesses.removeAll { !$0.screen.isOnStage }
    for index in guesses.indices {
      let (guess, screen) = (guesses[index], guesses[index].screen)
      // A stack is often built before its coordinator is tracked, and belongs to it from when it is shown.
      let isMoved = guess.root !== screen.root && screen.owner == nil
      let isWindowRoot = screen.lastHost?.host?.kind == .window
      guesses[index].root = screen.root
      if let owner = search.stated(for: screen) {
        give(screen, to: owner)
      } else if isMoved {
        give(screen, to: search.owner(of: screen, upTo: isWindowRoot ? guess.newest : newest).owner)
      } else if let owner = search.linked(to: screen, upTo: screen.owner == nil ? newest : guess.newest) {
        give(screen, to: owner)
      }
      search.claim(screen)
    }

    for screen in replay.arrived where screen.entity.kind == .screen {
      // A screen that a cancelled swipe puts back has not really been away.
      if let exit = screen.exit, exit.step > replay.lastSettled, screen.owner != nil || screen.formerOwner != nil {
        continue
      }
      let limit = expected[screen.entity] ?? newest
      let decision = search.owner(of: screen, upTo: limit)
      give(screen, to: decision.owner)
      search.claim(screen)
      if !decision.isFirm { guesses.append(Guess(screen: screen, newest: limit, root: screen.root)) }
    }
    for entity in effects.assigned + effects.tracked where entity.kind == .screen && replay[entity].isOnStage {
      for screen in [replay[entity]] + entity.children.filter({ $0.kind == .screen }).map({ replay[$0] }) {
        if let owner = search.stated(for: screen) { give(screen, to: owner) }
      }
    }
    // A screen that outlives its coordinator still keeps the flows above that one in use.
    for screen in replay.stage where screen.owner?.entity.isAlive == false {
      screen.formerOwner = screen.owner
      give(screen, to: search.linked(to: screen, upTo: newest) ?? screen.owner?.survivingElder)
    }
    if isChanged || !effects.laidOut.isEmpty { noteOpeners(replay, search: search) }
    return isChanged
  }

  private func noteOpeners(_ replay: Replay, search: OwnerSearch) {
    for screen in replay.stage {
      guard let owner = screen.entity.isCoordinator ? screen : screen.owner, owner.opener == nil,
        owner.firstActiveInWindow.map({ $0 > replay.lastSettled }) ?? true,
        let opener = search.ownerBeneath(screen), opener !== owner, !opener.descends(from: owner),
        !sequence(first: opener, next: \.opener).contains(where: { $0 === owner })
      else { continue }
      owner.opener = opener
    }
  }
}
