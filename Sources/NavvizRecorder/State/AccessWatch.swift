import NavvizHeap

/// Tells when code is about to touch a router that announces nothing, so that a screen which comes and goes before
/// navigation settles is still seen. It can be asked on any thread.
final class AccessWatch: Sendable {
  private let state: Locked<(routers: [Range<UInt>], subscription: RuntimeHooks.Subscription?)> = Locked(([], nil))

  func watch(_ routers: [AnyObject]) {
    let extents: [Range<UInt>] = routers.map(Self.extent)
    state.withLock { $0 = (extents, extents.isEmpty ? nil : $0.subscription ?? RuntimeHooks.Subscription()) }
  }

  func add(_ router: AnyObject) {
    let extent: Range<UInt> = Self.extent(of: router)
    state.withLock { $0 = ($0.routers + [extent], $0.subscription ?? RuntimeHooks.Subscription()) }
  }

  /// The address of the watched router that has a property at an address.
  func router(around address: UInt) -> UInt? {
    state.withLock { $0.routers.first { $0.contains(address) }?.lowerBound }
  }

  private static func extent(of router: AnyObject) -> Range<UInt> {
    address(of: router)..<address(of: router) + UInt(HeapReader.instanceSize(of: router))
  }
}
