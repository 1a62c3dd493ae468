import CNavvizHooks
import NavvizTrace

/// The calls to `NavvizRouting` that are in progress, which tell their steps where they were made and by whom.
final class RouterCalls {
  private var calls: [(site: SourceSite?, actor: TrackedObject?)] = []
  /// The coordinator that has just read its `router` property, and so probably makes the next call.
  private weak var nextActor: TrackedObject?

  var site: SourceSite? { calls.last?.site }
  var actor: TrackedObject? { calls.last?.actor }

  func receive(_ call: NavvizHookCall, objects: ObjectIndex) {
    switch call.kind {
    case .act:
      nextActor = objects.byAddress[UInt(bitPattern: call.subject)]
    case .enterCall:
      calls.append((call.site, nextActor))
      nextActor = nil
    default:
      _ = calls.popLast()
    }
  }

  /// Something else happened after a coordinator read its router, so the next call may be anyone's.
  ///
  /// Routers are called on the main thread. A step elsewhere, such as the end of a parallel test, interrupts no call.
  func forgetNextActor() {
    if nextActor != nil, MainThread.isCurrent { nextActor = nil }
  }
}

extension NavvizHookCall {
  var site: SourceSite? { file.map { SourceSite(file: String(cString: $0), line: line) } }
}
