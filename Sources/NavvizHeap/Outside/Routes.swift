/// The cheapest way to one target from each node that leads to it.
struct Routes {
  /// A reference, and the node that it leads to.
  struct Step {
    let edge: HeapEdge
    let destination: HeapNode
  }

  private struct Route {
    let first: Step
    let cost: Int
    /// Decides between two routes of one cost, in the same way in every run.
    let key: String
  }

  private static let keyLength: Int = 400

  let target: HeapNode
  private let lastEdges: [HeapEdge]
  /// The nodes that lead to the target, the cheapest first. The target is not among them.
  private(set) var nodes: [HeapNode] = []
  /// The target's own route is its cycle.
  private var routes: [ObjectIdentifier: Route] = [:]

  /// - Parameter lastEdges: The references to the target in which a route may end, if not all.
  init(to target: HeapNode, endingIn lastEdges: [HeapEdge]? = nil) {
    self.target = target
    self.lastEdges = lastEdges ?? target.incoming
    var pending: [Int: [HeapNode]] = [:]
    addRoutes(through: target, by: self.lastEdges, cost: 0, key: "", pending: &pending)
    while let cost: Int = pending.keys.min(), let level: [HeapNode] = pending.removeValue(forKey: cost) {
      let reached: [(node: HeapNode, key: String)] = level.compactMap { node in
        routes[ObjectIdentifier(node)].flatMap { $0.cost == cost && node !== target ? (node, $0.key) : nil }
      }
      for (node, key) in reached.sorted(by: { $0.key < $1.key }) {
        nodes.append(node)
        if !node.isRoot { addRoutes(through: node, by: node.incoming, cost: cost, key: key, pending: &pending) }
      }
    }
  }

  private mutating func addRoutes(
    through node: HeapNode, by edges: [HeapEdge], cost: Int, key: String, pending: inout [Int: [HeapNode]]
  ) {
    // The references to a node that the search did not reach were never checked.
    guard node.isQueuedBackward else { return }
    for edge in edges {
      let route = Route(
        first: Step(edge: edge, destination: node), cost: cost + Self.cost(of: edge),
        key: String((edge.hops.sortKey + " " + key).prefix(Self.keyLength)))
      let known: Route? = routes[ObjectIdentifier(edge.source)]
      if let known, (known.cost, known.key) <= (route.cost, route.key) { continue }
      routes[ObjectIdentifier(edge.source)] = route
      if known?.cost != route.cost { pending[route.cost, default: []].append(edge.source) }
    }
  }

  private static func cost(of edge: HeapEdge) -> Int { !edge.isGuess ? 1 : edge.isConfirmed ? 5 : 50 }

  /// The steps from a node to the target. From the target itself they are its cycle, if it is in one.
  func steps(from node: HeapNode) -> [Step] {
    var steps: [Step] = []
    var current: HeapNode = node
    while let step: Step = routes[ObjectIdentifier(current)]?.first {
      steps.append(step)
      current = step.destination
      if current === target { break }
    }
    return steps
  }

  /// The steps round a cycle that leads to the target, found by a depth-first search against the references.
  func cycleBeforeTarget() -> [Step] {
    var finished: Set<ObjectIdentifier> = []
    var open: Set<ObjectIdentifier> = [ObjectIdentifier(target)]
    var stack: [(node: HeapNode, untried: [HeapEdge])] = [(target, sortedEdges(to: target))]
    var steps: [Step] = []
    while let node: HeapNode = stack.last?.node {
      guard let edge: HeapEdge = stack[stack.count - 1].untried.popLast() else {
        open.remove(ObjectIdentifier(node))
        finished.insert(ObjectIdentifier(node))
        stack.removeLast()
        _ = steps.popLast()
        continue
      }
      guard !finished.contains(ObjectIdentifier(edge.source)) else { continue }
      steps.append(Step(edge: edge, destination: node))
      guard open.insert(ObjectIdentifier(edge.source)).inserted else {
        return steps.drop { $0.destination !== edge.source }.reversed()
      }
      stack.append((edge.source, sortedEdges(to: edge.source)))
    }
    return []
  }

  /// The references from nodes that are no roots, the best last.
  private func sortedEdges(to node: HeapNode) -> [HeapEdge] {
    (node === target ? lastEdges : node.incoming).filter { !$0.source.isRoot && $0.source.isQueuedBackward }
      .sorted { (Self.cost(of: $0), $0.hops.sortKey) > (Self.cost(of: $1), $1.hops.sortKey) }
  }
}
