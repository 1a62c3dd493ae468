import Foundation
import NavvizHeap

/// The untracked objects whose initializers made a test's root coordinators, as an app's container of services may.
///
/// Such an object is part of the app. If it went with the test's body, it would cancel what it holds, and so hide a
/// leak.
struct AppBuilders {
  /// An object must not be retained while its initializer may still fail.
  private var beingMade: [WeakHandle] = []
  private var made: [WeakHandle] = []

  var objects: [AnyObject] { made.compactMap(\.object) }

  /// - Parameter testName: Tells the instance of a Swift Testing suite, whose properties are the test's own.
  mutating func add(initializing frames: [AppFrame], testName: String, heap: HeapReader) {
    for frame in frames where frame.call.isDesignatedInitializer {
      guard let type: AnyClass = heap.swiftClass(ofObjectAt: frame.receiver), frame.call.isMember(of: type),
        !testName.contains("\(type)/"), let pointer = UnsafeRawPointer(bitPattern: frame.receiver)
      else { continue }
      let builder: AnyObject = object(at: pointer)
      if !(beingMade + made).contains(where: { $0.object === builder }) { beingMade.append(WeakHandle(builder)) }
    }
  }

  /// Says that navigation has settled, and so every initializer has returned.
  mutating func settle() {
    guard !beingMade.isEmpty else { return }
    made = (made + beingMade).filter { !$0.isFreed }
    beingMade = []
  }
}
