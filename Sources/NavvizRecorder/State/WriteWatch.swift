/// Tells when code is about to write to a router that announces nothing, so that a screen which comes and goes before
/// navigation settles is still seen. It can be asked on any thread.
final class WriteWatch: Sendable {
  /// More than a router's own properties take. A write to a neighbour only costs a reading.
  private static let routerSize: UInt = 512

  private let state: Locked<(routers: [UInt], subscription: RuntimeHooks.Subscription?)> = Locked(([], nil))

  func watch(_ routers: [UInt]) {
    state.withLock { $0 = (routers, routers.isEmpty ? nil : $0.subscription ?? RuntimeHooks.Subscription()) }
  }

  func isWatching(_ address: UInt) -> Bool {
    state.withLock { $0.routers.contains { address &- $0 < Self.routerSize } }
  }
}
