import NavvizHeap
import NavvizTrace
import PortableUIKit

// What UIKit and the driver say, on the main thread.
extension Recorder {
  enum News {
    case action(Step.Action)
    /// The subject will arrive once a transition ends.
    case queue
    /// Callbacks are due, or being delivered.
    case progress
  }

  @MainActor
  func hear(_ news: News, in container: UIResponder, subject: UIViewController?) {
    guard WeakHandle.canRefer(to: Unmanaged.passUnretained(container).toOpaque()) else { return }
    if let subject, !WeakHandle.canRefer(to: Unmanaged.passUnretained(subject).toOpaque()) { return }
    exclusively {
      switch news {
      case .progress:
        liveNode(at: address(of: container))?.timeline?.stir()
      case .queue:
        guard let subject, let timeline = timeline(staging: container) else { return }
        timeline.expect(subject, in: container, site: callSite)
      case .action(let action):
        guard let timeline = timeline(staging: container) else { return }
        var step = Step(action, site: callSite)
        if let actor = calls.last?.actor, actor.timeline === timeline, [.push, .setStack, .present].contains(action) {
          step.actor = actor.id
        }
        if let gesture = pendingGesture, [.pop, .dismiss, .selectTab].contains(action) {
          (step.gesture, step.site, pendingGesture) = (gesture.kind, gesture.site, nil)
        }
        if action == .selectTab { step.label = subject?.tabTitle }
        if step.label == nil, let top = (subject as? UINavigationController)?.topViewController {
          step.label = name(of: top)
        }
        timeline.record(step, subject: subject)
      }
    }
  }

  /// Gives the step that `body` causes to the user. A tap is a step of its own, since the app decides what follows.
  @MainActor
  package func perform(
    _ gesture: Gesture, label: String? = nil, in window: UIWindow, site: SourceSite?, _ body: () -> Void
  ) {
    exclusively {
      guard let timeline = timeline(staging: window) else { return }
      if gesture == .tap {
        timeline.record(Step(.tap, gesture: .tap, label: label?.limitedForTrace, site: site))
      } else {
        pendingGesture = (gesture, site)
      }
    }
    body()
    exclusively { pendingGesture = nil }
  }

  /// The timeline in which a window is on stage.
  @MainActor
  package func timeline(of window: UIWindow) -> Timeline? {
    var found: Timeline?
    exclusively { found = timeline(staging: window) }
    return found
  }

  /// Finds the timeline for a container, and makes the container and everything around it known there.
  @MainActor
  private func timeline(staging container: UIResponder) -> Timeline? {
    var chain: [AnyObject] = [container]
    if var outermost = container as? UIViewController {
      while let host = outermost.parent ?? outermost.presentingViewController {
        chain.insert(host, at: 0)
        outermost = host
      }
      if let window = outermost.hostWindow { chain.insert(window, at: 0) }
    }
    guard let timeline = timeline(for: chain) else { return nil }
    timeline.noteFreed()
    for object in chain { _ = timeline.node(for: object) }
    return timeline
  }
}
