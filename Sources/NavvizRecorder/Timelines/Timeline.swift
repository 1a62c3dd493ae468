import NavvizHeap
import NavvizTrace

/// The steps of one test, and the objects that they are about. It is guarded by the recorder's lock.
package final class Timeline: @unchecked Sendable {
  package enum Lifespan {
    /// The test framework says when the test ends.
    case bounded
    /// A Swift Testing test without the trait, which is over at some time before the process exits.
    case unbounded
    /// An app with no test framework in its process.
    case process
  }

  package let lifespan: Lifespan
  let recorder: Recorder = .shared
  var nodes: [Node] = []
  var shelf: Shelf = Shelf()
  /// The changes seen since the last line was written.
  var changes: [Change] = []
  var phase: Step.Phase = .body
  var settling: Settling = Settling()
  var pins: Pins?
  /// The earlier timelines whose coordinators this one has taken over, each with the owners of its screens.
  var predecessors: [(timeline: Timeline, owners: [ObjectID: ObjectID])] = []
  /// The order of the coordinator that was tracked first, which is as a rule the app's root.
  var firstCoordinator: Int?
  private(set) var isOpen: Bool = true
  private(set) var record: TestRecord
  private(set) var isLastStepSettled: Bool = true

  private let start: Int
  private var journal: TestJournal?
  private var hasSteps: Bool = false
  private(set) var wasLastStepAwaited: Bool = false
  /// Whether the last step freed a window or the first coordinator. The rest of the app then goes in the same step.
  private(set) var isCollapsing: Bool = false
  private var typeCounts: [String: Int] = [:]
  private weak var testCase: AnyObject?

  /// Creates a timeline. The caller holds the recorder's lock.
  package init(name: String, lifespan: Lifespan, testCase: AnyObject? = nil, isJournaled: Bool = true) {
    self.lifespan = lifespan
    self.testCase = testCase
    record = TestRecord(name: name.limitedForTrace, readsHeap: recorder.readsHeap)
    start = recorder.tick()
    if isJournaled, let file = recorder.journal {
      journal = TestJournal(file: file, test: record, isOfApp: lifespan == .process)
    }
    recorder.openTimelineCount += 1
    if recorder.backsOut, lifespan == .bounded, isJournaled { pins = Pins() }
  }

  var hasWindow: Bool { nodes.contains { $0.kind == .window } }
  var isEmpty: Bool { !hasSteps }

  // MARK: Objects

  /// The node of an object in this timeline, which is made if there is none.
  func node(for object: AnyObject, kind: ObjectKind? = nil) -> Node {
    if let testCase {
      // Known before anything else, so that no path runs through it: what a test case holds, the app does not.
      self.testCase = nil
      _ = node(for: testCase, kind: .testCase)
    }
    let known = recorder.liveNode(at: address(of: object))
    if let known, known.timeline === self {
      if known.isShelved { unshelveAll() }
      return known
    }
    if let known, known.timeline == nil {
      adopt(known)
      return known
    }
    // The object has the address of a shelved one, which has therefore been freed.
    if known == nil, !shelf.isEmpty, recorder.nodes[address(of: object)]?.isShelved == true { unshelveAll() }
    let node = Node(object, kind: kind, order: recorder.tick())
    node.description = known?.description
    add(node, name: recorder.name(of: object), isInherited: known != nil)
    if let known { inherit(from: known, as: node) }
    return node
  }

  func adopt(_ stray: Node) {
    guard let object = stray.handle.object else { return }
    add(stray, name: recorder.name(of: object), isInherited: stray.order < start && lifespan == .bounded)
  }

  private func add(_ node: Node, name: String, isInherited: Bool) {
    typeCounts[name, default: 0] += 1
    node.id = "\(name)#\(typeCounts[name] ?? 0)"
    (node.timeline, node.needsResolving) = (self, true)
    recorder.register(node)
    for other in nodes {
      guard let scan = other.scan else { continue }
      if scan.passes(node.address) { other.scan = nil }
      if scan.mentions(node.address, weakKey: node.weakKey) { other.needsResolving = true }
    }
    nodes.append(node)
    changes.append(.new(node.id, kind: node.kind, isInherited: isInherited))
    if let description = node.description {
      changes.append(.track(node.id, name: description.name, isReusable: description.isReusable))
    }
  }

  // MARK: Steps

  /// Looks, and writes a step. The caller has noted what was freed.
  func record(_ step: Step, subject: AnyObject? = nil) {
    guard isOpen else { return }
    var step = step
    if let subject {
      let node = node(for: subject)
      step.subject = node.id
      step.site = step.site ?? node.pendingSite
      node.pendingSite = nil
    }
    switch step.action {
    // References matter where a screen gets its owner, and in a settled state. Others are read with the next of those.
    case .push, .setStack, .present, .setTabs, .setRoot, .embed:
      unshelveIfChanged()
      look()
    case .create, .addChild, .removeChild: pins?.update(from: nodes, firstCoordinator: firstCoordinator)
    default: look(readsHeap: false)
    }
    write(step, amends: false)
    stir()
  }

  /// Looks without an action to name. What is found joins the last step, unless that one had settled.
  func refresh(isSettled: Bool, wasAwaited: Bool = false) {
    guard isOpen, !nodes.isEmpty else { return }
    noteFreed()
    look()
    let isNews = isSettled != isLastStepSettled || wasAwaited && !wasLastStepAwaited
    guard !changes.isEmpty || isNews else { return }
    write(Step(.update, isSettled: isSettled, wasAwaited: wasAwaited), amends: !isLastStepSettled || changes.isEmpty)
  }

  /// Writes the objects that have been freed. This reads nothing of UIKit, so it is safe in a `deinit`.
  func noteFreed() {
    guard isOpen, hasFreedNodes else { return }
    let freed = nodes.filter { $0.handle.isFreed }
    if freed.contains(where: { $0.shelfChecksum != 0 }) {
      unshelveAll()
      return noteFreed()
    }
    let coordinators = freed.filter(\.isCoordinator)
    if !coordinators.isEmpty, settling.opening != .noScreenYet { settling.opening = .over }
    readLastPointers(to: coordinators)
    for node in freed {
      changes.append(.free(node.id))
      recorder.unregister(node)
      node.timeline = nil
      node.forgetNeighbours()
    }
    nodes.removeAll { $0.timeline == nil }
    let wasCollapsing = isCollapsing
    let subject = coordinators.first ?? freed.first { $0.kind == .screen } ?? freed[0]
    write(Step(.free, subject: subject.id), amends: coordinators.isEmpty && !isLastStepSettled || wasCollapsing)
    isCollapsing = wasCollapsing || freed.contains { $0.kind == .window || $0.order == firstCoordinator }
    if isCollapsing, lifespan == .unbounded { recorder.collapsedTimelines.append(self) }
  }

  private var hasFreedNodes: Bool {
    let nodes = nodes
    var index = nodes.count - 1
    while index >= 0, !nodes[index].handle.isFreed { index -= 1 }
    return index >= 0
  }

  func look(readsHeap: Bool = true, includesTestCase: Bool = false) {
    MainThread.ifCurrent { readLayouts() }
    if readsHeap { readReferences(includesTestCase: includesTestCase) }
    pins?.update(from: nodes, firstCoordinator: firstCoordinator)
  }

  func write(_ step: Step, amends: Bool) {
    var step = step
    (step.phase, step.changes, changes) = (phase, changes, [])
    let amends = amends && hasSteps
    recorder.nextActor = nil
    wasLastStepAwaited = step.wasAwaited || amends && wasLastStepAwaited
    (hasSteps, isLastStepSettled, isCollapsing) = (true, step.isSettled, false)
    append(amends ? .amend(step) : .step(step))
  }

  func append(_ entry: JournalEntry) {
    if lifespan != .process { record.apply(entry) }
    if lifespan == .unbounded { presumeOthersEnded() }
    journal?.append(entry)
  }

  /// With no end of test to go by, one whose whole app has gone is not blamed for a crash once another has gone on.
  private func presumeOthersEnded() {
    while let other = recorder.collapsedTimelines.popLast() {
      if other !== self, other.isOpen, other.nodes.allSatisfy(\.handle.isFreed) { other.journal?.presumeEnded() }
    }
  }

  /// Stops recording. The nodes of survivors stay, so that a later test knows them for older than itself.
  func close(outcome: TestRecord.Outcome) {
    guard isOpen else { return }
    if hasSteps { append(.end(outcome)) }
    unshelveAll()
    (isOpen, pins, predecessors) = (false, nil, [])
    recorder.openTimelineCount -= 1
    for node in nodes { node.forgetNeighbours() }
  }
}
