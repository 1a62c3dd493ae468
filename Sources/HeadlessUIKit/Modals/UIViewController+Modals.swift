// These run on an outermost controller, which is the one that presents.
extension UIViewController {
  var lowestPresenter: UIViewController { links.presenter?.outermost.lowestPresenter ?? self }

  /// The one queue of a whole chain of modals.
  var modalTransitions: TransitionQueue { outermost.lowestPresenter.links.modalTransitions }

  private var modalsAbove: [UIViewController] { links.presented.map { [$0] + $0.modalsAbove } ?? [] }

  func currentPresentationController() -> UIPresentationController {
    if let existing = links.presentation ?? earlyPresentationController { return existing }
    let made = makePresentationController(presenter: nil)
    earlyPresentationController = made
    return made
  }

  func presentModal(_ modal: UIViewController, animated: Bool, completion: (() -> Void)?) {
    if modal.links.parent != nil || modal === self {
      raiseException("\(type(of: modal)) cannot be presented, because it is active elsewhere")
    }
    let queue = modalTransitions
    if queue.visible == nil { queue.current?.finishEarly() }
    if let existing = links.presented, !existing.links.isBeingDismissed {
      if existing !== modal { HierarchyEvent.send(.refusal, in: self, subject: modal) }
      return warn("cannot present \(type(of: modal)) on \(type(of: self)), which is already presenting")
    }
    if queue.postpones({ self.presentModal(modal, animated: animated, completion: completion) }) {
      return HierarchyEvent.send(.queue, in: self, subject: modal)
    }
    if modal.links.presenter != nil { raiseException("\(type(of: modal)) is presented already") }
    guard hostWindow != nil else {
      HierarchyEvent.send(.refusal, in: self, subject: modal)
      return warn("cannot present \(type(of: modal)) on \(type(of: self)), which is not in a window")
    }

    let presentation = modal.earlyPresentationController ?? modal.makePresentationController(presenter: self)
    presentation.presenter = self
    modal.earlyPresentationController = nil
    modal.links.presentation = presentation
    modal.links.presenter = self
    modal.links.isBeingPresented = true
    links.presented = modal

    let transition = Transition(from: self, to: modal, animated: animated)
    queue.current = transition
    HierarchyEvent.send(.present, in: self, subject: modal)
    run(transition, in: queue, completion: completion) { [self] in
      modal.loadViewIfNeeded()
      if presentation.presentationStyle.removesPresenter { beginAppearance(false, animated: animated) }
      modal.beginAppearance(true, animated: animated)
      guard animated else { return }
      modal.transitioningDelegate?.animationController(forPresented: modal, presenting: self, source: self)?
        .animateTransition(using: transition)
    } end: { [self] in
      if !isInWindow { endAppearance(animated: animated) }
      modal.endAppearance(animated: animated)
      modal.links.isBeingPresented = false
    }
  }

  func dismissModal(animated: Bool, completion: (() -> Void)?) {
    let queue = modalTransitions
    if queue.visible == nil { queue.current?.finishEarly() }
    if queue.postpones({ self.dismissModal(animated: animated, completion: completion) }) { return }
    guard let presenter = links.presented != nil ? self : links.presenter else {
      later { completion?() }
      return
    }
    presenter.dismissModalsAbove(animated: animated, interactive: false, completion: completion)
  }

  func dismissModalsAbove(animated: Bool, interactive: Bool, completion: (() -> Void)?) {
    let queue = modalTransitions
    let modals: [UIViewController] = modalsAbove
    let transition = Transition(from: modals.last, to: self, animated: animated, interactive: interactive)
    for modal in modals { modal.links.isBeingDismissed = true }
    queue.current = transition
    HierarchyEvent.send(.dismiss, in: self, subject: modals.first)
    run(transition, in: queue, completion: completion) { [self] in
      for modal in modals.reversed() { modal.beginAppearance(false, animated: animated) }
      if hostWindow != nil { beginAppearance(true, animated: animated) }
      if !animated { unlink(modals) }
      guard animated, let top = modals.last else { return }
      top.transitioningDelegate?.animationController(forDismissed: top)?.animateTransition(using: transition)
    } end: { [self] in
      guard !transition.isCancelled else { return restore(modals) }
      for modal in modals.reversed() { modal.endAppearance(animated: animated) }
      endAppearance(animated: animated)
      if animated { unlink(modals) }
      for modal in modals { modal.links.isBeingDismissed = false }
    }
  }

  /// Ends a swipe on the sheet that this controller presents.
  func endSheetSwipe(cancelled: Bool) {
    guard let transition = modalTransitions.current, transition.isInteractive else { return }
    transition.endInteraction(cancelled: cancelled)
    later { transition.finishEarly() }
  }

  private func restore(_ modals: [UIViewController]) {
    for modal in modals { modal.links.isBeingDismissed = false }
    HierarchyEvent.send(.restore, in: self, subject: modals.first)
    modals.last?.beginAppearance(true, animated: true)
    modals.last?.endAppearance(animated: true)
  }

  private func unlink(_ modals: [UIViewController]) {
    links.presented = nil
    for modal in modals {
      modal.links.presented = nil
      modal.links.presenter = nil
      modal.links.presentation = nil
    }
  }

  /// An unanimated transition begins at once and lets the next call end it. Its completion still comes later.
  private func run(
    _ transition: Transition, in queue: TransitionQueue, completion: (() -> Void)?,
    begin: @escaping @MainActor () -> Void, end: @escaping @MainActor () -> Void
  ) {
    guard transition.isAnimated else {
      transition.isBlocking = true
      begin()
      transition.isBlocking = false
      transition.remainingWork = {
        end()
        queue.finish(transition)
      }
      return later {
        transition.finishEarly()
        completion?()
      }
    }
    transition.remainingWork = {
      end()
      queue.finish(transition, then: transition.isCancelled ? nil : completion)
    }
    later { [self] in
      begin()
      transition.runAnimations()
      if !transition.initiallyInteractive { later { transition.finishEarly() } }
    }
  }

  private func makePresentationController(presenter: UIViewController?) -> UIPresentationController {
    if modalPresentationStyle == .custom,
      let custom = transitioningDelegate?.presentationController(
        forPresented: self, presenting: presenter, source: presenter ?? self)
    {
      return custom
    }
    if modalPresentationStyle.isSheet {
      return UISheetPresentationController(presentedViewController: self, presenting: presenter)
    }
    return modalPresentationStyle == .popover
      ? UIPopoverPresentationController(presentedViewController: self, presenting: presenter)
      : UIPresentationController(presentedViewController: self, presenting: presenter)
  }
}
