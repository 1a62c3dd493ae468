import Foundation
import NavvizHeap

/// Takes away the holder that a shape has made, and nothing else.
typealias Removal = () -> Void

/// One way to hold an object, with what a search must say of it.
struct Shape {
  let name: String
  /// Each holder's description. An ending in brackets is not required of a release build.
  let holders: [String]
  /// Further holders that have a strong path to the target, and that a search need not list.
  let mayList: [String]
  /// The first holder's hops.
  var path: String?
  var property: String?
  /// False where the counts cannot tell a true holder from a stale pointer.
  var isCertain: Bool = true
  /// The line of the task's `await`, or of the last closure.
  var line: Int?
  var isInCycle: Bool = false
  /// Whether the target itself is tracked, as a screen is and a view model is not.
  var isTracked: Bool = false
  /// A false lead that the types rule out, so that it may not be listed even as uncertain.
  var decoy: String?
  /// Whether only a search of the whole heap can find the holder.
  var needsHeapIndex: Bool = false
  let hold: (Target) -> Removal

  init(
    _ name: String, _ holders: String..., mayList: [String] = [], path: String? = nil, property: String? = nil,
    isCertain: Bool = true,
    line: Int? = nil, isInCycle: Bool = false, isTracked: Bool = false, hold: @escaping (Target) -> Removal
  ) {
    self.name = name
    self.holders = holders
    self.mayList = mayList
    self.path = path
    self.property = property
    self.isCertain = isCertain
    self.line = line
    self.isInCycle = isInCycle
    self.isTracked = isTracked
    self.hold = hold
  }
}

protocol Listener: AnyObject {}

final class Target: Listener, Hashable, @unchecked Sendable {
  var count: Int = 0
  var onChange: (() -> Void)?
  var helper: AnyObject?
  var task: Task<Void, Never>?
  var tasks: [Task<Void, Never>] = []
  var timer: Timer?
  var token: (any NSObjectProtocol)?
  var continuation: CheckedContinuation<Void, Never>?
  var work: DispatchWorkItem?
  var source: (any DispatchSourceTimer)?

  static func == (lhs: Target, rhs: Target) -> Bool { lhs === rhs }
  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
  @inline(never) func run() { use(self) }
}

final class Box<Value>: @unchecked Sendable {
  var value: Value
  init(_ value: Value) { self.value = value }
}

/// An object that the searches take for a screen.
class Screen {
  var model: AnyObject?
}

/// The screens that are tracked. It holds them out of any search's sight, as a window's hierarchy does.
enum Tracked {
  nonisolated(unsafe) static var addresses: Set<UInt> = []

  static func add<Object: Screen>(_ screen: Object) -> Removal {
    let reference: Unmanaged<Object> = Unmanaged.passRetained(screen)
    addresses.insert(address(screen))
    return {
      addresses.remove(UInt(bitPattern: reference.toOpaque()))
      reference.release()
    }
  }
}

func address(_ object: AnyObject) -> UInt { UInt(bitPattern: ObjectIdentifier(object)) }

/// Keeps the optimiser from dropping a capture.
@inline(never) @_optimize(none)
func use<Value>(_ value: Value) {}

/// Keeps the optimiser from folding a constant into a closure.
@inline(never) @_optimize(none)
func opaque<Value>(_ value: Value) -> Value { value }

/// Polls for up to 20 seconds, since another thread has to act and the machine may be busy.
func eventually(_ condition: () -> Bool) -> Bool {
  let deadline = Date() + 20
  while !condition() {
    if Date() > deadline { return false }
    usleep(2_000)
  }
  return true
}

var isDebugBuild: Bool { _isDebugAssertConfiguration() }
