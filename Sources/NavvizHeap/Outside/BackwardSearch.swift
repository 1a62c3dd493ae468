import CNavvizHeap

/// Goes from the targets to whatever refers to them, and on to the roots.
///
/// The heap is indexed only once it meets an object whose strong count the typed references do not explain.
final class BackwardSearch {
  /// A queue's list of work is the longest chain of untyped memory that is worth following.
  private static let rawDepthLimit: Int = 32

  let graph: ReferenceGraph
  let untypedWords: UntypedWords
  private(set) var index: HeapIndex?
  private(set) var hasTriedIndex: Bool
  private var tasks: TaskList?
  private let taskType: UInt = navviz_task_type()
  private var queue: [HeapNode] = []
  /// Untyped memory is mostly leftovers, so it waits until no object is left to look at.
  private var rawQueue: [HeapNode] = []
  private var expanded: [HeapNode] = []
  /// How many more words may be looked at. It bounds the time of a search whatever the heap is like.
  private var wordBudget: Int

  /// - Parameters:
  ///   - mayIndexHeap: If false, the search follows only the references that the graph and `index` have already.
  ///   - index: The index that another search has just made.
  init(graph: ReferenceGraph, mayIndexHeap: Bool, index: HeapIndex? = nil) {
    self.graph = graph
    self.index = index
    tasks = index.map(TaskList.init)
    hasTriedIndex = !mayIndexHeap
    untypedWords = UntypedWords(table: graph.table)
    wordBudget = 10_000 + 200 * graph.targets.count
  }

  func run() {
    for target in graph.targets {
      classify(target)
      target.isQueuedBackward = true
      if target.counts.is_alive { queue.append(target) } else { target.incoming = [] }
    }
    let nodeLimit: Int = 2_000 + 100 * graph.targets.count
    var position: Int = 0
    var rawPosition: Int = 0
    while expanded.count < nodeLimit, position < queue.count || rawPosition < rawQueue.count {
      if position < queue.count {
        expand(queue[position])
        position += 1
      } else {
        expand(rawQueue[rawPosition])
        rawPosition += 1
      }
    }
    // The sources of these references were never checked.
    for node in queue[position...] + rawQueue[rawPosition...] { node.incoming = [] }
    if let index { ElementCheck(table: graph.table, index: index).run(on: expanded) }
    CountCheck(nodes: expanded, holdsWeakly: holdsWeakly).run()
  }

  /// The index, which is made on first use.
  func requireIndex() -> HeapIndex? {
    guard !hasTriedIndex else { return index }
    hasTriedIndex = true
    index = HeapIndex()
    graph.table.objectiveC?.update()
    tasks = index.map(TaskList.init)
    return index
  }

  // MARK: References to a node

  private func expand(_ node: HeapNode) {
    expanded.append(node)
    removeFalseSources(of: node)
    if !isSettled(node) {
      let isFirstNeed: Bool = !hasTriedIndex
      if let index: HeapIndex = requireIndex() {
        addCandidates(for: node, from: index)
      } else if isFirstNeed {
        startOverWithoutIndex()
        return
      }
      removeFalseSources(of: node)
      _ = isSettled(node)
    }
    for edge in node.incoming { enqueue(edge.source, holding: node) }
  }

  /// The forward walk is all there is, so it goes much further, and may add references to any node.
  private func startOverWithoutIndex() {
    graph.readForward(from: [], limit: .thorough)
    queue += expanded
    expanded = []
  }

  private func removeFalseSources(of node: HeapNode) {
    node.incoming.removeAll { edge in
      classify(edge.source)
      // Another thread has freed an object since it was read.
      return edge.source.isIgnored || edge.source.isRaw && !edge.isGuess
    }
  }

  /// Whether no other reference to a node matters. If so, the guesses are dropped.
  private func isSettled(_ node: HeapNode) -> Bool {
    let typed: [HeapEdge] = node.incoming.filter { !$0.isGuess }
    // Half the app may refer to a singleton, which would live on without any of them.
    let globals: [HeapEdge] = node.isTarget ? [] : typed.filter(\.source.isGlobal)
    guard !globals.isEmpty || node.counts.strong > 0 && typed.count >= node.counts.strong else { return false }
    node.incoming = globals.isEmpty ? typed : globals
    node.isExplained = true
    return true
  }

  private func enqueue(_ source: HeapNode, holding node: HeapNode) {
    if case .runningTask = source.kind { return }
    guard !source.isRoot, !source.isQueuedBackward else { return }
    source.isQueuedBackward = true
    source.leadsToBlock = source.isBlock || source.isRaw && node.leadsToBlock
    source.rawDepth = source.isRaw ? node.rawDepth + 1 : 0
    if source.isRaw, !source.leadsToBlock { rawQueue.append(source) } else { queue.append(source) }
  }

  private func addCandidates(for node: HeapNode, from index: HeapIndex) {
    guard node.rawDepth <= Self.rawDepthLimit, wordBudget > 0 else { return }
    let locations: [UInt] = index.pointers(to: node.address)
    wordBudget -= locations.count
    node.hasAllCandidates = index.isComplete && locations.count < HeapIndex.pointerLimit
    // An object's side table has its address, and padding in which an older copy may remain.
    for location in locations where index.block(around: location)?.start != node.counts.side_table {
      guard let source: HeapNode = owner(ofWordAt: location, in: index), !source.isIgnored else { continue }
      if let edge: HeapEdge = guess(from: source, at: location, to: node) { node.incoming.append(edge) }
    }
  }

