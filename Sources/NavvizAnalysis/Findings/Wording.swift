import NavvizTrace

// Every sentence about a leak is here, so that the terminal, the pictures and a failing test agree.

extension Leak {
  /// The path from the holder to the subject.
  package var pathText: String {
    path.isEmpty ? "held from outside" : (path.map(\.label) + [displayName]).joined(separator: " → ")
  }

  /// The lines of the path's closures and tasks, and those at which the flow began, apart from `site`.
  package var places: [(site: SourceSite, text: String)] {
    let hops: [(SourceSite, String)] = path.compactMap { hop in
      hop.site.map { ($0, hop.holder?.isTask == true ? "the task waits here" : hop.label) }
    }
    let opening: [(SourceSite, String)] = openingSite.map { [($0, "its flow was opened here")] } ?? []
    // The clean-up that an orphan lacks is often a completion of the call that showed its screen.
    let showingSite: SourceSite? = kind == .orphaned && firstScreenSite != openingSite ? firstScreenSite : nil
    let showing: [(SourceSite, String)] = showingSite.map { [($0, "its first screen was shown here")] } ?? []
    return (hops + opening + showing).filter { $0.0 != site }
  }

  package var headline: String {
    let suspect = suspectIndex.map { path[$0] }
    let holder = path.prefix((suspectIndex ?? -1) + 1).last { !$0.isClosure }?.description ?? "a closure"
    if let outside { return "\(displayName) \(outside.isCertain ? "is" : "may be") held by \(Self.name(of: outside))" }
    return switch kind {
    case .releasedEarly: "\(displayName) was freed while \(path[0].type) still points to it"
    case .orphaned: "\(displayName) is still held by \(suspect?.isClosure == true ? "a closure in " : "")\(holder)"
    case .accumulating: "\(displayName) piles up in \(holder)"
    case .retained where path.isEmpty:
      "\(displayName) is held from outside after its \(isAtTestEnd ? "test" : "screen has left")"
    case .retained where !isCycle:
      "\(displayName) is still held by \(suspect?.isClosure == true ? "a closure in " : "")\(holder)"
    case .retained: "\(displayName) is kept alive by a cycle through \(holder)"
    }
  }

  private static func name(of outside: OutsideReference) -> String {
    let name =
      switch outside.kind {
      case .global, nil: outside.path[0].description
      case .streamTask: "a task that loops over a stream"
      case .sleepingTask: "a sleeping task"
      case .continuationTask: "a task whose continuation nobody resumes"
      case .task: "a suspended task"
      case .timer, .invalidTimer: "a timer"
      case .observer: "a notification observer"
      case .dispatchBlock: "a dispatch block that has not run"
      case .cycle: "closures or objects that hold one another"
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

  /// The usual fix for this kind of holder.
  package var fix: String {
    guard let index = suspectIndex else {
      return "Look for a timer, a notification observer, a running task or a static variable that holds it, and end "
        + "that or capture it weakly."
    }
    let suspect = path[index]
    if kind != .releasedEarly, suspect.function?.hasPrefix("method reference") == true {
      return "A method that is passed as a value holds its object. Pass a closure that captures \(displayName) weakly."
    }
    if let outside, let fix = fix(for: outside, suspect: suspect) { return fix }
    if kind == .orphaned, !suspect.isClosure, let fix = fix(forExitFrom: exitSource, suspect: suspect) { return fix }
    switch kind {
    case .releasedEarly:
      return "Keep it in its parent until its last screen has left, and clean up in didShow: willShow also comes for a "
        + "swipe that is cancelled."
    case .accumulating where suspect.isUIKit: return "Call removeFromParent() on the old child, or show that one again."
    case .accumulating: return "Reuse the one that exists, or remove it from \(suspect) before adding the next."
    case _ where suspect.isPresentation: return "Dismiss the modal before its presenter leaves, as in a root swap."
    case _ where suspect.isClosure:
      return "Capture \(displayName) weakly in that closure, or clear the closure when the flow ends."
    case .retained where suspect.isCollection && !isCycle: return "Remove it from \(suspect) when its screen leaves."
    case .retained: return "Make \(suspect) weak, or clear it when the flow ends."
    case .orphaned where wasRefused:
      return
        "Add the flow only if nothing is presented yet, or remove it from \(suspect) when its screen does not appear."
    case .orphaned where delegateChange != nil:
      return "Leave the router as the stack's delegate, and have it forward the callbacks that others need."
    case .orphaned where suspect.isCollection:
      return "Remove it from \(suspect) on every exit, the user's too: in the push's completion, didShow or "
        + "presentationControllerDidDismiss."
    case .orphaned: return "Clear \(suspect) when the flow's last screen leaves, or make it weak."
    }
  }

  private func fix(forExitFrom source: Exit.Source, suspect: Hop) -> String? {
    let release: String = suspect.isCollection ? "Remove it from \(suspect)" : "Clear \(suspect)"
    switch source {
    case .uikit: return nil
    case .mockRouter:
      return "\(release) in the completion that is passed to the router, which also runs when the user leaves."
    case .state(let isOwnedByTiming):
      let otherOwner: String =
        " If that screen was not its own, as for a flow made ahead of use, give the place an `owner` closure."
      return
        "\(release) in the didSet of the path or sheet, for every screen that left: SwiftUI only writes the binding. "
        + "If a view's onDismiss does that, declare it with the place's `onDismiss` or `onPop`."
        + (isOwnedByTiming ? otherOwner : "")
    }
  }

  private func fix(for outside: OutsideReference, suspect: Hop) -> String? {
    let property: String? = outside.property.map { "`\($0)`" }
    let notInDeinit = "when the screen leaves: deinit cannot run while it is held."
    return switch outside.kind {
    case nil: nil
    case .global where suspect.isClosure:
      "Capture \(displayName) weakly in that closure, or unsubscribe when the flow ends."
    case .global: "Remove it from \(suspect) when the flow ends, or have that hold it weakly."
    case .streamTask:
      "Capture self weakly and unwrap it inside the loop, or cancel \(property ?? "the task") \(notInDeinit)"
    case .sleepingTask, .task:
      "Do not keep self across that await, or cancel \(property ?? "the task") \(notInDeinit)"
    case .continuationTask: "Resume \(property ?? "the continuation") on every exit, the user's too."
    case .timer, .invalidTimer:
      "Capture \(displayName) weakly in the timer's block, or invalidate \(property ?? "the timer") \(notInDeinit)"
    case .observer:
      "Capture \(displayName) weakly in the observer's block, or pass \(property ?? "its token") to removeObserver \(notInDeinit)"
    case .dispatchBlock:
      "Capture \(displayName) weakly in that block. A block keeps its captures until it runs, even if cancelled."
    case .cycle: "Break that cycle when the flow ends, as by setting a closure that calls itself to nil."
    }
  }
}
