import NavvizHeap
import NavvizHooks
import NavvizTrace

/// What one test knows of a router whose screens are state. It holds neither the router nor any of its values.
final class StateRouter {
  let tracked: TrackedObject
  var places: [StatePlace] = []
  /// Whether a test drives it, which makes it a root.
  var isDriven: Bool = false
  /// Whether it stands in for a window, as an outermost router does.
  var hasWindow: Bool = false
  /// The screen that it is inside: another router's value, or a controller.
  weak var hostEntry: StateEntry?
  weak var hostController: TrackedObject?
  var wasEverHosted: Bool = false
  /// The call that has written to it since it was last read, if it announces nothing and that call was seen.
  var unannouncedWriter: [AppFrame]?
  /// Keeps an `ObservableObject` telling of its changes.
  var subscription: AnyObject?

  weak var windowNode: StateNode?
  weak var rootNode: StateNode?
  /// The container or screen that has all its others, while it is laid out.
  weak var outermostNode: StateNode?

  init(_ tracked: TrackedObject) {
    self.tracked = tracked
  }

  var object: AnyObject? { tracked.handle.object }
  var isMock: Bool { tracked.isMockRouter }
  var isHosted: Bool { hostEntry?.isShown == true || hostController != nil }
  var hasUnreadWrite: Bool { places.contains { $0.write != nil } }

  /// Whether anything is pushed or presented. A mock router's root counts, since it starts with none.
  var hasOpenScreens: Bool {
    places.contains { $0.kind != .tabs && (isMock || $0.kind != .root) && !($0.incoming ?? $0.entries).isEmpty }
  }

  /// This router, and the routers that it is inside.
  var lineage: some Sequence<StateRouter> { sequence(first: self) { $0.hostEntry?.place?.router } }
}

/// One property in which a router keeps screens, as it was when it was last read.
final class StatePlace {
  /// A write that Observation has announced, and whose result has not been read yet.
  struct Write {
    let order: Int
    let frames: [AppFrame]
  }

  let description: PlaceDescription
  private(set) weak var router: StateRouter?
  var entries: [StateEntry] = []
  /// The entries of a newer reading, until its steps are written.
  var incoming: [StateEntry]?
  var selectedTab: Int?
  var incomingTab: Int?
  var isLocked: Bool = false
  var write: Write?
  var isObserved: Bool = false
  /// The completions of a mock router that navviz has wrapped.
  var completions: [WeakHandle] = []
  weak var node: StateNode?

  /// The router's type and the property, as in `Router.path`.
  private(set) lazy var name: String = {
    let property: String = HeapReader.propertyName(of: description.keyPath) ?? "\(kind)"
    return "\(router?.tracked.id.typeName ?? "").\(property)".limitedForTrace
  }()

  init(_ description: PlaceDescription, of router: StateRouter) {
    self.description = description
    self.router = router
  }

  var kind: PlaceDescription.Kind { description.kind }
  var isModal: Bool { kind == .sheet || kind == .cover }
  var shownEntries: [StateEntry] { entries.filter(\.isShown) }
}

/// The writes that a reading does not include. A new coordinator may belong to such a write.
struct UnreadWrites {
  var made: [StatePlace.Write] = []
  /// The write that is about to be made.
  var next: (place: StatePlace, frames: [AppFrame])?
}

extension [StatePlace] {
  /// The places whose writes were announced come first, earliest first.
  var inOrderOfWrites: [StatePlace] { sorted { $0.write?.order ?? .max < $1.write?.order ?? .max } }
}

/// One value in a place, which is one screen.
final class StateEntry {
  /// The coordinator that owns a screen, and why.
  struct Flow {
    let coordinator: TrackedObject
    /// Nil if the app has stated it.
    let evidence: Involvement?

    /// Whether nothing but the moment of the write ties the two.
    var restsOnTiming: Bool { evidence == .madeWith || evidence == .shownBy }
  }

  /// What tells one value from another. The hash never goes into the trace.
  struct Identity: Hashable {
    let qualifiedName: String
    let payload: Int?
    let hash: Int?
  }

  let names: ObjectIndex.TypeNames
  let identity: Identity
  private(set) weak var place: StatePlace?
  /// For a mock router's screen.
  weak var controller: AnyObject?
  var isController: Bool = false
  var flow: Flow?
  /// The untracked objects in the value, such as a view model.
  var objects: [NearObject] = []
  /// For a tab, its title, and the positions of the router's stacks that are inside it.
  var title: String = ""
  var stacks: [Int] = []
  /// False once it has left its place, or a mock router's completion for it has run.
  var isShown: Bool = true
  var completion: CompletionState = .unknown
  /// Its name in the trace, once it has been laid out.
  var id: ObjectID?
  weak var node: StateNode?

  init(names: ObjectIndex.TypeNames, identity: Identity, in place: StatePlace) {
    self.names = names
    self.identity = identity
    self.place = place
  }
}
