/// A delegate that passes the optional methods it lacks to another, as `forwardingTarget(for:)` does in Objective-C.
@MainActor
package protocol ForwardsOptionalMethods {
  var forwardingTarget: AnyObject? { get }
}

/// Stands in for `responds(to:)`: optional methods are protocol defaults here, and a default says when it ran.
@MainActor
enum OptionalMethods {
  private static var ranDefault: Bool = false

  static func target<Delegate>(of delegate: Any, as _: Delegate.Type) -> Delegate? {
    let target = (delegate as? any ForwardsOptionalMethods)?.forwardingTarget as? Delegate
    if target == nil { ranDefault = true }
    return target
  }

  static func isImplemented(_ call: () -> Void) -> Bool {
    ranDefault = false
    call()
    return !ranDefault
  }
}