  /// Adds the typed references that a word stands for, or else returns a guess if the word could be a reference.
  private func guess(from source: HeapNode, at location: UInt, to node: HeapNode) -> HeapEdge? {
    let offset = Int(bitPattern: location &- source.address)
    var place = UntypedWords.Guess()
    if source.type != nil {
      guard graph.readReferences(from: source, at: location, to: node) else { return nil }
      let isTyped: Bool = node.incoming.contains { $0.source === source && !$0.isGuess }
      guard !isTyped, let found = untypedWords.guess(in: source, layout: graph.layout(of: source), at: offset, to: node)
      else { return nil }
      place = found
    } else if source.isBlock {
      guard BlockRecord(address: source.address).hasCapture(at: offset) else { return nil }
    } else if case .dispatch = source.kind {
      // libdispatch keeps many stale addresses, but holds an app's objects only through blocks.
      guard node.leadsToBlock else { return nil }
    } else if source === node {
      return nil
    }
    switch place.hops.isEmpty ? objectiveCWord(at: offset, in: source) : .unknown {
    case .notOwning: return nil
    case .field(let hop): place.hops = [hop]
    case .unknown: break
    }
    return HeapEdge(
      source: source, hops: place.hops + FieldHop.guessedClosure(before: location),
      isGuess: !isOwnedClosure(at: location, of: source),
      wrapper: place.wrapper, location: location,
      pointee: place.pointee)
  }

  /// The runtime says that such a word is a strong reference, so no stale word elsewhere can put it in doubt.
  private func isOwnedClosure(at location: UInt, of source: HeapNode) -> Bool {
    guard case .suspendedTask = source.kind else { return false }
    return TaskRecord(address: source.address).ownedClosureLocation == location
  }

  private func objectiveCWord(at offset: Int, in source: HeapNode) -> ObjectiveCClasses.Word {
    guard let classes = graph.table.objectiveC, let header = Memory.checkedWord(source.address) else { return .unknown }
    return classes.word(at: offset, inInstanceOf: navviz_mask_isa(header))
  }

  // MARK: What a block is

  /// The node whose memory has a word. Nil for the unused parts of a task and of its slabs.
  private func owner(ofWordAt location: UInt, in index: HeapIndex) -> HeapNode? {
    guard var start: UInt = index.block(around: location)?.start else { return nil }
    if let tasks, tasks.slabType != 0, Memory.checkedWord(start) == tasks.slabType {
      guard tasks.isInUse(Int(location - start), ofSlab: start) else { return nil }
      guard let task: UInt = tasks.task(owningSlab: start) else {
        // The record of a running task does not say where its frames are.
        let slab: HeapNode = graph.node(at: start)
        slab.kind = .runningTask
        return slab
      }
      start = task
    } else if taskType != 0, Memory.checkedWord(start) == taskType {
      guard TaskRecord(address: start).mayHaveReference(at: location) else { return nil }
    }
    let node: HeapNode = graph.node(at: start)
    classify(node)
    return node
  }

  func classify(_ node: HeapNode) {
    if node.kind == nil { node.kind = kind(of: node) }
  }

  private func kind(of node: HeapNode) -> HeapNode.Kind {
    guard let header: UInt = Memory.checkedWord(node.address) else { return .ignored }
    if header == taskType, taskType != 0 {
      let task = TaskRecord(address: node.address)
      node.counts = navviz_counts(node.address, false)
      // A finished task holds only its result, and only while something holds the task.
      return !node.counts.is_alive
        ? .ignored : task.isComplete ? .object : task.isRunning ? .runningTask : .suspendedTask
    }
    let found: Metadata? = graph.table.checkedType(navviz_declared_class(navviz_mask_isa(header)))
    guard let type: Metadata = found, [.class, .context, .genericBox, .errorBox].contains(type.kind) else {
      return foreignKind(of: node.address, header: header)
    }
    node.type = type
    node.counts = navviz_counts(node.address, type.kind == .class)
    guard node.counts.is_alive else { return .ignored }
    if graph.isTracked(node.address) { return .tracked }
    guard type.kind == .class else { return .object }
    if graph.table.isRecordingClass(type) { return .ignored }
    let systemNames: [String] = type.lineage.filter { $0.author == .system }.map(\.baseName)
    return systemNames.contains("Timer") ? .timer : systemNames.contains("NotificationCenter") ? .observer : .object
  }

  private func foreignKind(of address: UInt, header: UInt) -> HeapNode.Kind {
    if graph.isTracked(address) { return .tracked }
    switch navviz_foreign_kind(header) {
    case .block: return .block
    case .timer: return .timer
    case .observer: return .observer
    case .other: break
    }
    // An object of libdispatch starts with its class and a count. A piece of work starts with flags, or with a class
    // of its own if it is the handler of a source.
    let isDispatch: Bool = navviz_is_in_dispatch(address) || navviz_is_in_dispatch(navviz_mask_isa(header))
    if isDispatch { return .dispatch }
    return graph.table.objectiveC?.class(at: navviz_mask_isa(header)).map(HeapNode.Kind.objectiveC) ?? .raw
  }

  /// Whether a task has a weak reference to an object, in a frame or among its closure's captures.
  private func holdsWeakly(task: HeapNode, object: HeapNode) -> Bool {
    guard let index, object.counts.side_table != 0 else { return false }
    var level: [UInt] = [object.counts.side_table]
    // A weak capture is a box, in a context, which the task has.
    for _ in 0..<3 {
      var contexts: [UInt] = []
      for address in level {
        for holder in index.pointers(to: address).compactMap({ owner(ofWordAt: $0, in: index) }) {
          if holder === task, address != object.address { return true }
          if let type: Metadata = holder.type, type.kind != .class { contexts.append(holder.address) }
        }
      }
      level = Array(Set(contexts).sorted().prefix(HeapIndex.pointerLimit))
    }
    return false
  }
}
