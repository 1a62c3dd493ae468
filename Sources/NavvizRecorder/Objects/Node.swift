import NavvizHeap
import NavvizTrace
import PortableUIKit

func address(of object: AnyObject) -> UInt { UInt(bitPattern: ObjectIdentifier(object)) }

/// What the recorder remembers of one object. It holds the object weakly.
final class Node {
  struct Description: Equatable {
    let name: String?
    let isReusable: Bool
  }

  let address: UInt
  let kind: ObjectKind
  let handle: WeakHandle
  let weakKey: UInt
  /// Never read, so that the key is not reused, and dangling weak references can still be matched to it.
  private let keyHolder: WeakHandle
  /// When it was first seen, among all objects and timelines of the process.
  let order: Int

  /// Nil for a coordinator that no test has claimed yet, and once the object is freed.
  var timeline: Timeline?
  var id: ObjectID = ""
  /// Nil unless it is a coordinator.
  var description: Description?
  var layout: Layout = Layout()
  /// For a window. UIKit makes one hidden, and many tests leave it so.
  var wasVisible: Bool = false
  weak var statedParent: Node?
  var statedChildren: ChildList = ChildList()
  /// The call site of a push or presentation that was put off.
  var pendingSite: SourceSite?

  var scan: HeapScan?
  var needsResolving: Bool = false
  /// The references last written, by their keys.
  var edges: [Int: Edge] = [:]
  var hitLimit: Bool = false

  // What the shelf needs to know.
  weak var host: Node?
  var guests: [Node] = []
  var wasHosted: Bool = false
  /// For a coordinator, the screens that it was ever linked to.
  var screens: [Node] = []
  var isShelved: Bool = false
  /// A checksum of its references to shelved objects, which is zero if it has none.
  var shelfChecksum: UInt = 0
  var holdsShelvedCoordinator: Bool = false

  init(_ object: AnyObject, kind: ObjectKind? = nil, order: Int) {
    address = NavvizRecorder.address(of: object)
    (handle, keyHolder) = (WeakHandle(object), WeakHandle(object))
    weakKey = handle.weakKey
    self.order = order
    self.kind =
      kind
      ?? (object is UINavigationController
        ? .stack
        : object is UITabBarController
          ? .tabs : object is UIViewController ? .screen : object is UIWindow ? .window : .object)
  }

  var isCoordinator: Bool { description != nil }

  /// Drops what links this node to others, which may be in a cycle with it.
  func forgetNeighbours() { (scan, edges, statedChildren, guests, screens) = (nil, [:], ChildList(), [], []) }

  func noteLink(to screen: Node) {
    guard kind == .object, screen.kind == .screen, !screens.contains(where: { $0 === screen }) else { return }
    screens = screens.filter { $0.timeline != nil } + [screen]
  }
}
