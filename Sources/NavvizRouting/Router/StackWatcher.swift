import PortableUIKit

/// Runs a closure, once, for each watched screen that leaves a stack.
///
/// It compares its list with the stack and never reads the transition's `from`, which names only one of the screens
/// that a long pop removes and none after an unanimated one.
@MainActor
final class StackWatcher {
  private struct Entry {
    weak var screen: UIViewController?
    /// False while UIKit has put the push off until a transition ends.
    var hasArrived: Bool = false
    let completion: (() -> Void)?
  }

  private weak var stack: UINavigationController?
  private var completions: [Entry] = []
  private var isRecheckDue: Bool = false

  init(stack: UINavigationController) {
    self.stack = stack
  }

  /// Whether a screen can be pushed. If not, says why.
  func accepts(_ screen: UIViewController) -> Bool {
    stack?.accepts(screen, isWaiting: completions.contains { $0.screen === screen && !$0.hasArrived }) ?? false
  }

  func push(_ screen: UIViewController, animated: Bool, completion: (() -> Void)?) {
    sweepIfIdle()
    guard let stack, accepts(screen) else { return }
    stack.pushViewController(screen, animated: animated)
    watch(screen, completion: completion)
  }

  /// Starts watching a screen that UIKit was just asked to show.
  func watch(_ screen: UIViewController, completion: (() -> Void)?) {
    let hasArrived = stack?.viewControllers.contains(screen) == true
    completions.append(Entry(screen: screen, hasArrived: hasArrived, completion: completion))
    if !hasArrived { recheckLater() }
  }

  /// Makes a change that removes screens, and runs their closures at once unless UIKit puts the change off.
  func remove(by change: (UINavigationController) -> [UIViewController]?) {
    guard let stack else { return }
    let wasIdle = stack.transitionCoordinator == nil
    sweepIfIdle()
    // Just after a long pop the old top is still listed, so what the call returned counts too.
    let removed = change(stack) ?? []
    if wasIdle { sweep(excluding: removed) }
    if !wasIdle || removed.isEmpty { recheckLater() }
  }

  /// Sweeps unless a transition is running: a swipe shortens the stack before its outcome is known.
  func sweepIfIdle() {
    if stack?.transitionCoordinator == nil { sweep() }
  }

  /// Runs the closures of the screens that are no longer in the stack, top screen first.
  func sweep(excluding removed: [UIViewController] = [], includesUnarrived: Bool = false) {
    guard !completions.isEmpty else { return }
    let screens = (stack?.viewControllers ?? []).filter { !removed.contains($0) }
    var kept: [(position: Int, entry: Entry)] = []
    var gone: [Entry] = []
    for var entry in completions {
      if let position = entry.screen.flatMap(screens.firstIndex) {
        entry.hasArrived = true
        kept.append((position, entry))
      } else if entry.hasArrived || includesUnarrived {
        gone.append(entry)
      } else {
        kept.append((.max, entry))
      }
    }
    completions = kept.sorted { $0.position < $1.position }.map(\.entry)
    for entry in gone.reversed() { finish(entry) }
  }

  /// Runs every closure, for a stack that has left as a whole.
  func finishAll() {
    let all = completions
    completions = []
    for entry in all.reversed() { entry.completion?() }
  }

  private func finish(_ entry: Entry) {
    if let screen = entry.screen { Departures.announce(screen) }
    entry.completion?()
  }

  /// Looks again once the transitions have ended. A change that was put off may run outside a window, or be dropped,
  /// and then no callback comes.
  private func recheckLater() {
    guard !isRecheckDue else { return }
    isRecheckDue = true
    let recheck: @MainActor () -> Void = { [weak self] in
      Task { @MainActor in
        guard let self else { return }
        self.isRecheckDue = false
        if self.stack?.transitionCoordinator == nil { self.sweep(includesUnarrived: true) } else { self.recheckLater() }
      }
    }
    if stack?.transitionCoordinator?.animate(alongsideTransition: nil, completion: { _ in recheck() }) != true {
      recheck()
    }
  }
}
