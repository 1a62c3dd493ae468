import CNavvizRuntimeHooks
import NavvizHeap
import NavvizTrace

/// What the Swift runtime's hooks tell of the app and its tests.
package enum RuntimeHooks {
  /// Has the accesses of the app and its tests reported, for as long as it lives.
  final class Subscription: Sendable {
    init() { navviz_start_listening() }
    deinit { navviz_stop_listening() }
  }

  private static let heardClasses: Locked<[ObjectIdentifier: Bool]> = Locked([:])

  static func install() {
    navviz_set_access_listener(
      { FunctionTable.isAppCode(at: $0) },
      { access, address in
        if access == .read || access == .write { StatedRouters.shared.willAccess(address) }
        Recorder.shared.runningTimeline?.recordAccess(access, at: address)
      })
  }

  /// Has `wrap` given the storage of each test that Swift Testing discovers.
  package static func wrapTests(with wrap: @convention(c) (UnsafeMutableRawPointer) -> Void) {
    navviz_set_test_wrapper(wrap)
  }

  /// Whether the hook that `wrapTests` relies on sees a function store a test.
  package static func seeTest(storedBy store: @convention(c) () -> Void) -> Bool { navviz_can_wrap_tests(store) }

  /// Whether the hooks see a function load a weak reference, read, write and allocate, as it must do.
  package static func seeEveryAccess(madeBy work: @convention(c) () -> Void) -> Bool {
    let kinds: [NavvizAccess] = [.weakLoad, .read, .write, .allocation]
    let seen: UInt32 = navviz_accesses_made_by(work)
    return kinds.allSatisfy { seen & 1 << $0.rawValue != 0 }
  }

  /// Whether a class is in the image that has the hooks. A host app or a framework calls the runtime directly.
  package static func hearCode(of type: AnyClass) -> Bool {
    heardClasses.withLock { known in
      let isHeard: Bool = known[ObjectIdentifier(type)] ?? HeapReader.isInSameImage(type, as: Subscription.self)
      known[ObjectIdentifier(type)] = isHeard
      return isHeard
    }
  }

  /// Notes the objects that are made from now on with a `TrackedObject.order`.
  static func setTime(to order: Int) { navviz_set_birth_time(UInt32(truncatingIfNeeded: order)) }

  /// Makes sure that a new object at the same address will be told from this object.
  static func watchAddress(of object: NearObject) { navviz_watch_births(object.address) }

  /// Whether an object was made before or after an order. Nil if the hooks cannot tell.
  static func age(of object: NearObject, against order: Int) -> DependentAge? {
    var isExact: Bool = false
    let latest = Int(navviz_birth_time(object.address, object.typeAddress, &isExact))
    if latest == 0 { return nil }
    return latest < order ? .older : isExact ? .newer : nil
  }
}
