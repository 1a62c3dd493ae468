import NavvizHeap

/// How the controllers were made that no test has shown yet.
final class ControllerCreations {
  struct Creation {
    let stack: CallStack
    /// When it was made, among the orders of tracked objects.
    let order: Int
    /// A coordinator that the same method had just made, and had not stored yet.
    let companion: TrackedObject?
  }

  /// A controller that this many others have followed, unshown, is forgotten in time.
  private static let generationSize: Int = 2_048

  // A new controller replaces the entry of the freed controller whose address it has.
  private var recent: [UInt: Creation] = [:]
  private var older: [UInt: Creation] = [:]

  func add(_ creation: Creation, ofControllerAt address: UInt) {
    if recent.count == Self.generationSize {
      older = recent
      recent = [:]
    }
    recent[address] = creation
  }

  func take(at address: UInt) -> Creation? {
    let old = older.isEmpty ? nil : older.removeValue(forKey: address)
    return recent.removeValue(forKey: address) ?? old
  }
}
