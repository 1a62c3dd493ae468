extension UINavigationController {
  /// Applies a change to the stack and returns the screens it removed, or nil if it did nothing yet.
  @discardableResult
  func changeStack(
    _ kind: HierarchyEvent.Kind, animated: Bool, adding newcomers: [UIViewController] = [],
    to newStack: @escaping ([UIViewController]) -> [UIViewController]
  ) -> [UIViewController]? {
    let retry: () -> Void = { self.changeStack(kind, animated: animated, to: newStack) }
    var isPostponed = links.stackTransitions.postpones(retry)
    if !isPostponed, animated, !links.children.isEmpty, modalTransitions.visible != nil {
      if behavior.dropsStackChangesDuringModalTransitions {
        warn("the stack change was dropped, because a modal transition is running")
        return nil
      }
      isPostponed = modalTransitions.postpones(retry)
    }
    if isPostponed {
      for screen in newcomers where !links.children.contains(screen) {
        HierarchyEvent.send(.queue, in: self, subject: screen)
      }
      return nil
    }

    let (old, new) = (links.children, newStack(links.children))
    guard old != new else { return nil }
    let removed = old.filter { !new.contains($0) }
    let added = new.filter { !old.contains($0) }
    let isInteractive = nextPopIsInteractive
    nextPopIsInteractive = false

    for screen in removed.reversed() {
      screen.links.isMovingFromParent = true
      screen.willMove(toParent: nil)
    }
    for screen in added {
      adopt(screen)
      screen.links.isMovingToParent = true
    }
    links.children = new
    links.leavers += removed
    links.arrivals += added

    let isSilent = old.last === new.last && !behavior.sendsDidShowWhenTopStays
    let isHeard = links.stackTransitions.current != nil || (isInWindow && !isSilent)
    if isHeard {
      let isAnimated = animated && !old.isEmpty && old.last !== new.last
      if isAnimated, kind == .pop, removed.count > 1 { links.orderBeforeLayout = old.suffix(1) + new }
      schedule(animated: isAnimated, interactive: isInteractive, isPop: new.last.map(old.contains) ?? true)
    }
    HierarchyEvent.send(kind, in: self, subject: kind == .pop ? removed.last : added.last)
    if !isHeard { finishSilently() }
    return removed
  }

  /// Ends a back swipe. A cancelled one puts the top screen back.
  func endSwipe(cancelled: Bool) {
    guard let transition = links.stackTransitions.current, transition.isInteractive else { return }
    transition.endInteraction(cancelled: cancelled)
    later { [self] in
      guard cancelled, let top = transition.from else { return end(transition) }
      links.children.append(top)
      links.leavers.removeAll { $0 === top }
      links.shown = top
      top.links.isMovingFromParent = false
      HierarchyEvent.send(.restore, in: self, subject: top)
      transition.to?.beginAppearance(false, animated: true)
      transition.to?.endAppearance(animated: true)
      if isInWindow { top.beginAppearance(true, animated: true) }
      top.endAppearance(animated: true)
      if behavior.sendsDidShowAfterCancelledSwipe { delegate?.navigationController(self, didShow: top, animated: true) }
      links.stackTransitions.finish(transition)
    }
  }

  private func finishSilently() {
    if !isInWindow {
      owesDidShow = true
      links.shown?.endAppearance(animated: false)
      links.shown = nil
    }
    releaseLeavers()
    welcomeArrivals()
  }

  private func schedule(animated: Bool, interactive: Bool, isPop: Bool) {
    // Unanimated changes of one turn share a transition, as UIKit lays out only once.
    let transition = Transition(
      from: links.shown, to: links.children.last, animated: animated, interactive: interactive)
    links.stackTransitions.current = transition
    later { [self] in
      guard links.stackTransitions.current === transition else { return }
      begin(transition, operation: isPop ? .pop : .push)
      if !animated {
        end(transition)
      } else if !interactive {
        later { self.end(transition) }
      }
    }
  }

  private func begin(_ transition: Transition, operation: Operation) {
    let (from, to, animated) = (transition.from, transition.to, transition.isAnimated)
    transition.isBlocking = true
    links.shown = to
    if from !== to {
      to?.loadViewIfNeeded()
      if from?.links.parent === self { from?.beginAppearance(false, animated: animated) }
      if isInWindow { to?.beginAppearance(true, animated: animated) }
    }
    if let to { delegate?.navigationController(self, willShow: to, animated: animated) }
    links.orderBeforeLayout = nil
    if animated, let from, let to,
      let animator = delegate?.navigationController(self, animationControllerFor: operation, from: from, to: to)
    {
      _ = delegate?.navigationController(self, interactionControllerFor: animator)
      animator.animateTransition(using: transition)
    }
    transition.runAnimations()
  }

  private func end(_ transition: Transition) {
    let animated = transition.isAnimated
    transition.from?.endAppearance(animated: animated)
    releaseLeavers()
    transition.to?.endAppearance(animated: animated)
    welcomeArrivals()
    owesDidShow = false
    if !animated { links.stackTransitions.current = nil }
    if let to = transition.to { delegate?.navigationController(self, didShow: to, animated: animated) }
    links.stackTransitions.finish(transition)
  }

  private func releaseLeavers() {
    let leavers = links.leavers
    links.leavers = []
    for screen in leavers.reversed() { release(screen) }
  }

  private func welcomeArrivals() {
    let arrivals = links.arrivals
    links.arrivals = []
    for screen in arrivals where screen.links.parent === self && screen.links.isMovingToParent {
      screen.didMove(toParent: self)
      screen.links.isMovingToParent = false
    }
  }
}
