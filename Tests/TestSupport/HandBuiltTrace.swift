import NavvizAnalysis
import NavvizJudge
import NavvizTrace

/// Builds the trace of one test call by call, for the tests of a rule. It starts with a window whose root is `Stack`.
///
/// An object is named by its type, as in `Child`, or also by its number, as in `Child#2`.
package final class HandBuiltTrace {
  package var test = TestRecord(name: "test", outcome: .passed)
  package var phase = Step.Phase.body
  private var changes: [Change] = []
  private var known: Set<ObjectID> = []
  private var layouts: [ObjectID: ContainerState] = [:]
  private var references: [Reference] = []

  package init(hasWindow: Bool = true) {
    declare("Stack", as: .container(.stack))
    guard hasWindow else { return }
    declare("Window", as: .window)
    show(["Stack"], in: "Window", by: .setRoot)
  }

  /// A settled app, in which `Parent` holds the stack and shows `Home`.
  package static func withParent(hasWindow: Bool = true) -> HandBuiltTrace {
    let app = HandBuiltTrace(hasWindow: hasWindow)
    app.create("Parent")
    app.hold("Parent", "stack", "Stack")
    app.hold("Home", "delegate", "Parent", .weak)
    app.push("Home")
    app.settle()
    return app
  }

  // MARK: Facts, which are written with the next step

  package func id(_ name: String) -> ObjectID { name.contains("#") ? name : name + "#1" }

  @discardableResult
  package func declare(
    _ name: String, as role: Role = .screen, origin: Origin = .thisTest, qualifiedType: String? = nil
  ) -> ObjectID {
    if known.insert(id(name)).inserted {
      changes.append(.new(id(name), role: role, origin: origin, qualifiedType: qualifiedType))
    }
    return id(name)
  }

  package func state(_ change: Change) { changes.append(change) }

  /// Adds a reference. In a path such as `service Service.observers[] closure`, the brackets mark a collection, and
  /// a type whose name starts with `Any` is a type eraser.
  package func hold(_ source: String, _ path: String, _ target: String, _ strength: Reference.Strength = .strong) {
    let hops = path.split(separator: " ").map { word -> Hop in
      guard word != "closure" else { return Hop("closure", nil) }
      let parts = word.replacing("[]", with: "").split(separator: ".").map(String.init)
      let type = parts.count > 1 ? parts[0] : id(source).typeName
      return Hop(type, parts.last, isCollection: word.hasSuffix("[]"), isInTypeEraser: type.hasPrefix("Any"))
    }
    references.append(Reference(from: declare(source), to: declare(target), strength: strength, path: hops))
    changes.append(.reference(references[references.count - 1]))
  }

  package func hold(_ source: String, by hops: [Hop], _ target: String) {
    state(.reference(Reference(from: declare(source), to: declare(target), path: hops)))
  }

  /// Says what the call stack showed. Several coordinators stand for a frame that told only their type.
  package func involve(_ object: String, _ involvement: Involvement, _ coordinators: String...) {
    state(.involvement(declare(object), involvement, coordinators.map(id)))
  }

  package func release(_ source: String, _ target: String) {
    changes += references.filter { $0.source == id(source) && $0.target == id(target) }.map(Change.dereference)
  }

  // MARK: Steps

  package func step(_ action: Step.Action, _ subject: String? = nil, actor: String? = nil) {
    test.steps.append(Step(action, subject: subject.map(id), actor: actor.map(id), phase: phase, changes: changes))
    changes = []
  }

  package func create(_ name: String, isReusable: Bool = false) {
    state(.track(declare(name, as: .coordinator), name: nil, isReusable: isReusable))
    step(.create, name)
  }

  /// Creates a child that its parent keeps in a list, and pushes a screen that points to it.
  package func open(_ child: String, showing screen: String, from parent: String = "Parent") {
    create(child)
    hold(parent, "children[]", child)
    hold(screen, "delegate", child, .weak)
    push(screen)
    settle()
  }

  package func show(_ children: [String], in container: String = "Stack", by action: Step.Action = .setStack) {
    lay(out: container) { $0.children = children.map { declare($0) } }
    step(action, children.last)
  }

  package func push(_ screen: String, on stack: String = "Stack", actor: String? = nil) {
    lay(out: stack) { $0.children.append(declare(screen)) }
    step(.push, screen, actor: actor)
  }

  /// Pops the top screen, which is freed unless something keeps it.
  package func pop(from stack: String = "Stack", isFreed: Bool = true) {
    let top = layouts[id(stack)]?.children.last
    lay(out: stack) { $0.children.removeLast() }
    if let top, isFreed { state(.free(top)) }
    step(.pop, top)
  }

  package func present(_ modal: String?, from presenter: String = "Stack") {
    lay(out: presenter) { $0.presented = modal.map { declare($0) } }
    step(modal == nil ? .dismiss : .present, modal)
  }

  package func free(_ names: String...) {
    changes += names.map { .free(id($0)) }
    step(.free, names[0])
  }

  package func settle() {
    step(.update)
    test.steps[test.steps.count - 1].isSettled = true
    test.steps[test.steps.count - 1].wasAwaited = true
  }

  /// Ends the test, and frees all but some objects.
  package func end(survivors: String...) {
    phase = .teardown
    var alive = known
    for case .free(let id) in test.steps.flatMap(\.changes) { alive.remove(id) }
    changes += alive.subtracting(survivors.map(id)).sorted().map(Change.free)
    step(.end)
    test.steps[test.steps.count - 1].isSettled = true
  }

  private func lay(out container: String, change: (inout ContainerState) -> Void) {
    var layout = layouts[declare(container)] ?? ContainerState()
    change(&layout)
    layout.visible = layout.children.suffix(1)
    layouts[id(container)] = layout
    changes.append(.layout(id(container), layout))
  }

  // MARK: What the analysis makes of it

  package var leaks: [String] { get throws { try Verdict(test).summaries } }
  package var notes: [String] { get throws { try Verdict(test).notes.map(\.kind.rawValue) } }

  /// The last status that an object had.
  package func status(of name: String) throws -> Status? {
    try TestPresentation(test, leaks: [], snapshotsAt: []).histories.first { $0.id == id(name) }?.statuses.last?
      .status
  }

  package func owner(of screen: String) throws -> String? { try controller(screen)?.owner.map(shortName) }

  package func evidence(forOwnerOf screen: String) throws -> String? { try controller(screen)?.ownerEvidence?.text }

  private func controller(_ name: String) throws -> StepSnapshot.Controller? {
    func find(in controllers: [StepSnapshot.Controller]) -> StepSnapshot.Controller? {
      controllers.lazy.compactMap { $0.id == self.id(name) ? $0 : find(in: $0.children + $0.presented) }.first
    }
    return try find(in: lastSnapshot?.roots ?? [])
  }

  package func parent(of coordinator: String) throws -> String? {
    try lastSnapshot?.flows.first { $0.id == id(coordinator) && !$0.isParentInferredFromOpener }?.parent.map(shortName)
  }

  private var lastSnapshot: StepSnapshot? { get throws { try TestPresentation(test, leaks: []).snapshots.last } }

  private func shortName(_ id: ObjectID) -> String { id.hasSuffix("#1") ? id.typeName : id }
}
