import CNavvizRuntimeHooks
import Foundation
import NavvizHeap

/// Keeps an app's roots alive past a test's body, so that what is overdue can be judged beside a live app.
///
/// This is the one place where the recorder holds what it watches, and a test must not be able to tell. So whenever the
/// test's code is about to look at something after a root has lost an owner, the keeper **probes**: it lets go of the
/// roots and takes them again. If the test has dropped its app, the app dies there.
final class AppKeeper: Sendable {
  /// Called on the main thread, with the function that lets the app die.
  typealias AppEndRecorder = @Sendable (AccessSource, () -> Void) -> Void

  private struct Root {
    let object: Unmanaged<AnyObject>
    /// The number of its owners at the last probe. It cannot have been dropped while it has no fewer.
    var ownerCount: Int = .max

    var currentOwnerCount: Int { navviz_owner_count(object.toOpaque()) }
  }

  private struct State {
    var roots: [Root] = []
    var isProbing: Bool
    /// Nil unless there are roots to probe.
    var subscription: RuntimeHooks.Subscription?
    var isTimerRunning: Bool = false
  }

  /// A test that awaits a `deinit` runs no code, so a timer probes for it.
  private static let tick: DispatchTimeInterval = .milliseconds(100)

  private let state: Locked<State>
  private let recordAppEnd: AppEndRecorder
  /// The priority of the test's task, which makes the keeper.
  private let priority: TaskPriority = Task.currentPriority

  init(probes: Bool, recordAppEnd: @escaping AppEndRecorder) {
    state = Locked(State(isProbing: probes))
    self.recordAppEnd = recordAppEnd
  }

  deinit { _ = keep([]) }

  var isKeeping: Bool { state.withLock { !$0.roots.isEmpty } }

  /// Replaces the roots, and returns the old roots. The caller releases them where the app's `deinit`s may run.
  func keep(_ objects: [AnyObject]) -> [AnyObject] {
    state.withLock { state in
      guard !state.roots.elementsEqual(objects, by: { $0.object.takeUnretainedValue() === $1 }) else { return [] }
      let old: [AnyObject] = state.roots.map { $0.object.takeRetainedValue() }
      state.roots = objects.map { Root(object: .passRetained($0)) }
      updateSubscription(&state)
      return old
    }
  }

  /// Says that the test's body has returned, so that the app now stays until the roots are replaced.
  func stopProbing() {
    state.withLock { state in
      state.isProbing = false
      updateSubscription(&state)
    }
  }

  private func updateSubscription(_ state: inout State) {
    let isNeeded: Bool = state.isProbing && !state.roots.isEmpty
    state.subscription = isNeeded ? state.subscription ?? RuntimeHooks.Subscription() : nil
    guard isNeeded, !state.isTimerRunning else { return }
    state.isTimerRunning = true
    scheduleTick(after: nil)
  }

  // MARK: Probing

  var hasLostAnOwner: Bool {
    state.withLock { $0.subscription != nil && $0.roots.contains { $0.currentOwnerCount < $0.ownerCount } }
  }

  /// Probes before an access, from any thread.
  func probe(before access: NavvizAccess, by source: AccessSource) {
    if MainThread.isCurrent { return probe(for: source) }
    guard access != .allocation, source != .app else { return }
    // The app must die on the main thread. The main thread may be waiting for the calling thread, so the wait has a
    // limit.
    let done = DispatchSemaphore(value: 0)
    DispatchQueue.main.async {
      self.probe(for: source)
      done.signal()
    }
    if done.wait(timeout: .now() + Self.tick) == .timedOut { recordOwnerCounts() }
  }

  private func probe(for source: AccessSource) {
    let isOnlyOwner: Bool = state.withLock { $0.isProbing && $0.roots.contains { $0.currentOwnerCount == 1 } }
    // The app's own work often runs between the body's return and the moment at which navviz hears of the return.
    if isOnlyOwner, source == .app { return }
    if isOnlyOwner { recordAppEnd(source, releaseAndRetakeRoots) }
    recordOwnerCounts()
  }

  private func releaseAndRetakeRoots() {
    let roots: [Root] = state.withLock { state in
      guard state.isProbing else { return [] }
      defer { state.roots = [] }
      return state.roots
    }
    guard !roots.isEmpty else { return }
    let handles: [WeakHandle] = roots.map { WeakHandle($0.object.takeUnretainedValue()) }
    UIKitObserver.withAutoreleasePool { for root in roots { root.object.release() } }
    state.withLock { state in
      // A `deinit` may have led the recorder to choose new roots.
      if state.roots.isEmpty { state.roots = handles.compactMap(\.object).map { Root(object: .passRetained($0)) } }
      updateSubscription(&state)
    }
  }

  private func recordOwnerCounts() {
    state.withLock { state in
      for index in state.roots.indices { state.roots[index].ownerCount = state.roots[index].currentOwnerCount }
    }
  }

  private func scheduleTick(after last: Standstill?) {
    DispatchQueue.main.asyncAfter(deadline: .now() + Self.tick) { [weak self] in
      guard let self else { return }
      let counts: [Int]? = state.withLock { state in
        state.isTimerRunning = state.subscription != nil
        return state.isTimerRunning ? state.roots.map(\.currentOwnerCount) : nil
      }
      guard let counts else { return }
      guard let last, last.ownerCounts == counts else {
        return scheduleTick(after: Standstill(ownerCounts: counts, priority: priority))
      }
      if last.isTestWaiting, hasLostAnOwner { probe(for: .callback) }
      scheduleTick(after: last)
    }
  }
}
