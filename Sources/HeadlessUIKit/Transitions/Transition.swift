/// One run from a controller to another, as its coordinator and as the context of a custom animator.
@MainActor
final class Transition: NSObject, UIViewControllerTransitionCoordinator, UIViewControllerContextTransitioning {
  typealias Handler = (any UIViewControllerTransitionCoordinatorContext) -> Void

  var from: UIViewController?
  var to: UIViewController?
  var isAnimated: Bool
  /// Whether other changes must wait for this one. An unanimated transition blocks only inside its callbacks.
  var isBlocking: Bool
  private(set) var initiallyInteractive: Bool
  private(set) var isInteractive: Bool
  private(set) var isCancelled: Bool = false
  lazy var containerView = UIView()
  /// The custom animator of a push or pop, until it has run.
  var animator: (any UIViewControllerAnimatedTransitioning)?
  /// The stack to put back if an interactive push or pop is cancelled.
  var stackToRestore: [UIViewController] = []
  /// What is left to do, for a transition that another call may finish early.
  var remainingWork: (() -> Void)?

  private var animations: [Handler] = []
  private var completions: [Handler] = []
  private var interactionHandlers: [Handler] = []

  init(from: UIViewController?, to: UIViewController?, animated: Bool, interactive: Bool = false) {
    self.from = from
    self.to = to
    isAnimated = animated
    isBlocking = animated
    initiallyInteractive = interactive
    isInteractive = interactive
    super.init()
    if animated { CATransaction.join(self) }
  }

  var transitionWasCancelled: Bool { isCancelled }
  var transitionDuration: TimeInterval { 0 }

  func viewController(forKey key: UITransitionContextViewControllerKey) -> UIViewController? {
    key == .from ? from : to
  }

  func view(forKey key: UITransitionContextViewKey) -> UIView? { (key == .from ? from : to)?.view }
  func finalFrame(for vc: UIViewController) -> CGRect { containerView.bounds }

  // A transition ends after a fixed number of turns, so an animator that never reports back cannot hang a test.
  func completeTransition(_ didComplete: Bool) {}

  func animate(alongsideTransition animation: Handler?, completion: Handler?) -> Bool {
    if let animation { animations.append(animation) }
    if let completion { completions.append(completion) }
    return true
  }

  func notifyWhenInteractionChanges(_ handler: @escaping Handler) { interactionHandlers.append(handler) }

  func beginInteraction() {
    initiallyInteractive = true
    isInteractive = true
  }

  func endInteraction(cancelled: Bool) {
    isInteractive = false
    isCancelled = cancelled
    run(\.interactionHandlers)
  }

  func runAnimations() { run(\.animations) }

  func runCompletions() {
    runAnimations()
    run(\.completions)
    interactionHandlers = []
  }

  func finishEarly() {
    let work = remainingWork
    remainingWork = nil
    work?()
  }

  private func run(_ list: ReferenceWritableKeyPath<Transition, [Handler]>) {
    while !self[keyPath: list].isEmpty {
      let handler = self[keyPath: list].removeFirst()
      handler(self)
    }
  }
}
