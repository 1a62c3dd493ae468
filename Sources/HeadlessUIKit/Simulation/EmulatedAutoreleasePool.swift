/// Autorelease pools for ``UIKitEmulation/autorelease``. As in Objective-C, each thread has its own.
///
/// On a Mac `autoreleasepool` is the real one and opens none of these, so objects live until the turn ends.
package enum EmulatedAutoreleasePool {
  /// One thread's open pools, outermost first.
  private final class PoolStack {
    var pools: [[AnyObject]] = []
  }

  static let isEnabled: Bool = UIKitEmulation.autorelease.isEnabled

  private static let threadKey: String = "HeadlessUIKit.autoreleasePools"
  /// The main run loop's own pool, which drains after the current turn.
  @MainActor private static var runLoopPool: [AnyObject] = []

  private static var current: PoolStack {
    if let stack = Thread.current.threadDictionary[threadKey] as? PoolStack { return stack }
    let stack = PoolStack()
    Thread.current.threadDictionary[threadKey] = stack
    return stack
  }

  /// Keeps objects alive until the innermost pool drains.
  @MainActor
  package static func autorelease(_ objects: [AnyObject]) {
    guard isEnabled, !objects.isEmpty else { return }
    let stack: PoolStack = current
    guard stack.pools.isEmpty else {
      stack.pools[stack.pools.count - 1] += objects
      return
    }
    if runLoopPool.isEmpty { DispatchQueue.main.async { drainRunLoopPool() } }
    runLoopPool += objects
  }

  /// Opens a pool.
  static func push() { current.pools.append([]) }

  /// Drains the innermost pool.
  static func pop() {
    // Released after the list has changed, since a `deinit` may open a pool of its own.
    let drained: [AnyObject]? = current.pools.popLast()
    withExtendedLifetime(drained) {}
  }

  @MainActor
  private static func drainRunLoopPool() {
    let drained: [AnyObject] = runLoopPool
    runLoopPool = []
    withExtendedLifetime(drained) {}
  }
}
