import Foundation

/// State that can be reached only with its lock held. The standard library's `Mutex` needs iOS 18.
package final class Locked<State>: @unchecked Sendable {
  private let lock = NSRecursiveLock()
  private var isHeld: Bool = false
  private var state: State

  package init(_ state: State) {
    self.state = state
  }

  /// Runs `body` with the lock held. Nothing that `body` calls may ask for the same lock.
  package func withLock<Result>(_ body: (inout State) -> Result) -> Result {
    lock.lock()
    defer { lock.unlock() }
    isHeld = true
    defer { isHeld = false }
    return body(&state)
  }

  /// Runs `body` with the lock held, unless this thread holds it already.
  func withLockUnlessReentered(_ body: (inout State) -> Void) {
    lock.lock()
    defer { lock.unlock() }
    if !isHeld { withLock(body) }
  }
}
