import CNavvizRuntimeHooks
import Foundation
import NavvizHeap

/// Whose code makes an access, as far as it matters for an app that the test may have dropped.
enum AccessSource {
  /// The test's body, which is therefore still running.
  case body
  /// A closure of the test, or navviz's timer. The body may be waiting for it, or may have just returned.
  case callback
  /// The app by itself. The test can see the result only through a later access.
  case app
  /// A `deinit`, as of a local variable while the body returns.
  case deinitializer
}

/// Tells the source of an access from the current task and call stack.
struct AccessClassifier: Sendable {
  /// The tasks of a test, each by its hash. Nil stands for code that runs in no task.
  private struct Tasks {
    /// The tasks that have awaited a driver, and so run the body.
    var ofBody: Set<Int?> = []
    /// The task that made the test's first object. It runs the body or a `setUp`, and none of the app's own work.
    var ofFirstObject: Set<Int?> = []
  }

  private static let deinitSuffixes: [String] = ["fd", "fD", "fZ"]

  /// What the symbols of the test's code are likely to contain.
  private let testWords: [String]
  private let tasks: Locked<Tasks> = Locked(Tasks())

  init(testName: String) {
    let suite: Substring? = testName.split(separator: "/").dropLast().last?.split(separator: ".").last
    testWords = ["Test", "Spec"] + (suite.map { [String($0)] } ?? [])
  }

  private static var currentTask: Int? { withUnsafeCurrentTask { $0?.hashValue } }

  /// Says that the current task runs the test's body.
  func recordBodyTask() {
    if let task: Int = Self.currentTask { tasks.withLock { _ = $0.ofBody.insert(task) } }
  }

  /// Says that the current task has made an object of the test.
  func recordNewObject() {
    tasks.withLock { if $0.ofFirstObject.isEmpty { $0.ofFirstObject = [Self.currentTask] } }
  }

  func source(of access: NavvizAccess) -> AccessSource {
    let stack = CallStack()
    let symbols: [String] = (0..<stack.count).compactMap { CodeLocation(stack.instruction(at: $0))?.symbol }
      .filter { $0.hasPrefix("$s") }
    // A check in a `deinit` loads a weak reference, and must see the app gone.
    let isInDeinit: Bool = symbols.contains { Self.deinitSuffixes.contains(where: $0.hasSuffix) }
    if isInDeinit, access != .weakLoad { return .deinitializer }
    let known: Tasks = tasks.withLock { $0 }
    let bodyTasks: Set<Int?> = known.ofBody.isEmpty ? known.ofFirstObject : known.ofBody
    if bodyTasks.contains(Self.currentTask) { return .body }
    guard symbols.contains(where: isOfTest) else { return .app }
    return known.ofBody.isEmpty ? .body : .callback
  }

  /// On Linux, XCTest's own frames are beneath whatever the main run loop runs, so only its assertions count.
  private func isOfTest(_ symbol: String) -> Bool {
    guard !symbol.hasPrefix("$s6XCTest") else { return symbol.contains("XCTAssert") || symbol.contains("XCTUnwrap") }
    let isOfRunner: Bool = symbol.contains("PackageTests") || symbol.contains("PackageDiscoveredTests")
    return !isOfRunner && !symbol.contains("NavvizTesting") && testWords.contains(where: symbol.contains)
  }
}
