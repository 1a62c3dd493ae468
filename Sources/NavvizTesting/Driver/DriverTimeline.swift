import NavvizRecorder
import PortableUIKit

/// Finds the timeline in which a driver's app is recorded.
///
/// Only the recorder knows where routers keep their screens. So if the test is not recorded and the app may have such
/// a router, this begins a timeline that nobody judges, and a gesture does the same with and without `navviz record`.
@MainActor
final class DriverTimeline {
  /// The timeline that was found last.
  private(set) var current: Timeline?
  private var own: Timeline?

  deinit { own?.finish(outcome: .unknown) }

  func update(window: UIWindow) {
    StatedRouters.shared.stateAll()
    current = Recorder.shared.timeline(of: window)
    guard current == nil, Recorder.shared.hasUnrecordedRouters else { return }
    beginOwn()
    current?.add(window)
  }

  func update(root: AnyObject) {
    StatedRouters.shared.stateAll(and: root)
    current = Recorder.shared.timeline(ofRouterIn: root) ?? own
    if current == nil { beginOwn() }
    current?.drive(root)
  }

  private func beginOwn() {
    Recorder.start()
    own = own ?? Recorder.shared.beginTimeline(named: "", lifespan: .unjudged, isJournaled: false)
    current = own
  }
}
