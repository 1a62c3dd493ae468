/// What keeps an object alive, as far as a search of the globals and of the whole heap can tell.
package struct OutsideHolding: Hashable, Sendable {
  /// Certain holders come first, and then those with the shortest paths. Empty if none was found.
  package var holders: [OutsideHolder]
  /// Whether the references that were found add up to the strong count, of the target and of each object between it and
  /// its holders. If so, nothing else holds it. A local variable on a thread's stack is never found.
  package var isFullyExplained: Bool
  /// The hops from the target back to itself through untracked objects, whatever else holds it too.
  package var cycle: [FieldHop]?
  /// If several references hold the target, a certain holder for each. The target's own cycle is a `tracked` holder.
  package var holdersByReference: [OutsideHolder]

  package init(
    holders: [OutsideHolder] = [], isFullyExplained: Bool = false, cycle: [FieldHop]? = nil,
    holdersByReference: [OutsideHolder] = []
  ) {
    self.holdersByReference = holdersByReference
    self.holders = holders
    self.isFullyExplained = isFullyExplained
    self.cycle = cycle
  }
}

/// The start of a chain of strong references to an object.
package struct OutsideHolder: Hashable, Sendable {
  package enum Kind: Hashable, Sendable {
    case global(GlobalName)
    case task(SuspendedTask)
    /// On Linux an invalid timer keeps its block. On Apple's platforms it does not.
    case timer(isInvalid: Bool)
    case notificationObserver
    case dispatchBlock
    /// Untracked objects and closures that hold one another, with the hops once round. It is listed only if no other
    /// holder is certain. If the target is in the cycle, these are the holder's hops too.
    case cycle([FieldHop])
    /// An object of the system that nothing of the app leads to. It is listed only if nothing else holds the target.
    case system(type: String, module: String)
    /// Another tracked object, by its address.
    case tracked(UInt)
  }

  package let kind: Kind
  /// From the holder to the target, without the system's own fields at the start. Empty if the holder itself has the
  /// reference, or has it in a collection.
  package let hops: [FieldHop]
  /// False if the strong counts do not confirm each guess. The holder then only may hold the target.
  package let isCertain: Bool
  /// The target's property that has the task, timer, observer token, work item or continuation.
  package var property: String?
}

/// A global or static variable.
package struct GlobalName: Hashable, Sendable {
  /// Such as `Analytics.shared`.
  package let name: String
  package let module: String
  package let isStatic: Bool
  /// Whether it is an array, a set or a dictionary.
  package let isCollection: Bool
}

/// A task that has begun or is about to, and is not running.
package struct SuspendedTask: Hashable, Sendable {
  package enum Wait: Hashable, Sendable {
    /// It ends by itself, in time.
    case sleep
    case stream
    case continuation
    case otherTask
    /// It is ready to run, and waits for a thread.
    case executor
    /// An optimised build can inline the function that would tell.
    case unknown
  }

  /// Its innermost function in the app, at the `await`. Nil in a stripped binary, or before the task has begun.
  package let function: SourceFunction?
  package let wait: Wait
}

extension HeapReader {
  /// Finds what holds some Swift objects. The result has an entry for each of them.
  ///
  /// It walks forward from the globals and the targets, and indexes the whole heap only if that leaves a strong count
  /// unexplained. The caller must not hold a target strongly meanwhile, since that reference would stay unexplained.
  ///
  /// - Parameters:
  ///   - probes: Further objects, which get entries only if the targets needed the index.
  ///   - isTracked: Tells the objects at which a path starts, whatever holds them in turn.
  package func outsideHolders(of targets: [UInt], probes: [UInt] = [], isTracked: (UInt) -> Bool)
    -> [UInt: OutsideHolding]
  {
    guard !targets.isEmpty else { return [:] }
    return withoutActuallyEscaping(isTracked) { isTracked in
      let search = BackwardSearch(graph: graph(of: targets, isTracked: isTracked), mayIndexHeap: true)
      let found: [UInt: OutsideHolding] = holdings(by: search)
      guard search.hasTriedIndex, !probes.isEmpty else { return found }
      let probing = BackwardSearch(graph: graph(of: probes) { _ in false }, mayIndexHeap: false, index: search.index)
      return found.merging(holdings(by: probing)) { first, _ in first }
    }
  }

  /// Finds what holds some Swift objects among the globals, some tracked objects and the small objects behind them.
  ///
  /// It never indexes the heap, so its cost does not depend on an app's data.
  package func nearbyHolders(of targets: [UInt], from tracked: Set<UInt>) -> [UInt: OutsideHolding] {
    guard !targets.isEmpty else { return [:] }
    let graph: ReferenceGraph = graph(of: targets, from: tracked.sorted(), isTracked: tracked.contains)
    return holdings(by: BackwardSearch(graph: graph, mayIndexHeap: false))
  }

  private func graph(of targets: [UInt], from sources: [UInt] = [], isTracked: @escaping (UInt) -> Bool)
    -> ReferenceGraph
  {
    let graph = ReferenceGraph(table: table, targets: targets, isTracked: isTracked)
    graph.readForward(from: globals.variablesInUse(), and: sources, limit: .quick)
    return graph
  }

  private func holdings(by search: BackwardSearch) -> [UInt: OutsideHolding] {
    search.run()
    let report = HolderReport(search: search, functionNames: functionNames)
    return Dictionary(search.graph.targets.map { ($0.address, report.holding(of: $0)) }) { first, _ in first }
  }
}
