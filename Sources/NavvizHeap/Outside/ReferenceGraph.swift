import CNavvizHeap

/// The objects that a search for outside holders has met, and the typed references among them.
final class ReferenceGraph: ReferenceVisitor {
  /// How much a forward walk reads.
  struct Limit {
    /// Enough for singletons and their lists. What lies in a store of models is found sooner by searching backward.
    static let quick = Limit(references: 10_000, collectionLength: 512)
    /// For when no backward search can follow.
    static let thorough = Limit(references: 300_000, collectionLength: 100_000)

    let references: Int
    let collectionLength: Int
  }

  let table: LayoutTable
  let isTracked: (UInt) -> Bool
  private(set) var targets: [HeapNode] = []
  private var nodes: [UInt: HeapNode] = [:]
  private var globals: [HeapNode] = []
  private var forwardQueue: [HeapNode] = []
  /// The address of each element that was read alone, with that of the object looked for.
  private var elementsRead: Set<[UInt]> = []
  private var referenceCount: Int = 0
  private let snapshot: OpaquePointer? = navviz_snapshot_create()
  private lazy var reader = ObjectReader(
    table: table, snapshot: snapshot, readsDistantSlots: true, visitor: self)

  // The read that is under way.
  private var source = HeapNode(address: 0)
  private var collection: CollectionKind?
  private var collectionLimit: Int = 0
  /// If set, references to anything else are passed over.
  private var onlyTarget: UInt?

  init(table: LayoutTable, targets: [UInt], isTracked: @escaping (UInt) -> Bool) {
    self.table = table
    self.isTracked = isTracked
    for address in targets where nodes[address] == nil {
      let target: HeapNode = node(at: address)
      target.isTarget = true
      self.targets.append(target)
    }
  }

  deinit { navviz_snapshot_destroy(snapshot) }

  func node(at address: UInt) -> HeapNode {
    if let known = nodes[address] { return known }
    let node = HeapNode(address: address)
    nodes[address] = node
    forwardQueue.append(node)
    return node
  }

  func layout(of node: HeapNode) -> ObjectLayout {
    node.boxLayout ?? table.layout(ofObjectWithHeader: node.type?.address ?? Memory.checkedWord(node.address) ?? 0)
  }

  // MARK: Reading

  /// Reads some globals, and then breadth first what they and the targets hold, as far as the tracked objects.
  ///
  /// - Parameter sources: Tracked objects to read as well.
  func readForward(from variables: [GlobalVariable], and sources: [UInt] = [], limit: Limit) {
    collectionLimit = limit.collectionLength
    for variable in variables { read(variable) }
    for source in sources.map(node(at:)) where !source.isRead && referenceCount < limit.references {
      read(source, as: layout(of: source))
    }
    var position: Int = 0
    while position < forwardQueue.count, referenceCount < limit.references {
      let node: HeapNode = forwardQueue[position]
      position += 1
      if !node.isRead, node.isTarget || !isTracked(node.address) { read(node, as: layout(of: node)) }
    }
  }

  /// Adds the typed references from an object to the one that a word in it points to. Returns false if the object
  /// has been freed meanwhile, or if that word is in no element of a collection.
  func readReferences(from holder: HeapNode, at location: UInt, to target: HeapNode) -> Bool {
    guard Memory.checkedWord(holder.address).map({ navviz_declared_class(navviz_mask_isa($0)) }) == holder.type?.address
    else { return false }
    let layout: ObjectLayout = layout(of: holder)
    guard layout.isCollection else {
      if !holder.isRead { read(holder, as: layout) }
      return true
    }
    guard let element = CollectionElement(at: location, in: holder.address, shape: layout.shape) else { return false }
    // An element may have the target's address in several words.
    guard !holder.isRead, elementsRead.insert([element.address, target.address]).inserted else { return true }
    begin(holder, layout: layout)
    onlyTarget = target.address
    reader.read(element, path: table.emptyPath)
    return true
  }

  private func read(_ node: HeapNode, as layout: ObjectLayout) {
    begin(node, layout: layout)
    node.isRead = true
    reader.read(node.address, as: layout, path: table.emptyPath)
  }

  private func read(_ variable: GlobalVariable) {
    let global = HeapNode(address: variable.address, kind: .global(variable))
    globals.append(global)
    if let object: UInt = variable.staticObject {
      // The optimiser never fills in the header of an object whose type no code asks for.
      global.hasUnreadableParts = table.classOfObject(at: object) == nil
      if !global.hasUnreadableParts { node(at: object).incoming.append(HeapEdge(source: global, hops: [])) }
    }
    if let layout: ObjectLayout = variable.layout { read(global, as: layout) }
    guard variable.layout == nil || global.hasUnreadableParts else { return }
    let words: [UInt] = Memory.checkedWords(variable.address, size: variable.size)
    for (index, word) in words.enumerated() where Memory.mayBeAddress(word) {
      let target: HeapNode = node(at: navviz_address_in(word))
      guard !target.incoming.contains(where: { $0.source === global }) else { continue }
      let hops: [FieldHop] = FieldHop.guessedClosure(before: variable.address + UInt(index * Memory.wordSize))
      target.incoming.append(HeapEdge(source: global, hops: hops, isGuess: true))
    }
  }

  private func begin(_ node: HeapNode, layout: ObjectLayout) {
    navviz_snapshot_clear(snapshot)
    // This forgets the last peek, which may be stale by now.
    navviz_snapshot_set_source(snapshot, nil)
    source = node
    onlyTarget = nil
    collection = layout.collection
  }

  // MARK: What an object holds

  func wantsElements(count: Int) -> Bool {
    if count > collectionLimit { source.isRead = false }
    return source.isRead
  }

  func visitStrong(_ address: UInt, layout: ObjectLayout?, isClosure: Bool, path: HeapPath) {
    if let onlyTarget, address != onlyTarget { return }
    let target: HeapNode = node(at: address)
    if let layout { target.boxLayout = layout }
    var edge = HeapEdge(source: source, hops: path.hops, collection: collection)
    edge.wrapper = path.leadingWrapper
    if case .global(let variable) = source.kind { edge.isGuess = variable.mayNotOwn }
    target.incoming.append(edge)
    referenceCount += 1
  }

  func visitUnreadable(_ path: HeapPath) { source.hasUnreadableParts = true }
  func visitNonOwning(_ reference: NonOwningReference) {}
  func visitObjectsSetAside(sum: UInt, path: HeapPath) {}
}
