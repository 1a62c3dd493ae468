import Foundation
import NavvizRecorder

/// Tries the runtime's hooks on planted objects, from code that is compiled and linked as the tests are.
enum RuntimeHookProof {
  fileprivate final class Planted {
    var count: Int = 0
    weak var swiftObject: Planted?
    weak var foundationObject: NSObject?
  }

  static var holds: Bool {
    guard !Recorder.shared.configuration.disabledHooks.contains(.accesses) else { return false }
    return RuntimeHooks.seeEveryAccess { withExtendedLifetime(Planted(), RuntimeHookProof.access) }
  }

  @inline(never) @_optimize(none)
  fileprivate static func access(_ planted: Planted) {
    planted.swiftObject = planted
    planted.count = planted.count + (planted.swiftObject == nil && planted.foundationObject == nil ? 1 : 0)
  }
}
