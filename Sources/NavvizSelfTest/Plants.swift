import Foundation

// The objects that navviz plants in a process to try its mechanisms on. This module is compiled as an app's code is.

/// An instance that Swift allocates.
package final class SwiftPlant: Sendable {
  package init() {}
}

/// An instance that Objective-C allocates and counts, where there is that runtime.
package final class FoundationPlant: NSObject {}

/// Has a property of each kind that screens have, after a base class of Foundation.
final class ScreenPlant: NSObject {
  enum State {
    case first(FoundationPlant)
    case second(SwiftPlant)
  }

  var list: [SwiftPlant] = []
  weak var delegate: SwiftPlant?
  var state: State?
  var onDone: (() -> Void)?
}

func address(of object: AnyObject) -> UInt { UInt(bitPattern: ObjectIdentifier(object)) }
