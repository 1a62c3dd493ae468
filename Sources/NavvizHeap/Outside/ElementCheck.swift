import CNavvizHeap

/// Holds the guesses in buffers' tails and behind typed pointers against the types of their elements.
///
/// It runs after the backward search, which meets a pointee's memory before the pointer that tells its type.
struct ElementCheck {
  let table: LayoutTable
  let index: HeapIndex

  func run(on nodes: [HeapNode]) {
    // A type says nothing of who owns memory that has no count.
    for node in nodes where !node.isRaw && !node.isBlock {
      let edges: [HeapEdge] = node.incoming.compactMap { checked($0, to: node) }
      // Spare capacity often has an older copy of an element.
      let holders = Set(edges.filter { $0.verdict == .strongPlace }.map(\.source.address))
      node.incoming = edges.filter { $0.verdict != .doubtful || !holders.contains($0.source.address) }
    }
  }

  /// Nil if the guess cannot be a reference.
  private func checked(_ edge: HeapEdge, to node: HeapNode) -> HeapEdge? {
    guard let location: UInt = edge.location, let elements: ManualElements = elements(at: edge),
      let block: NavvizBlock = index.block(around: location)
    else { return edge }
    var edge: HeapEdge = edge
    edge.verdict = elements.verdict(onWordAt: location, in: block, target: node, table: table)
    return edge.verdict == .noReference ? nil : edge
  }

  private func elements(at edge: HeapEdge) -> ManualElements? {
    if edge.wrapper == .managedBuffer { return ManualElements(inTailOf: edge.source) }
    let pointees = Set(edge.source.incoming.compactMap(\.pointee))
    // Of pointers that disagree, one dangles.
    guard edge.source.isRaw, pointees.count == 1, let pointee: Metadata = pointees.first else { return nil }
    return ManualElements(at: edge.source.address, of: pointee)
  }
}
