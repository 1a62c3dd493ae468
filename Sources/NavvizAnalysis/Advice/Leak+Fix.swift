import NavvizJudge
import NavvizTrace

// What to do about a leak. Code in a sentence is between backticks.

extension Leak {
  /// The changes that together free the object.
  package var fix: String {
    guard kind != .releasedEarly else { return fixOfEarlyRelease }
    let further: [String] = advice.dropFirst().filter { !$0.isCovered }.map { other in
      "That alone will not free it, so also\(site(of: other).map { ", at \($0)" } ?? ""): \(fix(for: other))"
    }
    return ([fix(for: advice[0])] + further).joined(separator: " ")
  }

  private func fix(for advice: Advice) -> String {
    if let holder = holderInSource {
      let names = KnownHolder.Names(subject: displayName, weakCapture: nil, property: nil)
      return "Its source gives it to \(holder.row.name("")). \(holder.row.cure(names))"
    }
    guard let suspect = advice.suspect, let hop = advice.suspectHop else {
      return "Look for a timer, a notification observer, a running task or a static variable that holds it, and end "
        + "that or capture it weakly."
    }
    if hop.isMethodReference, suspect.kind == .capture {
      return
        "A method that is passed as a value holds its object. Pass a closure that captures \(captured(by: advice).name) weakly."
    }
    if let holder = suspect.knownHolder {
      let property: String? =
        advice.hold.outside?.property
        ?? self.advice.lazy.compactMap { $0.suspect?.knownHolder == holder ? $0.entry?.field : nil }.first
      return holder.row.cure(
        KnownHolder.Names(
          subject: captured(by: advice).name, weakCapture: suspect.kind == .capture ? weakCapture(advice) : nil,
          property: property.map { "`\($0)`" }))
    }
    return switch suspect.kind {
    case .capture: weakCapture(advice) + otherWayOut(ofClosureIn: advice)
    case .collection where kind == .accumulating:
      "Reuse the one that exists, or remove it from `\(hop)` before adding the next."
    case .collection: "Remove it from `\(hop)` \(momentOfExit)"
    case .property: fix(ofProperty: hop, in: advice)
    case .holder:
      "It was given to \(advice.links[suspect.link].holderName), which holds it strongly. Take it back \(momentOfExit) "
        + "Or hand over a proxy that holds it weakly."
    case .hierarchy where hop.isPresentation: "Dismiss the modal before its presenter leaves, as in a root swap."
    case .hierarchy: "Call `removeFromParent()` on the old child, or show that one again."
    }
  }

  // MARK: Closures

  /// What the suspect holds directly, which need not be the leaked object.
  private func captured(by advice: Advice) -> (name: String, isValue: Bool) {
    let position: Int = advice.suspectLink.map { advice.links[$0].range.upperBound } ?? advice.hold.path.count
    guard let next = advice.hold.path[position...].first(where: { !$0.isClosure }) else { return (displayName, false) }
    return (next.type, next.isInline)
  }

  private func weakCapture(_ advice: Advice) -> String {
    let (name, isValue): (String, Bool) = captured(by: advice)
    guard !isValue, advice.suspectHop?.isCollection != true else {
      return
        "That closure captures \(isValue ? "a value of type \(name), which holds" : "a collection with") \(displayName). Capture only what it needs"
    }
    let isSelf: Bool = advice.suspectHop?.authorType == String(name.withoutGenerics.split(separator: ".").last ?? "")
    return "Capture \(name) weakly in that closure" + (isSelf ? ", with `[weak self]`" : "")
  }

  private func otherWayOut(ofClosureIn advice: Advice) -> String {
    guard let keeper = advice.links[..<(advice.suspectLink ?? 0)].last, !keeper.isForeign else {
      return advice.hold.outside?.kind == .cycle ? ", and break the cycle that keeps the closure." : "."
    }
    // Clearing a publisher's list is no way out, since the subscription's token holds the closure too.
    guard !advice.hold.helperHops.contains(keeper.range.lowerBound) else { return "." }
    let hop: Hop = keeper.hops[0]
    if hop.isCollection { return ", or remove the closure from `\(hop)` when the flow ends." }
    return hop.mutability == .constant ? "." : ", or clear `\(hop)` when the flow ends."
  }

  // MARK: Properties

  private func fix(ofProperty hop: Hop, in advice: Advice) -> String {
    guard kind != .accumulating else { return "Reuse the one that exists, or clear `\(hop)` before making the next." }
    let position: Int = advice.suspectLink.map { advice.links[$0].range.lowerBound } ?? 0
    // A child that only its parent's property holds would go at once if that were weak.
    let isOwner: Bool =
      !advice.hold.isCycle && advice.hold.outside == nil && position == 0 && (isCoordinator || exitSource.isState)
    let holdsValue: Bool =
      advice.hold.path.dropFirst(position + 1).first.map { $0.isInline || $0.isInTypeEraser } ?? false
    guard !isOwner, !holdsValue, hop.wrapper == nil else { return "Clear `\(hop)` \(momentOfExit)" }
    return hop.mutability == .constant
      ? "Make `\(hop)` a `weak var`." : "Make `\(hop)` weak, or clear it when the flow ends."
  }

  // MARK: Exits

  /// When an app can clean up, after the exit that really happened.
  private var momentOfExit: String {
    switch exitSource {
    case .mockRouter:
      return "in the completion that is passed to the router, which also runs when the user leaves."
    case .state(let isOwnedByTiming):
      let otherOwner: String =
        " If that screen was not its own, as for a flow made ahead of use, give the place an `owner` closure."
      return "in the `didSet` of the path or sheet, for every screen that left: SwiftUI only writes the binding. "
        + "If a view's `onDismiss` does that, declare it with the place's `onDismiss` or `onPop`."
        + (isOwnedByTiming ? otherOwner : "")
    case .uikit:
      return momentOfExitFromUIKit
    }
  }

  private var momentOfExitFromUIKit: String {
    if let change = delegateChange, exit == .pop {
      return
        "in `didShow`. Leave \(change.from) as the stack's delegate, and have it forward the callbacks that others need."
    }
    return switch exit {
    case .pop: "when its screen is popped, by the user too: in `didShow`, or in a router's pop completion."
    case .setStack: "where the stack's screens are replaced, or in the `didShow` that follows."
    case .dismiss where gesture == .swipeDown:
      "in `presentationControllerDidDismiss`: a swipe down runs none of your own closing code."
    case .dismiss: "in the completion of the `dismiss` that closes it."
    case .setRoot: "where the window's root is replaced. UIKit has no callback for that."
    case .setTabs: "where the tabs are replaced. UIKit has no callback for that."
    case .unembed, .embed: "where its screen is taken out of its container."
    case .hideWindow: "where its window is hidden."
    case .disconnect: "in `sceneDidDisconnect`."
    case .refuse: "when its screen does not appear, or add the flow only if nothing is presented yet."
    default: "when its last screen leaves."
    }
  }

  private var fixOfEarlyRelease: String {
    switch gesture {
    case .cancelledSwipeBack:
      "Clean up in `didShow`: `willShow` and `viewWillDisappear` also come for a swipe that is cancelled."
    case .cancelledSwipeDown:
      "Clean up in `presentationControllerDidDismiss`: the calls before it also come for a swipe that is cancelled."
    default:
      hadParent
        ? "Its parent let go of it while its screen was still up. Remove it only once its last screen has left."
        : "Keep it in its parent until its last screen has left."
    }
  }
}
