import NavvizHeap
import NavvizHooks
import NavvizTrace

func address(of object: AnyObject) -> UInt { UInt(bitPattern: ObjectIdentifier(object)) }
func object(at pointer: UnsafeRawPointer) -> AnyObject {
  Unmanaged<AnyObject>.fromOpaque(pointer).takeUnretainedValue()
}

/// What an app has said of a coordinator in `Navviz.track`, or what navviz has found.
struct CoordinatorDescription: Equatable {
  let name: String?
  let isReusable: Bool
  /// Why its class counts. Nil once the app has stated that.
  var discoveryReason: String?
}

enum FallibleInitializer {
  case synchronous
  /// It is asynchronous, or the call stack does not show it.
  case unseen
}

/// What the recorder remembers of one object. It holds the object weakly.
final class TrackedObject {
  let address: UInt
  let role: Role
  /// Whether it is a `StateNode`, which has no references to read.
  let isState: Bool
  let handle: WeakHandle
  let weakKey: UInt
  /// Never read, so that the key is not reused, and dangling weak references can still be matched to it.
  private let keyHolder: WeakHandle
  /// Whether the weak references to it are cleared as it goes, so that they no longer say what they pointed to.
  let losesWeakReferences: Bool
  /// When it was first seen, among all objects and tests of the process.
  let order: Int

  /// Nil for a coordinator that no test has claimed yet, and once the object is freed.
  var recording: TestRecording?
  var id: ObjectID = ""
  /// Nil unless it is a coordinator.
  var description: CoordinatorDescription?
  /// For a coordinator, its class and the superclasses.
  var lineage: [CoordinatorClass] = []
  /// For a router, where it keeps its screens.
  var places: [PlaceDescription] = []
  var isMockRouter: Bool = false
  var wasTrackedOnMainThread: Bool = true
  /// Set while its initializer may still fail. Whoever retained it then would later release freed memory.
  var fallibleInitializer: FallibleInitializer?
  var origin: Origin = .thisTest
  weak var statedOwner: TrackedObject?
  weak var statedParent: TrackedObject?
  var statedChildren = ChildList()
  /// The call site of a push or presentation that was put off.
  var pendingSite: (stated: SourceSite?, call: CallSite)?
  /// For a coordinator, the screens that are probably its own. They help to match a router's values with flows.
  private(set) var screens: [TrackedObject] = []
  /// Whether it is in the `DormantObjectCache`.
  var isDormant: Bool = false
  /// Whether it is a coordinator whose flow was over when its test ended. The next test of the app starts without it.
  var isRetired: Bool = false

  /// What the `HierarchyReader` knows of it.
  let containment = Containment()
  /// What the `ReferenceScanner` knows of it.
  let references = OutgoingReferences()
  /// What the `InvolvementRecorder` knows of it.
  let involvements = Involvements()
  /// Whether its holders were searched for while the test ran.
  var wasSearchedFor: Bool = false
  /// The order at which a screen was last shown before it was made. Anything older was the app's before it was.
  var earlierScreenOrder: Int = 0
  /// For a screen that is a value, the untracked objects in that value.
  var objectsInValue: [NearObject] = []
  /// The order at which its near objects were found.
  var nearObjectsOrder: Int = 0

  init(_ object: AnyObject, role: Role, order: Int) {
    address = NavvizRecorder.address(of: object)
    isState = type(of: object) == StateNode.self
    handle = WeakHandle(object)
    keyHolder = WeakHandle(object)
    weakKey = handle.weakKey
    losesWeakReferences = UIKitObserver.clearsWeakReferences(to: object)
    self.role = role
    self.order = order
  }

  var isCoordinator: Bool { description != nil }
  /// Whether it belongs to the test and not to the app, so that what it holds is no leak.
  var isFixture: Bool { role == .root || isMockRouter }

  /// The untracked instances of the app's classes that it has near, nearest first.
  var nearObjects: [NearObject] { references.scan?.appObjects ?? objectsInValue }

  func nearObject(at address: UInt) -> NearObject? {
    guard references.scan?.passes(address) != false else { return nil }
    return nearObjects.first { $0.address == address }
  }

  /// Drops the references to other tracked objects, which may be in a cycle with this object.
  func unlink() {
    statedChildren = ChildList()
    screens = []
    containment.unlink()
    references.unlink()
    involvements.unlink()
  }

  func associate(with screen: TrackedObject) {
    guard role == .coordinator, screen.role == .screen, !screens.contains(where: { $0 === screen }) else { return }
    screens = screens.filter { $0.recording != nil } + [screen]
  }
}
