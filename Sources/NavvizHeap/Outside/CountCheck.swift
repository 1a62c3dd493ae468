/// Holds the guesses that a backward search has made against the strong counts.
struct CountCheck {
  let nodes: [HeapNode]
  let holdsWeakly: (_ task: HeapNode, _ object: HeapNode) -> Bool

  func run() {
    removeLeftovers()
    for node in nodes {
      if !node.isExplained { node.counts.strong > 0 ? confirmByCount(node) : confirmWithoutCount(node) }
      let globals: [HeapEdge] = node.incoming.filter { $0.source.isGlobal && $0.isCertain }
      guard !node.isTarget, !globals.isEmpty else { continue }
      // What a global holds lives on whatever else holds it.
      node.incoming = globals
      node.isExplained = true
    }
  }

  /// Drops the guesses in untyped memory that nothing known leads to. They are what a block's last user left behind.
  private func removeLeftovers() {
    var owned: Set<UInt> = []
    var hasGrown: Bool = true
    let rawNodes: [HeapNode] = nodes.filter(\.isRaw).reversed()
    while hasGrown {
      hasGrown = false
      for node in rawNodes where !owned.contains(node.address) {
        guard node.incoming.contains(where: { !$0.source.isRaw || owned.contains($0.source.address) }) else { continue }
        owned.insert(node.address)
        hasGrown = true
      }
    }
    for node in nodes { node.incoming.removeAll { $0.source.isRaw && !owned.contains($0.source.address) } }
  }

  /// A source's guesses are confirmed if the count cannot be reached without them, and can be with them.
  private func confirmByCount(_ node: HeapNode) {
    let guesses: [HeapEdge] = node.incoming.filter(\.isGuess)
    let missing: Int = node.counts.strong - (node.incoming.count - guesses.count)
    guard node.hasAllCandidates else { return }
    for position in node.incoming.indices where node.incoming[position].isGuess {
      let source: HeapNode = node.incoming[position].source
      let isNeeded: Bool = guesses.count { $0.source !== source } < missing
      // A singleton is often on some thread's stack too.
      let isEnough: Bool = missing <= guesses.count || source.isGlobal && !node.isTarget
      // A reference that is never found, as on a stack, would make up the count in the place of these three.
      let mayBeUnowned: Bool = source.isGlobal && node.counts.has_unowned_references
      // After `self?.tick()` a frame keeps the dead pointer, just as after `guard let self`.
      let mayBeStale: Bool = source.isTask && holdsWeakly(source, node)
      let mayNotOwn: Bool = mayNotOwn(node.incoming[position], node)
      node.incoming[position].isConfirmed = isNeeded && isEnough && !mayBeUnowned && !mayBeStale && !mayNotOwn
    }
    node.isExplained = guesses.count >= missing && node.incoming.allSatisfy(\.isCertain)
  }

  /// Whether a word in memory that the app manages by hand could well be a number, or left from a removed element.
  private func mayNotOwn(_ edge: HeapEdge, _ node: HeapNode) -> Bool {
    switch edge.verdict {
    case .doubtful, .noReference: true
    case .untyped: edge.source.isRaw && !edge.source.startsWithType
    // A pointer has no header to tell of a removal, and a target is the likeliest object to be on a stack as well.
    case .strongPlace: edge.source.isRaw && node.isTarget
    }
  }

  /// Memory without a count has an owner all the same, so a single candidate is that owner.
  private func confirmWithoutCount(_ node: HeapNode) {
    guard node.type == nil, node.hasAllCandidates, let source: HeapNode = node.incoming.first?.source else { return }
    guard !source.isTask, node.incoming.allSatisfy({ $0.source === source }) else { return }
    for position in node.incoming.indices { node.incoming[position].isConfirmed = true }
    node.isExplained = true
  }
}
