import CNavvizRuntimeHooks
import NavvizHeap

/// The types of router whose places a test target has stated, and their instances that have yet to be told of them.
///
/// Places cannot be read before an initializer has ended, and nothing says when that is. So an instance waits until
/// code outside its initializer first uses one of its properties or makes a coordinator, or a driver asks for it.
package final class StatedRouters: Sendable {
  private struct Statement {
    let isMock: Bool
    let make: (AnyObject) -> Void
  }

  private struct State {
    var statements: [ObjectIdentifier: Statement] = [:]
    var waiting: [(router: WeakHandle, test: ObjectIdentifier?)] = []
    var subscription: Discovery.Subscription?
  }

  package static let shared = StatedRouters()

  private let state: Locked<State> = Locked(State())
  private let watch = AccessWatch()

  /// Has `statement` called for each instance of a class or its subclasses, also in a test that is not recorded.
  package func add(_ type: AnyClass, isMock: Bool, statement: @escaping (AnyObject) -> Void) {
    Recorder.start()
    let subscription = Discovery.Subscription()
    let isNew: Bool = state.withLock { state in
      state.subscription = subscription
      return state.statements.updateValue(Statement(isMock: isMock, make: statement), forKey: ObjectIdentifier(type))
        == nil
    }
    if isNew { navviz_forget_classes() }
  }

  func has(_ type: AnyClass) -> Bool { statement(for: type) != nil }

  func isCoordinator(_ type: AnyClass) -> Bool { statement(for: type)?.isMock == false }

  func recordAllocation(of router: AnyObject) {
    let test: ObjectIdentifier? = Recorder.shared.runningTimeline.map(ObjectIdentifier.init)
    state.withLock { $0.waiting = $0.waiting.filter { !$0.router.isFreed } + [(WeakHandle(router), test)] }
    watch.add(router)
  }

  /// Called before the app or a test uses a property.
  func willAccess(_ address: UInt) {
    guard let accessed = watch.router(around: address) else { return }
    stateWaiting { router, _ in NavvizRecorder.address(of: router) == accessed }
  }

  /// States the running test's routers, and an object that was made before its type was stated.
  package func stateAll(and root: AnyObject? = nil) {
    guard state.withLock({ !$0.statements.isEmpty }) else { return }
    let running: ObjectIdentifier? = Recorder.shared.runningTimeline.map(ObjectIdentifier.init)
    stateWaiting { _, test in test == running }
    guard let root, let statement = statement(for: type(of: root)), !Recorder.shared.isRouter(root) else { return }
    statement.make(root)
  }

  private func stateWaiting(where isWanted: (AnyObject, _ test: ObjectIdentifier?) -> Bool) {
    let wanted: [AnyObject] = state.withLock(\.waiting).compactMap { entry in
      entry.router.object.flatMap { isWanted($0, entry.test) ? $0 : nil }
    }
    for router in wanted where Recorder.shared.hasFinishedInitializer(of: router) {
      state.withLock { $0.waiting.removeAll { $0.router.object === router } }
      watch.watch(state.withLock { $0.waiting.compactMap(\.router.object) })
      statement(for: type(of: router))?.make(router)
    }
  }

  private func statement(for type: AnyClass) -> Statement? {
    let statements: [ObjectIdentifier: Statement] = state.withLock(\.statements)
    guard !statements.isEmpty else { return nil }
    return sequence(first: type, next: _getSuperclass).lazy.compactMap { statements[ObjectIdentifier($0)] }.first
  }
}
