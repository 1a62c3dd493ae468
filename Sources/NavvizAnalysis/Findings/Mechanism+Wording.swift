import NavvizTrace

// What a report and `navviz doctor` say of a mechanism that does not work.
extension Mechanism {
  private static let reportIt: String = "Send the output of `navviz doctor` with a bug report."

  /// What navviz can do with it.
  package var ability: String {
    switch self {
    case .memory: "read the app's memory"
    case .counts: "read reference counts"
    case .fields: "read stored properties"
    case .closures: "read what closures capture"
    case .callStacks: "read call stacks"
    case .lines: "look up source lines"
    case .swizzles: "hear pushes and pops"
    case .discovery: "find coordinators as they are made"
    case .accesses: "see a test's accesses"
    case .trait: "tell when a Swift Testing test ends"
    case .globals: "list globals"
    case .heapIndex: "search the whole heap"
    case .tasks: "recognise tasks"
    case .timers: "recognise timers"
    case .observers: "recognise notification observers"
    case .dispatchBlocks: "recognise dispatch blocks"
    case .objectiveCFields: "name the fields of Objective-C objects"
    }
  }

  /// Which findings cannot be made without it.
  package var loss: String {
    switch self {
    case .memory, .counts, .fields, .closures:
      "it can report only a child in `childCoordinators`, and no cycle, view model or early release"
    case .callStacks: "it cannot report a leak whose screens are tied to their flow only by who made them"
    case .lines: "findings have no lines, and a clean-up that only the source shows is not seen"
    case .swizzles: "it cannot report any flow that outlives its screens"
    case .discovery: "it cannot report a coordinator that shows no screen"
    case .accesses, .trait: "it cannot report a leak that goes when its app does"
    case .globals: "it cannot report a leak in a global or a singleton"
    case .heapIndex: "it cannot report a leak in a task, a timer, an observer or a dispatch block"
    case .tasks: "it cannot report a leak in a task"
    case .timers: "it cannot report a leak in a timer"
    case .observers: "it cannot report a leak in an observer"
    case .dispatchBlocks: "it cannot report a leak in a dispatch block"
    case .objectiveCFields: "it cannot report a leak in an Objective-C object"
    }
  }

  package var nextStep: String {
    switch self {
    case .memory: "Run the tests outside the sandbox, or record with --no-heap."
    case .lines: "Record a build with debug information, and put llvm-symbolizer, or atos on a Mac, on your PATH."
    case .discovery: "Call Navviz.track(coordinator: self) in the initializer of each."
    case .accesses: "Keep the app in a property of the test case, or link its code into the test bundle."
    case .trait: "Add the trait .navviz to the test's suite."
    case .globals: "Record a build that is not stripped."
    case .heapIndex: "Record once without a sanitizer or another allocator."
    case .counts, .fields, .closures, .callStacks, .swizzles, .tasks, .timers, .observers, .dispatchBlocks,
      .objectiveCFields:
      Self.reportIt
    }
  }

  /// Whether a leak can then leave no suspect at all, so that even a test with none is not known to be clean.
  var hidesLeaks: Bool { Self.ofHeapReading.contains(self) || self == .swizzles || self == .discovery }

  var noteKind: Note.Kind {
    switch self {
    case .memory: .unreadable
    case .swizzles, .discovery, .accesses, .trait: .noHook
    default: .selfTest
    }
  }
}
